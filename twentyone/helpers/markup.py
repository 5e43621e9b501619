"""HTML in which text stays text, whoever typed it. Any string that is not `Markup` is escaped on its way in."""

from importlib.resources import files

from markupsafe import Markup, escape


def join(*parts: str) -> Markup:
    return Markup("".join(map(escape, parts)))


def tag(name: str, /, *parts: str, **attributes: object) -> Markup:
    """`tag("p.note", "1 < 2", aria_hidden="true")` is `<p class="t21-note" aria-hidden="true">1 &lt; 2</p>`."""
    name, *classes = filter(None, name.split("."))
    if classes:
        attributes = {"class": " ".join(f"t21-{each}" for each in classes)} | attributes
    written = "".join(f' {key.replace("_", "-")}="{escape(value)}"' for key, value in attributes.items())
    return Markup(f"<{name}{written}>{join(*parts)}</{name}>")


def warning(message: str) -> Markup:
    """What went wrong, or nothing if nothing did."""
    if not message:
        return Markup()
    return tag("p.warning", tag("b", "!", aria_hidden="true"), tag("span", message), role="alert")


def without_maths(*parts: str, **attributes: object) -> Markup:
    """For a notebook, which would take the text between two dollar signs for a formula."""
    return tag("div", *parts, **{"class": "tex2jax_ignore mathjax_ignore"}, **attributes)


def style_sheet(package: str) -> Markup:
    """A package's style.css."""
    return Markup(files(package).joinpath("style.css").read_text(encoding="utf-8"))
