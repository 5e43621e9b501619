"""Build the notebooks from their sources, in English and in Chinese.

    python notebooks/source/build.py             write every copy that is out of date
    python notebooks/source/build.py 02 07       write these, out of date or not (a name, or how it starts)

A source is a Python script in cells, in this folder, which holds both languages and the solutions. `name.py` gives
`name.ipynb` in `notebooks/` and `notebooks/zh/` and, if it has exercises, in the `solutions/` folder of each. The name
of lesson n starts with n, as in `01_should_i_draw.py`.

The header
----------
All that comes before the first cell is left out of the copies.

    # build: execute
    # ruff: noqa: B018, I001
    from build import tr

With the first of these lines, the copies are run and keep their outputs, to be read on GitHub. Progress bars are
dropped, and a short note stands in for the outputs of a cell that shows a widget. Any other source is a lesson,
and `slides.py` gives its cells their slide marks.

Cells
-----
    # %%                     Code. Write no magics: the source is plain Python.
    # %% hidden              Code of which only the first line shows, for a reader who does not program.
    # %% [markdown]          Prose, as comments: the English, a line `# --- zh`, and the Chinese.
    # %% [markdown] folded   Prose that gives an answer away. It opens at a click.
    # %% [markdown] closed   A heading whose whole section JupyterLab hides until a click.
    # %% [markdown] solved   Prose that only the solved copies have.
    # %% guess               An empty place for the student's prediction.
    # %% guard               Asserts of the figures in the prose. The tests run them with the solutions; no copy has
                             them, since its reader may change a number or find another right answer.

Wrap Chinese prose anywhere: the lines of a paragraph are joined again.

Two languages in code
---------------------
    t21.set_language(tr("en", "zh"))                      `tr(english, chinese)` gives way to one of its arguments,
    print(tr(f"{wins} wins", f"赢了 {wins} 轮"))           which may be any expressions.
    deck.pop()  # the top card || 最上面的牌                Every comment has both languages, or is a `# noqa`.

Each copy's code is then formatted by ruff.

Exercises
---------
    safe = 52 - 15  # blank          The student's copy has `safe = ...`. It works on a `return` or an `if` too.

    # solution                       The solved copy has the lines of the first part, and the student's copy has
    return total > 21                those of the second, each without its `# `.
    # student
    # return ...  # True or False || True 或 False
    # end
"""

import ast
import io
import re
import subprocess
import sys
import tempfile
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import nbformat
import slides
from nbclient import NotebookClient
from nbformat import NotebookNode, v4

SOURCES = Path(__file__).resolve().parent
NOTEBOOKS = SOURCES.parent
LANGUAGES = ("en", "zh")
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
WIDGET = "application/vnd.jupyter.widget-view+json"
WIDGET_NOTE = {
    "en": "[An interactive panel appears here when you run this cell.]",
    "zh": "［运行这个单元格，这里会出现可以操作的面板。］",
}
FOLD = {"en": "Made up your mind? Click to read on.", "zh": "想好了吗？点这里看解释。"}
GUESS = {"en": "# My guess, on this line:", "zh": "# 我的猜测（写在这一行）："}
CHINESE = "[\u3000-\u9fff\uff00-\uffef“”]"
UNBRACKETED = ast.Constant | ast.JoinedStr | ast.List | ast.Dict | ast.Name | ast.Call
T = TypeVar("T")


def tr(english: T, chinese: T) -> T:
    """Mark the two languages of an expression. A source that is run as a script speaks English."""
    return english


@dataclass(frozen=True)
class Copy:
    """One notebook that a source gives."""

    source: Path
    language: str
    solved: bool = False
    executed: bool = False

    @property
    def path(self) -> Path:
        folders = ["zh"] * (self.language == "zh") + ["solutions"] * self.solved
        return self.source.parent.parent.joinpath(*folders, f"{self.source.stem}.ipynb")

    def __str__(self) -> str:
        return self.path.relative_to(self.source.parent.parent).as_posix()


def copies(folder: Path = SOURCES) -> Iterator[Copy]:
    """Every notebook that the sources in a folder give."""
    for source in sorted(folder.glob("*.py")):
        text = source.read_text(encoding="utf-8")
        if not re.search(r"(?m)^# %%", text):
            continue
        executed = bool(re.search(r"^# build: execute$", text, re.MULTILINE))
        has_exercises = bool(re.search(r"# (blank|solution)$", text, re.MULTILINE))
        for language in LANGUAGES:
            yield Copy(source, language, executed=executed)
            if has_exercises:
                yield Copy(source, language, solved=True)


def prose(text: str, language: str) -> str:
    """One language's half of a markdown cell."""
    if any(line and not line.startswith("#") for line in text.splitlines()):
        raise ValueError("code in a markdown cell")
    halves = re.sub(r"(?m)^# ?", "", text).split("\n--- zh\n")
    if len(halves) != 2:
        raise ValueError("a markdown cell needs one line `# --- zh`")
    half = halves[LANGUAGES.index(language)].strip()
    # A line break is shown as a space, which has no place between Chinese characters.
    return re.sub(rf"(?<={CHINESE})\n *(?={CHINESE})", "", half)


def exercise(code: str, solved: bool) -> str:
    """Code with its solutions, or with the gaps that a student fills."""

    def part(block: re.Match[str]) -> str:
        return block[1] if solved else re.sub(r"(?m)^( *)# ?", r"\1", block[2])

    code = re.sub(r"(?ms)^ *# solution\n(.*?)^ *# student\n(.*?)^ *# end$\n?", part, code)
    gap = r"\1\2\3" if solved else r"\1...\3"
    code = re.sub(r"(?m)^( *(?:return |if |[^=\n]+ = ))(.+?)(:?)  # blank$", gap, code)
    if re.search(r"(?m)# (blank|solution|student|end)$", code):
        raise ValueError("a `# blank` or `# solution` that is not as the format has it")
    return code


def translated(code: str, language: str) -> str:
    """Code whose comments and `tr` calls are in one language."""
    side, lines = LANGUAGES.index(language), code.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.COMMENT and not token.string.startswith("# noqa"):
            halves = token.string.removeprefix("# ").split(" || ")
            if len(halves) != 2:
                raise ValueError(f"the comment {token.string!r} needs `English || Chinese`")
            row, column = token.start
            lines[row - 1] = f"{lines[row - 1][:column]}# {halves[side]}"
    code = "\n".join(lines)

    while call := next(filter(_is_tr, ast.walk(ast.parse(code))), None):
        whole = ast.get_source_segment(code, call)
        if len(call.args) != 2 or not whole.startswith("tr("):
            raise ValueError("`tr` takes the English and the Chinese, and cannot stand inside an f-string")
        chosen = call.args[side]
        text = ast.get_source_segment(code, chosen)
        bare = isinstance(chosen, UNBRACKETED) and "\n" not in text
        code = code.replace(whole, text if bare else f"({text})")
    return code


def _is_tr(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "tr"


def cell_of(kind: str, text: str, copy: Copy) -> NotebookNode:
    match kind:
        case "[markdown]" | "[markdown] solved":
            return v4.new_markdown_cell(prose(text, copy.language))
        case "[markdown] closed":
            return v4.new_markdown_cell(prose(text, copy.language), metadata={"jp-MarkdownHeadingCollapsed": True})
        case "[markdown] folded":
            summary = f"<summary><i>{FOLD[copy.language]}</i></summary>"
            return v4.new_markdown_cell(f"<details>{summary}\n\n{prose(text, copy.language)}\n\n</details>")
        case "hidden":
            code = translated(text, copy.language)
            return v4.new_code_cell(code, metadata={"jupyter": {"source_hidden": True}})
        case "guess":
            return v4.new_code_cell(GUESS[copy.language])
        case "guard":
            return v4.new_code_cell(translated(text, copy.language), metadata={"tags": ["guard"]})
        case "":
            return v4.new_code_cell(translated(exercise(text, copy.solved), copy.language).strip())
    raise ValueError(f"no such kind of cell: {kind!r}")


def notebook(copy: Copy, guards: bool = False) -> NotebookNode:
    """A copy, without outputs."""
    left_out = ["[markdown] solved"] * (not copy.solved) + ["guard"] * (not guards)
    cells = []
    for part in re.split(r"(?m)^# %%", copy.source.read_text(encoding="utf-8"))[1:]:
        kind, _, text = map(str.strip, part.partition("\n"))
        try:
            if kind not in left_out:
                cells.append(cell_of(kind, text, copy))
        except (ValueError, SyntaxError, tokenize.TokenError) as error:
            raise SystemExit(f"{copy.source.name}, in the cell that starts {text[:60]!r}: {error}") from None
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    book = formatted(v4.new_notebook(cells=cells, metadata=METADATA))
    if not copy.executed:
        slides.mark(book.cells)
    return book


def formatted(book: NotebookNode) -> NotebookNode:
    """A notebook as ruff lays it out. A call that took several lines for two languages may need only one."""
    command = [sys.executable, "-m", "ruff", "format", "--quiet", "--stdin-filename", "copy.ipynb"]
    command += ["--config", str(NOTEBOOKS.parent / "pyproject.toml")]
    command += ["--config", "format.skip-magic-trailing-comma = true"]
    text = subprocess.check_output(command, input=nbformat.writes(book), encoding="utf-8", cwd=SOURCES)
    return nbformat.reads(text, as_version=4)


def run(book: NotebookNode) -> NotebookNode:
    """Run a notebook in an empty folder. The first cell that fails raises an error."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        options = {"record_timing": False, "coalesce_streams": True}
        return NotebookClient(book, timeout=600, resources={"metadata": {"path": folder}}, **options).execute()


def for_reading(book: NotebookNode, language: str) -> NotebookNode:
    """A notebook that has been run, less all that needs a live kernel."""
    book.metadata = nbformat.from_dict(METADATA)
    for cell in (cell for cell in book.cells if cell.cell_type == "code"):
        for output in cell.outputs:
            if "text" in output:
                output.text = re.sub(r".*\r", "", output.text)  # a progress bar goes back and wipes its line
        cell.outputs = [output for output in cell.outputs if "text" not in output or output.text.strip()]
        if any(WIDGET in output.get("data", ()) for output in cell.outputs):
            cell.outputs = [v4.new_output("display_data", {"text/plain": WIDGET_NOTE[language]})]
    return book


def is_stale(copy: Copy) -> bool:
    """Whether a copy is missing, or its cells are not those that its source gives."""

    def cells(book: NotebookNode) -> list[tuple[str, str, object]]:
        return [(cell.cell_type, cell.source, cell.metadata.get("slideshow")) for cell in book.cells]

    return not copy.path.exists() or cells(nbformat.read(copy.path, as_version=4)) != cells(notebook(copy))


def write(copy: Copy) -> None:
    book = for_reading(run(notebook(copy)), copy.language) if copy.executed else notebook(copy)
    copy.path.parent.mkdir(parents=True, exist_ok=True)
    copy.path.write_text(nbformat.writes(book) + "\n", encoding="utf-8", newline="\n")


def main(names: list[str], folder: Path = SOURCES) -> None:
    starts = tuple(Path(name).stem for name in names)
    due = [copy for copy in copies(folder) if (copy.source.stem.startswith(starts) if starts else is_stale(copy))]
    if starts and not due:
        raise SystemExit(__doc__)
    for copy in due:
        write(copy)
        print("wrote", copy)


if __name__ == "__main__":
    main(sys.argv[1:])
