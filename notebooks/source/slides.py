"""A lesson's slide marks, which `jupyter nbconvert --to slides` reads.

Each piece of prose starts a slide, and the cells after it join it while they fit. Heights are estimates, in the pixels
of nbconvert's slide, which is 960 by 700.
"""

import re
from math import ceil

from nbformat import NotebookNode

from twentyone.helpers.display import width_of

HEIGHT, CHART, SAID = 690, 440, 60
LIVE = re.compile(r"(t21\.(play|explore|open_room|\w+_step)|interact)\(")
# Jupyter drops a style from prose, and nbconvert keeps it. On a slide, a chart or a table stands without its code.
STYLE = """<style>
.reveal .jp-InputPrompt, .reveal .jp-OutputPrompt { display: none }
.reveal .jp-CodeCell:has(img, table, ul) .jp-Cell-inputWrapper { display: none }
.reveal .jp-CodeCell { --jp-code-font-size: 16px } .reveal .jp-CodeCell pre { white-space: pre-wrap }
.reveal .jp-OutputArea { max-height: 640px } .reveal .jp-OutputArea img { max-height: 400px; width: auto; margin: 0 }
</style>"""


def height_of(cell: NotebookNode) -> int:
    text = cell.source
    if cell.cell_type == "markdown":
        parts = re.split(r"\n\n|\n(?=[-|]|\d\.)", text)
        return sum(32 * ceil(width_of(each) / 86) + (70 if each.startswith(("#", "$$")) else 18) for each in parts)
    if re.search(r"in_words\(|describe\(", text):  # a table or a list may be of any length
        return HEIGHT
    code = 21 * sum(ceil(width_of(line) / 90) or 1 for line in text.splitlines())
    said = SAID * (len(re.findall(r"print\(|check\(", text)))
    return said + (max(code, CHART) if "plt.show" in text else code + SAID)


def is_for_the_notebook(cell: NotebookNode) -> bool:
    """Whether a cell is a place to write in, or shows what needs a live kernel."""
    if cell.cell_type == "markdown":
        return False
    return bool(LIVE.search(cell.source) or re.fullmatch("#.*", cell.source))


def mark(cells: list[NotebookNode]) -> None:
    left = 0
    for cell in cells:
        goes_on = cell.cell_type == "code" or cell.source.startswith("<details>")
        if is_for_the_notebook(cell):
            kind = "skip"
        elif goes_on and height_of(cell) <= left:
            kind, left = "-", left - height_of(cell)
        else:
            kind, left = "slide", HEIGHT - height_of(cell)
        cell.metadata["slideshow"] = {"slide_type": kind}
    cells[0].source += f"\n\n{STYLE}"
