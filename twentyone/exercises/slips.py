"""A beginner's slips in Python, whatever the exercise: those that show in the code, and those that raise an error."""

import ast
import inspect
import re
import traceback
import unicodedata
from collections.abc import Mapping, Sequence
from numbers import Real
from textwrap import dedent
from types import CodeType, FrameType
from typing import Any

from twentyone.exercises.feedback import Blank, Feedback, Hint, notebook, tr
from twentyone.helpers.checks import brief
from twentyone.texts import Text

FILL_IN = Text(
    "Put your answer in place of each `...`, and run the exercise's cell again.",
    "把每个 `...` 换成你的答案，再运行一次这道练习的单元格。",
)
DOTS_LEFT = Text("There is still a `...` to fill in.", "还有一处 `...` 没有填。")
LOOK_AT = Text("Look at `{name}`. ", "请看 `{name}`。")
ON_LINE = Text("See the line `{line}`.", "请看这一行：`{line}`。")
UNKNOWN_NAME = Text(
    "Python does not know a name. Check the spelling, and give the name a value before you use it. "
    "If the cells above have not been run, choose Run ▸ Run All Above Selected Cell.",
    "有一个名字 Python 不认识。请检查拼写，变量要先赋值再使用。"
    "如果上面的单元格还没运行过，请在“运行”（Run）菜单里把它们运行一遍。",
)
RETURN_IN_LOOP = Text(
    "`return` is inside the loop, and ends the function before the loop has finished. "
    "Move it left, in line with the `for` or `while`.",
    "`return` 写在循环里了，循环还没做完，函数就结束了。请减少缩进，让它和 `for` 或 `while` 对齐。",
)
POWER = Text(
    "In Python a power is `**`, not `^`: write `x ** 2` or `x ** n`.",
    "Python 里乘方写作 `**`，不是 `^`：如 `x ** 2`、`x ** n`。",
)
NEEDS_A_LIST = Text(
    "`{name}` needs a whole list for `{parameter}`, and was given the one number `{given}`. "
    "Give a list's name with no `[i]` after it, or write the numbers in square brackets: `[0.4, 0.6]`.",
    "`{name}` 的参数 `{parameter}` 应是整个列表，现在传入的只是一个数 `{given}`。"
    "请直接写列表的名字，后面不加 `[i]`；或者把几个数写在方括号里，如 `[0.4, 0.6]`。",
)
PASSED_ITS_CHECK = Text(
    "`{name}` has passed its check, so leave it as it is, and look at what it was given: `{name}({given})`.",
    "`{name}` 已经通过检查，不用改它。请看看传给它的参数对不对：`{name}({given})`。",
)
EXAMPLES: dict[str, Sequence[object]] = {}  # good arguments for each formula, by its name
PASSED: set[CodeType] = set()  # the student's functions that a check has found right
_METHODS = ("pop", "min", "max", "sum", "mean", "idxmax", "idxmin")
_PLAIN_SIGNS = str.maketrans("“”‘’【】《》。、×÷−—", "\"\"''[]<>.,*/--")

Errors = Mapping[str, Text]  # from a pattern in Python's own message to advice; the first that fits is given
TEXT_AS_NUMBER = r"'(int|float)' and 'str'|'str' and '(int|float)'|invalid literal for int|concatenate str"
USUAL_ERRORS: Errors = {
    r"ellipsis": DOTS_LEFT,
    r"^UnboundLocalError": Text(
        "A variable is used before it has a value. Give it one before the loop or the `if`.",
        "有一个变量还没赋值就用了。请在循环或 `if` 之前先给它一个初始值。",
    ),
    r"^NameError: name '[AJQK]'": Text('A card is text, so it needs quotes: `"K"`.', '牌是字符串，要加引号：`"K"`。'),
    r"^NameError: name '(true|false)'": Text(
        "`True` and `False` start with a capital letter.", "`True` 和 `False` 的首字母要大写。"
    ),
    r"^NameError": UNKNOWN_NAME,
    r"for \^:|bitwise_xor": POWER,
    r"'function' and|and 'function'|: 'function'$|'function' object is not subscr": Text(
        "A function's name stands where a number belongs. Call it, with round brackets, to get its result.",
        "这里需要的是数，写的却是函数的名字。要得到函数的结果，得用圆括号调用它。",
    ),
    r"\(\) (takes \d+|missing \d+ required) positional": Text(
        "A function was given too many things, or too few. Match them with the names in its `def` line. "
        "Numbers that make one list go in square brackets.",
        "传给函数的参数个数不对。请对照它的 `def` 那一行；属于同一个列表的几个数要写在方括号里。",
    ),
    r"'(int|float)' object is not subscriptable": Text(
        "That is one number, and not a list, so it takes no square brackets after it.",
        "它是一个数，不是列表，后面不能加方括号。",
    ),
    r"'(numpy\.)?(int|float)\d*' object is not callable": Text(
        "Is a `*` missing before a bracket? Python needs `a * (b + c)`, not `a(b + c)`.",
        "括号前是不是漏了 `*`？Python 里乘号不能省略：要写 `a * (b + c)`，不能写 `a(b + c)`。",
    ),
    r"'(Run|Odds)' and|and '(Run|Odds)'": Text(
        "A result holds several figures. Put `.edge` after it to get the edge.",
        "结果里有好几个数。在它后面加上 `.edge`，才是玩家优势。",
    ),
    r"for /+: .*'list'": Text(
        "A list cannot be part of a division. For how many things it holds, put its name in `len(...)`.",
        "列表不能参与除法。要得到它的元素个数，请把它的名字写在 `len(...)` 里。",
    ),
    r"multiply sequence by non-int of type '(list|float)'|for [-+]: .*'list'|'list' object is not callable": Text(
        "That uses a whole list. To take one item out of it, put its place in square brackets after the name: `[i]`.",
        "这里用的是整个列表。要取出其中一项，请在名字后面用方括号写上它的位置：`[i]`。",
    ),
    r"'(int|float)' has no len": Text(
        "That is a number already, so it needs no `len`.", "它已经是一个数了，不用再加 `len`。"
    ),
}


def code_of(function: Any) -> tuple[ast.Module, list[str]]:
    """A function's code, parsed and as typed. Not every function has source that can be read."""
    try:
        source = dedent(inspect.getsource(function))
        return ast.parse(source), source.split("\n")
    except (OSError, TypeError, SyntaxError):
        return ast.parse(""), []


def name_the_slip(function: object, given: int, mix_ups: Mapping[str, Text]) -> None:
    """Raise the hint for a `...` that is left or, if there is none, for a slip. Do nothing if there is neither.

    The student has begun if more of the function's lines are finished than the lesson had `given`.
    `mix_ups` has the advice for each of the notebook's names that does not belong in this function.
    """
    tree, lines = code_of(function)
    begun = sum("..." not in line for line in ast.unparse(tree).splitlines()[1:]) > given

    def at(node: ast.stmt | ast.expr, advice: str) -> str:
        return f"{advice}\n{ON_LINE(line=lines[node.lineno - 1].strip())}"

    parts = [(part, whole) for whole in ast.walk(tree) for part in ast.iter_child_nodes(whole)]
    parts.sort(key=lambda pair: getattr(pair[0], "lineno", 0))
    for part, whole in parts:
        if isinstance(part, ast.Constant) and part.value is ... and not isinstance(whole, ast.Tuple):  # `a[..., 0]`
            raise Hint(at(part, DOTS_LEFT())) if begun else Blank(at(part, FILL_IN()))
    for part, whole in parts:
        if isinstance(part, ast.Name) and part.id in mix_ups and _is_from_outside(part, whole, function):
            raise Hint(at(part, mix_ups[part.id](name=part.id)))
        if isinstance(part, ast.stmt | ast.expr) and (advice := _slip(part, whole)):
            raise Hint(at(part, advice))


def _is_from_outside(name: ast.Name, whole: ast.AST, function: Any) -> bool:
    """Whether a name is none of the function's own variables, and is not being called."""
    code = inspect.unwrap(function).__code__
    return name.id not in (*code.co_varnames, *code.co_cellvars) and getattr(whole, "func", None) is not name


def _slip(part: ast.AST, whole: ast.AST) -> str:
    """What is wrong with one part of the code, given the part that it stands in."""
    code = ast.unparse(part)
    match part, whole:
        case ast.Return(), ast.For() | ast.While() if ast.Continue not in map(type, ast.walk(whole)):
            return RETURN_IN_LOOP()
        case ast.If(body=[_, *_, ast.Return()]), ast.For():
            return RETURN_IN_LOOP()
        case ast.BinOp(op=ast.BitXor()), _:
            return POWER()
        case ast.Call(func=ast.Attribute(attr="append")), _ if not isinstance(whole, ast.Expr):
            return tr(
                f"`{code}` changes the list and gives back nothing, so it must stand on a line of its own. "
                'For a new list with one more item, use `+`: `["10", "5"] + ["K"]`.',
                f"`{code}` 只是修改列表，没有返回值，所以只能单独写成一行。"
                '想得到多一个元素的新列表，请用 `+`，如 `["10", "5"] + ["K"]`。',
            )
        case ast.List(elts=[ast.Name(id="hand"), _]), _:
            return tr(
                f"`{code}` is a list with another list inside it. "
                "A star takes the cards out of the hand: `[*hand, card]`.",
                f"`{code}` 是列表里又套了一个列表。加一个星号，把手牌展开：`[*hand, card]`。",
            )
        case ast.Attribute(attr=name), _ if name in _METHODS and getattr(whole, "func", None) is not part:
            return tr(
                f"`{code}` does nothing without brackets after it: `{code}()`.",
                f"`{code}` 后面要加括号才会执行：`{code}()`。",
            )
        case ast.Compare(), ast.Expr():
            return tr(
                f"`{code}` asks a question, and does nothing with the answer. "
                "To store a value, use one `=`; to give it, `return`.",
                f"`{code}` 只是做了比较，结果没有用上。要赋值请用一个 `=`，要返回结果请在前面写 `return`。",
            )
        case ast.Constant(value=str() | int()), ast.BoolOp(op=ast.Or(), values=[ast.Compare(), *_]):
            return tr(
                f"`or {code}` compares nothing: each side of `or` must be a whole question. To ask whether something "
                'is one of several values, end with `in` and a list, such as `in ["2", "3"]`.',
                f"`or {code}` 并没有做比较：`or` 的两边都得是完整的条件。"
                '要判断是不是几个值中的一个，请用 `in` 加列表，如 `in ["2", "3"]`。',
            )
        case ast.Attribute(attr="dealer_cards"), ast.Compare(left=left, comparators=[right]) if left is part:
            if not (isinstance(right, ast.Tuple) and len(right.elts) == 1):
                return tr(
                    f"`{code}` holds all the dealer's face-up cards. The one card is `{code}[0]`.",
                    f"`{code}` 是庄家所有的明牌。要取出那一张，请写 `{code}[0]`。",
                )
    return ""


def advice_on(error: BaseException | None) -> str:
    """What to do about an error that stops a cell before its check, such as `15／50` from a Chinese keyboard."""
    if isinstance(error, IndentationError):
        return tr(
            f"Look at the spaces before line {error.lineno}. After a line that ends in `:`, go in by four more. "
            "Lines that belong together start in the same column.",
            f"请看第 {error.lineno} 行的缩进。以 `:` 结尾的行，下一行要多缩进四个空格；同一层的代码要左对齐。",
        )
    if isinstance(error, SyntaxError):
        return _unreadable(str(error), error.lineno)
    if "ellipsis" in str(error).lower():
        return tr(
            "It uses an answer that is still `...`. Do that exercise first, and run its cell.",
            "它用到的一个答案还是 `...`。请先完成那道练习，并运行它的单元格。",
        )
    if not isinstance(error, Exception):
        return ""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    _, advice = bad_call([frame for frame in frames if frame.f_globals.get("__name__", "__main__") == "__main__"])
    return advice or advice_for(f"{type(error).__name__}: {error}", USUAL_ERRORS)


def advice_for(message: str, errors: Errors) -> str:
    """The advice for one of Python's own messages, if there is any."""
    return next((say() for pattern, say in errors.items() if re.search(pattern, message)), "")


def bad_call(frames: Sequence[FrameType]) -> tuple[int, str]:
    """A right function fails if it is called wrongly, and then the line to mend is its caller's.

    Of the student's calls that led to an error, how many can hold the slip; and what was wrong with the next, if any.
    """
    for depth, frame in enumerate(frames[1:], start=1):
        code = frame.f_code
        name, given = code.co_name, {each: frame.f_locals.get(each) for each in code.co_varnames[: code.co_argcount]}
        for (parameter, value), example in zip(given.items(), EXAMPLES.get(name, ()), strict=False):
            if isinstance(example, list) and isinstance(value, Real):
                return depth, NEEDS_A_LIST(name=name, parameter=parameter, given=brief(value))
        if code in PASSED and all(_has_passed(each.f_code) for each in frames[depth:]):
            return depth, PASSED_ITS_CHECK(name=name, given=", ".join(map(brief, given.values())))
    return len(frames), ""


def _has_passed(code: CodeType) -> bool:
    """A comprehension has code of its own, inside its function's."""
    return any(code == each or code in each.co_consts for each in PASSED)


def _unreadable(message: str, line: int | None) -> str:
    if found := re.search(r"U\+([0-9A-F]{4})\b", message):
        sign = chr(int(found[1], 16))
        if sign.isspace():
            return tr(
                f"Line {line} has a special kind of space. "
                "Delete its spaces, and type them again on an English keyboard.",
                f"第 {line} 行有全角空格或其他特殊空格。请删掉这一行的空格，切换到英文输入法重新输入。",
            )
        if (plain := unicodedata.normalize("NFKC", sign.translate(_PLAIN_SIGNS))).isascii():
            return tr(
                f"Line {line} has the sign `{sign}`, which Python cannot read. "
                f"Type `{plain}` in its place, on an English keyboard.",
                f"第 {line} 行的 `{sign}` 是全角或中文符号，Python 不认识。请切换到英文输入法，把它改成 `{plain}`。",
            )
    return tr(
        f"Python cannot read line {line}. "
        "Look for a missing `:`, bracket or quote, `=` where a test needs `==`, or a % sign or a comma in a number.",
        f"Python 读不懂第 {line} 行。看看是不是漏了 `:`、括号或引号，把 `==` 写成了 `=`，或者数里带了百分号、逗号。",
    )


def watch_cells() -> None:
    """From now on, put advice under the cells of this notebook that stop. Outside a notebook, do nothing."""

    def after_cell(result: Any) -> None:
        if result and (advice := advice_on(result.error_before_exec or result.error_in_exec)):
            Feedback("wrong", tr("This cell stopped.", "这个单元格出错了。"), advice).show()

    if shell := notebook():
        shell.events.register("post_run_cell", after_cell)
