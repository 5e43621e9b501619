// Keeps the teacher's page up to date. Only the parts marked data-live are replaced, so nothing that is typed is lost.

const every = 1000 * document.currentScript.dataset.every;
const parts = [...document.querySelectorAll("[data-live]")];
const shown = new Map(parts.map((part) => [part, part.innerHTML]));

// The key leaves the address bar, which the class can read. This also makes a reload send no form again.
const address = new URL(location);
address.searchParams.delete("key");
history.replaceState(null, "", address);
document.getElementById("answer")?.scrollIntoView({ block: "center" });

async function update() {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(10 * every) });
    if (response.status === 403) return location.reload(); // another class has the room, and its refusal says what to do
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const part of parts) {
      const html = page.getElementById(part.id).innerHTML;
      if (html === shown.get(part) || part === document.activeElement) continue;
      const chosen = part.value;
      part.innerHTML = html;
      if (chosen) part.value = chosen;
      shown.set(part, html);
    }
    document.getElementById("lost").hidden = true;
  } catch {
    document.getElementById("lost").hidden = false;
  }
  setTimeout(update, every);
}

setTimeout(update, every);
