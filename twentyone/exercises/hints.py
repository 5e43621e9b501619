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
EARLY_RETURN = Text(
    "Only the first card is tried. Is `return` inside the loop? Move it left, so that it comes after the loop.",
    "只试了第一张牌。`return` 是不是写在循环里了？减少缩进，把它放到循环之后。",
)
ENDLESS = Text(
    "`{call}` does not seem to end. Does the loop change what its condition tests?",
    "`{call}` 似乎停不下来。循环条件里的变量，在循环中有没有改变？",
)
ENDLESS_RECURSION = Text(
    "`{call}` calls itself for ever. "
    "Some path must return without calling it again, and each call must try something new.",
    "`{call}` 在无休止地调用自己。递归要有出口，而且每次调用都要重新尝试。",
)
RAISED = Text("`{call}` stopped with an error. {kind}: {error}", "`{call}` 运行出错。{kind}: {error}")
ON_LINE = Text("It happened on the line `{line}`.", "出错的是这一行：`{line}`。")
DOTS_LEFT = Text("There is still a `...` to fill in.", "还有一处 `...` 没有填。")
NOT_A_POWER = Text("In Python a square is `** 2`, not `^ 2`.", "Python 里平方写作 `** 2`，不是 `^ 2`。")
NO_TIMES_SIGN = Text(
    "Is a `*` missing before a bracket? Python needs `a * (b + c)`, not `a(b + c)`.",
    "括号前是不是漏了 `*`？Python 里乘号不能省略：要写 `a * (b + c)`，不能写 `a(b + c)`。",
)
LIST_PLUS_ITEM = Text(
    "Only a list can be added to a list. Put the single item in square brackets: `hand + [card]`.",
    "列表只能和列表相加。给单个元素加上方括号：`hand + [card]`。",
)
TEXT_AND_NUMBER = Text(
    'Text is being used as a number. A card is text, such as `"6"` or `"K"`: '
    'ask `card in ["5", "6"]`, or add up a list of cards with `rules.total`.',
    '这里把字符串当成了数。牌是字符串，如 `"6"`、`"K"`：可以用 `card in ["5", "6"]` 判断，或用 `rules.total` 求点数。',
)
WHOLE_VIEW = Text(
    "`view` is all that you can see. Your total is `view.total`.", "`view` 是整个局面，你的点数是 `view.total`。"
)
WHOLE_RESULT = Text(
    "A result holds several figures. Put `.edge` after it to get the edge.",
    "结果里有好几个数。在它后面加上 `.edge`，才是玩家优势。",
)
DECK_RAN_OUT = Text(
    "The loop drew every card. Does it add each one to the total, with `+=`?",
    "循环把牌抓光了。每抓一张，有没有用 `+=` 把它加到点数上？",
)
WHOLE_TABLE = Text(
    'Text has no mean. Pick a column of numbers first, such as `["payoff"]`.',
    '文字不能求平均数。先选出一列数，如 `["payoff"]`。',
)
UNKNOWN_NAME = Text(
    "Check the spelling, give the name a value before you use it, and run the cells above this one.",
    "请检查拼写，变量要先赋值再使用，并确认上面的单元格都运行过。",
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
