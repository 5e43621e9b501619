"""HTML in which text stays text, whoever typed it."""

from html import escape


class Html(str):
    """Markup that is ready to show. Any other string is escaped when it goes into a tag."""


def join(*parts: str) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(part) for part in parts))


def tag(name: str, /, *parts: str, **attributes: object) -> Html:
    """`tag("p.note", "1 < 2", aria_hidden="true")` is `<p class="t21-note" aria-hidden="true">1 &lt; 2</p>`."""
    name, *classes = filter(None, name.split("."))
    if classes:
        attributes = {"class": " ".join(f"t21-{each}" for each in classes)} | attributes
    written = "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items())
    return Html(f"<{name}{written}>{join(*parts)}</{name}>")


def warning(message: str) -> Html:
    """What went wrong, or nothing if nothing did."""
    return (
        tag("p.warning", tag("b", "!", aria_hidden="true"), tag("span", message), role="alert") if message else Html()
    )
