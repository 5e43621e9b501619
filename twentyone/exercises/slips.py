"""Slips that show in a function's code. They are looked for only once the function has given a wrong answer."""

import ast
import inspect
from collections.abc import Callable
from textwrap import dedent

from twentyone.exercises import hints as say
from twentyone.exercises.feedback import Blank, Hint
from twentyone.texts import Text

_METHODS = ("pop", "min", "max", "sum", "mean", "idxmax", "idxmin")


def name_the_slip(function: Callable[..., object]) -> None:
    """Raise the hint for a `...` that is left or, if there is none, for a slip. Do nothing if there is neither."""
    try:
        source = dedent(inspect.getsource(function))
        tree = ast.parse(source)
    except (OSError, TypeError, SyntaxError):  # not every function has source that can be read
        return

    def on_line(node: ast.stmt | ast.expr) -> str:
        return say.ON_LINE(line=source.split("\n")[node.lineno - 1].strip())

    parts = [(part, whole) for whole in ast.walk(tree) for part in ast.iter_child_nodes(whole)]
    parts.sort(key=lambda pair: getattr(pair[0], "lineno", 0))
    for part, whole in parts:
        if isinstance(part, ast.Constant) and part.value is ... and not isinstance(whole, ast.Tuple):  # `a[..., 0]`
            raise Blank(f"{say.FILL_IN()}\n{on_line(part)}")
    for part, whole in parts:
        if isinstance(part, ast.stmt | ast.expr) and (slip := _slip(part, whole)):
            raise Hint(f"{slip(code=ast.unparse(part))}\n{on_line(part)}")


def _slip(part: ast.AST, whole: ast.AST) -> Text | None:
    """What is wrong with one part of the code, given the part that it stands in."""
    match part, whole:
        case ast.Return(), ast.For() | ast.While() if not _holds(whole, ast.Continue):
            return say.RETURN_IN_LOOP
        case ast.If(body=[_, *_, ast.Return()]), ast.For():
            return say.RETURN_IN_LOOP
        case ast.Call(func=ast.Attribute(attr="append")), _ if not isinstance(whole, ast.Expr):
            return say.APPEND_GIVES_NOTHING
        case ast.List(elts=[ast.Name(id="hand"), _]), _:
            return say.LIST_IN_LIST
        case ast.Attribute(attr=name), _ if name in _METHODS and getattr(whole, "func", None) is not part:
            return say.NO_BRACKETS
        case ast.Compare(), ast.Expr():
            return say.ONLY_COMPARES
        case ast.Constant(value=str() | int()), ast.BoolOp(op=ast.Or(), values=[ast.Compare(), *_]):
            return say.OR_A_VALUE
        case ast.Attribute(attr="dealer_cards"), ast.Compare(left=left, comparators=[right]) if left is part:
            return None if isinstance(right, ast.Tuple) and len(right.elts) == 1 else say.ALL_THE_CARDS
    return None


def _holds(code: ast.AST, kind: type[ast.AST]) -> bool:
    return any(isinstance(part, kind) for part in ast.walk(code))
