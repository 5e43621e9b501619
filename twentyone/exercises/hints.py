"""What the checks of the exercises say. These sentences suit any exercise; each lesson has a module of its own."""

from twentyone.texts import Text

RIGHT = Text("Exercise {exercise}: right.", "练习 {exercise}：答对了。")
WRONG = Text("Exercise {exercise}: not yet.", "练习 {exercise}：还不对。")
BLANK = Text("Exercise {exercise}: not tried yet.", "练习 {exercise}：还没有作答。")
FILL_IN = Text(
    "Put your answer in place of each `...`, and run the exercise's cell again.",
    "把每个 `...` 换成你的答案，再运行一次这道练习的单元格。",
)
NO_SUCH_EXERCISE = Text(
    "There is no exercise {given}. The exercise's number comes first, and is one of {choices}.",
    "没有编号为 {given} 的练习。第一个参数应是练习的编号：{choices}。",
)
HOW_TO_CALL = Text(
    'Check this exercise with `check("{exercise}", {answers})`.',
    '这道练习要这样检查：`check("{exercise}", {answers})`。',
)
ABOUT = Text("Look at `{name}`. ", "请看 `{name}`。")

NOT_A_NUMBER = Text(
    "The answer should be one number, such as `0.25` or `1 / 4`, without quotes or a % sign. Yours is `{given}`.",
    "答案应是一个数，如 `0.25` 或 `1 / 4`，不加引号，也不写百分号。你给出的是 `{given}`。",
)
A_COMMA = Text(
    "A comma splits a number in two, so Python reads yours as `{given}`. "
    "Write thousands with no comma, as in `25000`, and decimals with a point, as in `0.25`.",
    "逗号会把一个数分成两个，Python 把你的答案读成了 `{given}`。数里不要写逗号，如 `25000`；小数用小数点，如 `0.25`。",
)
NOT_A_CHANCE = Text(
    "A chance lies between 0 and 1: the cards that bust you, divided by all the cards that could come.",
    "概率在 0 到 1 之间：用会让你爆牌的张数，除以所有可能抓到的张数。",
)
OPPOSITE = Text(
    "That is the chance of staying safe. The question asks for the chance of going bust.",
    "这是不爆牌的概率。题目问的是它的对立事件：爆牌。",
)
PERCENT = Text(
    "Give a fraction, not a percentage: 0.25 for 25%. Do not multiply by 100.",
    "请用小数表示，不要乘以 100：25% 写成 0.25。",
)

NOT_A_FUNCTION = Text(
    "Give `check` the function itself: its name, with no brackets after it. It was given `{given}`.",
    "请把函数本身交给 `check`：只写函数名，后面不加括号。现在收到的是 `{given}`。",
)
WRONG_PARAMETERS = Text(
    "The function's first line should be `def {name}({parameters}):`.", "函数的第一行应是 `def {name}({parameters}):`。"
)
NO_RETURN = Text(
    "`{call}` returned nothing. Does every path through it end in `return`? "
    "`print` shows a value, but does not return it.",
    "`{call}` 没有返回值。是不是有的分支漏写了 `return`？`print` 只是显示，并不返回。",
)
ENDLESS = Text(
    "`{call}` does not seem to end, so the check stopped it. Does the loop change what its condition tests?",
    "`{call}` 似乎停不下来，已被中止。循环条件里的变量，在循环中有没有改变？",
)
ENDLESS_RECURSION = Text(
    "`{call}` calls itself for ever. "
    "Some path must return without calling it again, and each call must try something new.",
    "`{call}` 在无休止地调用自己。递归要有出口，而且每次调用都要重新尝试。",
)
MORE_PRINTED = Text("… (only the first lines that it printed are shown)", "……（只显示最先输出的几行）")
RAISED = Text("`{call}` stopped with an error. {error}", "`{call}` 运行出错。Python 的原话是：{error}")
ON_LINE = Text("See the line `{line}`.", "请看这一行：`{line}`。")
UNKNOWN_NAME = Text(
    "Python does not know a name. Check the spelling, and give the name a value before you use it. "
    "If the cells above have not been run, choose Run ▸ Run All Above Selected Cell.",
    "有一个名字 Python 不认识。请检查拼写，变量要先赋值再使用。"
    "如果上面的单元格还没运行过，请在“运行”（Run）菜单里把它们运行一遍。",
)
CARD_NEEDS_QUOTES = Text('A card is text, so it needs quotes: `"K"`.', '牌是字符串，要加引号：`"K"`。')
CAPITAL_TRUTH = Text("`True` and `False` start with a capital letter.", "`True` 和 `False` 的首字母要大写。")
NO_VALUE_YET = Text(
    "A variable is used before it has a value. Give it one before the loop or the `if`.",
    "有一个变量还没赋值就用了。请在循环或 `if` 之前先给它一个初始值。",
)
DOTS_LEFT = Text("There is still a `...` to fill in.", "还有一处 `...` 没有填。")
NOT_A_POWER = Text("In Python a square is `** 2`, not `^ 2`.", "Python 里平方写作 `** 2`，不是 `^ 2`。")
NO_TIMES_SIGN = Text(
    "Is a `*` missing before a bracket? Python needs `a * (b + c)`, not `a(b + c)`.",
    "括号前是不是漏了 `*`？Python 里乘号不能省略：要写 `a * (b + c)`，不能写 `a(b + c)`。",
)
WHOLE_RESULT = Text(
    "A result holds several figures. Put `.edge` after it to get the edge.",
    "结果里有好几个数。在它后面加上 `.edge`，才是玩家优势。",
)
RETURNED_NO_NUMBER = Text(
    "`{call}` returned `{given}`. It should return one number.", "`{call}` 返回了 `{given}`，但它应该返回一个数。"
)
RETURNED_TRUTH = Text(
    "`{call}` returned `{given}`. It should return a number, not True or False.",
    "`{call}` 返回了 `{given}`，但它应该返回一个数，而不是 True 或 False。",
)
RETURNED_NAN = Text(
    "`{call}` returned `nan`, which means not a number. The mean of no rows gives that: does your test match any? "
    "A variable's name takes no quotes.",
    "`{call}` 返回了 `nan`（不是数）。对空的数据求平均就会这样：你的条件挑出数据了吗？变量名不要加引号。",
)
SHOULD_BE = Text("`{call}` gave {given}, and should give {right}.", "`{call}` 的结果是 {given}，正确结果是 {right}。")

# Slips that show in the code

RETURN_IN_LOOP = Text(
    "`return` is inside the loop, and ends the function before the loop has finished. "
    "Move it left, in line with the `for` or `while`.",
    "`return` 写在循环里了，循环还没做完，函数就结束了。请减少缩进，让它和 `for` 或 `while` 对齐。",
)
APPEND_GIVES_NOTHING = Text(
    "`{code}` changes the list and gives back nothing, so it must stand on a line of its own. "
    'For a new list with one more item, use `+`: `["10", "5"] + ["K"]`.',
    "`{code}` 只是修改列表，没有返回值，所以只能单独写成一行。"
    '想得到多一个元素的新列表，请用 `+`，如 `["10", "5"] + ["K"]`。',
)
LIST_IN_LIST = Text(
    "`{code}` is a list with another list inside it. A star takes the cards out of the hand: `[*hand, card]`.",
    "`{code}` 是列表里又套了一个列表。加一个星号，把手牌展开：`[*hand, card]`。",
)
NO_BRACKETS = Text(
    "`{code}` does nothing without brackets after it: `{code}()`.", "`{code}` 后面要加括号才会执行：`{code}()`。"
)
ONLY_COMPARES = Text(
    "`{code}` asks a question, and does nothing with the answer. To store a value, use one `=`; to give it, `return`.",
    "`{code}` 只是做了比较，结果没有用上。要赋值请用一个 `=`，要返回结果请在前面写 `return`。",
)
OR_A_VALUE = Text(
    "`or {code}` compares nothing: each side of `or` must be a whole question. "
    'To ask whether something is one of several values, end with `in` and a list, such as `in ["2", "3"]`.',
    "`or {code}` 并没有做比较：`or` 的两边都得是完整的条件。"
    '要判断是不是几个值中的一个，请用 `in` 加列表，如 `in ["2", "3"]`。',
)
ALL_THE_CARDS = Text(
    "`{code}` holds all the dealer's face-up cards. The one card is `{code}[0]`.",
    "`{code}` 是庄家所有的明牌。要取出那一张，请写 `{code}[0]`。",
)

# Errors that stop a cell

CELL_STOPPED = Text("This cell stopped.", "这个单元格出错了。")
WIDE_SIGN = Text(
    "Line {line} has the sign `{sign}`, which Python cannot read. Type `{plain}` in its place, on an English keyboard.",
    "第 {line} 行的 `{sign}` 是全角或中文符号，Python 不认识。请切换到英文输入法，把它改成 `{plain}`。",
)
WIDE_SPACE = Text(
    "Line {line} has a special kind of space. Delete its spaces, and type them again on an English keyboard.",
    "第 {line} 行有全角空格或其他特殊空格。请删掉这一行的空格，切换到英文输入法重新输入。",
)
INDENTATION = Text(
    "Look at the spaces before line {line}. After a line that ends in `:`, go in by four more. "
    "Lines that belong together start in the same column.",
    "请看第 {line} 行的缩进。以 `:` 结尾的行，下一行要多缩进四个空格；同一层的代码要左对齐。",
)
CANNOT_READ = Text(
    "Python cannot read line {line}. Look for a missing `:`, bracket or quote, `=` where a test needs `==`, "
    "or a % sign or a comma in a number.",
    "Python 读不懂第 {line} 行。看看是不是漏了 `:`、括号或引号，把 `==` 写成了 `=`，或者数里带了百分号、逗号。",
)
DOTS_ABOVE = Text(
    "It uses an answer that is still `...`. Do that exercise first, and run its cell.",
    "它用到的一个答案还是 `...`。请先完成那道练习，并运行它的单元格。",
)
