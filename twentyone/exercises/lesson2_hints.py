"""The hints of lesson 2, How many rounds are enough?"""

from twentyone.texts import Text

STOPS_LATE = Text(
    "A total that equals the limit should stop too. Check your `<` and `<=`, or your `>` and `>=`.",
    "点数正好等于 limit 时也要停牌。请检查不等号是否该带等号。",
)
SAME_LIMIT = Text(
    "Use the `limit` that the function is given, and not always 15.", "请使用参数 `limit`，不要总是用 15。"
)
ONE_CARD = Text(
    "Only one card is drawn. Use `while`, not `if`, and put `return` after the loop.",
    "只抓了一张牌。要用 `while` 而不是 `if`，并把 `return` 放到循环之后。",
)
KEEP_DRAWING = Text(
    "Start at 0. While the total is below `limit`, add `deck.pop()` to it, once each time round.",
    "从 0 点开始。只要点数小于 `limit`，就加上 `deck.pop()`，每次循环只抓一张。",
)
DECK_RAN_OUT = Text(
    "The loop drew every card. Does it add each one to the total, with `+=`?",
    "循环把牌抓光了。每抓一张，有没有用 `+=` 把它加到点数上？",
)
TAKE_THEM_OUT = Text(
    "The total is right, but `{call}` left the deck as `{left}`. "
    "The cards that you draw, and only those, must leave it, or the next hand gets them too. `deck.pop()` does that.",
    "点数对了，但 `{call}` 运行后牌堆是 `{left}`。抓走的牌（也只有这些牌）要从牌堆中去掉，否则下一手还会抓到。"
    "`deck.pop()` 可以做到。",
)
ONE_HAND = Text(
    "It serves the dealer, with a limit of 15, and you, with 17.",
    "庄家（limit 为 15）和玩家（limit 为 17）都可以用它抓牌。",
)

BOTH_BUST = Text(
    "In this game it is a tie when both are bust, not a loss. Test for that first.",
    "在这套规则里，双方都爆牌算平局，不算输。先判断这种情况。",
)
BOTH_BUST_TOO = Text(
    "In this game it is a tie when both are bust, not a win. Test for that first.",
    "在这套规则里，双方都爆牌算平局，不算赢。先判断这种情况。",
)
EQUAL_TOTALS = Text("Equal totals are a tie, which scores 0.", "点数相同是平局，得 0 分。")
TARGET_IS_SAFE = Text("Exactly 21 is not bust. Only a total above 21 is.", "正好 21 点不算爆牌，超过 21 点才算。")
NO_BUSTS = Text("The higher total wins only if neither is above 21.", "双方都没超过 21 点时，才是点数大的获胜。")
WRONG_SIDE = Text("The score is the player's: 1 when the player wins.", "得分是对玩家而言的：玩家赢得 1 分。")
BUSTS_FIRST = Text(
    "Take the cases in order: both bust, the player bust, the dealer bust, and only then the higher total.",
    "按顺序分类讨论：都爆牌，玩家爆牌，庄家爆牌，最后才比点数。",
)
WHO_WINS = Text("Every pair of totals is judged as the rules say.", "每种情况的胜负都与规则一致。")

NO_LOOP = Text(
    "Your function goes through the rows in Python, which is what makes a simulator slow. "
    "Use no `for` or `while`: let NumPy do all the rows at once.",
    "你的函数在用 Python 逐行循环，模拟慢就慢在这里。不要用 `for` 或 `while`，让 NumPy 一次处理所有行。",
)
NOT_AN_ARRAY = Text(
    "`{call}` returned `{given}`. It should return a NumPy array of totals, one for each row. Is an `axis=1` missing?",
    "`{call}` 返回了 `{given}`。它应返回一个 NumPy 数组，每行对应一个点数。是不是漏写了 `axis=1`？",
)
WRONG_SHAPE = Text(
    "`{call}` returned an array of shape {shape} for {rows} decks. It should hold one total for each deck. "
    "Work along the rows, with `axis=1`.",
    "共有 {rows} 副牌，`{call}` 返回的数组形状却是 {shape}。每副牌应对应一个点数。请用 `axis=1` 按行计算。",
)
NO_MIN = Text(
    "Each deck still has a whole row of numbers. Keep the smallest of each row, with `.min(axis=1)`.",
    "每副牌对应的还是一整行数。请用 `.min(axis=1)` 取出每行的最小值。",
)
ROW = Text(
    "For the deck that starts {deck}, with a limit of {limit}, you have {given}. It should be {right}.",
    "对于以 {deck} 开头的那副牌，limit 为 {limit} 时你的结果是 {given}，正确结果是 {right}。",
)
PLACES = Text(
    "That is where the hand stops, not what it totals. Take the running total at that place.",
    "这是停牌的位置，不是点数。要取那个位置上的累计点数。",
)
STOPS_EARLY = Text(
    "That is the last total below the limit. You want the first that reaches it.",
    "这是最后一个小于 limit 的点数。要找的是第一个达到 limit 的点数。",
)
ALONG_THE_ROWS = Text(
    "Make running totals with `cumsum(axis=1)`. "
    "Put a large number in place of those below the limit, and take the smallest in each row.",
    "先用 `cumsum(axis=1)` 求累计点数，把小于 limit 的换成一个很大的数，再取每行的最小值。",
)
WITH_ARRAYS = Text("A thousand hands, and no loop.", "一次算出一千手牌，没有用循环。")

NO_ROOT = Text("The square root is missing: `np.sqrt(x)`, or `x ** 0.5`.", "漏了开平方：`np.sqrt(x)` 或 `x ** 0.5`。")
ROUNDS_UNDER_ROOT = Text("The division by `rounds` belongs under the square root.", "除以 `rounds` 要放在根号里面。")
NO_FACTOR = Text(
    "That is the typical error. For 95%, multiply it by 1.96.", "这是标准误差。95% 的误差范围还要乘以 1.96。"
)
WHOLE_WIDTH = Text(
    "That is the interval's whole width. The margin is half of it.", "这是整个区间的长度，误差范围是它的一半。"
)
FOLLOW_THE_FORMULA = Text(
    "Follow the formula, and mind the brackets: all of `rate * (1 - rate) / rounds` goes under the root.",
    "对照公式，注意括号：`rate * (1 - rate) / rounds` 整个都在根号里。",
)
MARGIN_OF_ERROR = Text("Four times the rounds give half the margin.", "轮数变为 4 倍，误差范围缩小一半。")

NOT_ROUNDS = Text("The answer is a number of rounds, such as 500.", "答案应是轮数，比如 500。")
TOO_FEW = Text(
    "With {rounds:,.0f} rounds the margin is still {margin:.4f}. To halve it takes four times as many.",
    "{rounds:,.0f} 轮的误差范围还有 {margin:.4f}。要让它减半，轮数得变为 4 倍。",
)
TOO_MANY = Text(
    "With {rounds:,.0f} rounds the margin is only {margin:.4f}. Fewer will do for 0.01.",
    "{rounds:,.0f} 轮的误差范围只有 {margin:.4f}。要达到 0.01，用不了这么多轮。",
)
ENOUGH = Text(
    "About {rounds:,.0f} rounds. One more decimal place would take a hundred times as many.",
    "大约 {rounds:,.0f} 轮。想再精确一位小数，轮数要变为 100 倍。",
)
