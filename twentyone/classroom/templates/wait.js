// A phone that waits for the teacher asks in the background, and loads its page again only when that has changed.
// A plain refresh would end on the browser's error page whenever the room is away. Old phones run this, so it is ES5.

var shown = document.querySelector("main").textContent;

function ask() {
  var request = new XMLHttpRequest();
  request.open("GET", location.href);
  request.responseType = "document";
  request.timeout = 20000;
  request.onloadend = function () {
    var now = request.response && request.response.querySelector("main");
    document.getElementById("lost").hidden = Boolean(now);
    if (now && now.textContent !== shown) location.replace(location.href);
    setTimeout(ask, 4000);
  };
  request.send();
}

setTimeout(ask, 4000);
