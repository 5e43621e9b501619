"""The hints of lesson 5, Bug hunt."""

from twentyone.texts import Text

NOT_A_DICT = Text(
    'The answer should be a dict from rank to value, such as `{{"7": 3, "A": 11}}`. Yours is `{given}`.',
    '答案应是从牌面到点数的字典，如 `{{"7": 3, "A": 11}}`。你给出的是 `{given}`。',
)
EMPTY_DICT = Text(
    "Put each miscounted rank in the dict, with what the dealer takes it for.",
    "把每种被算错的牌，连同庄家把它算成的点数，填进字典。",
)
NOT_A_RANK = Text("`{given}` is not a rank. The ranks are {ranks}.", "`{given}` 不是牌面。牌面有 {ranks}。")
WRONG_VALUE = Text(
    "Your value for {rank} does not fit. The program counts the dealer's hand {hand} as {total}.",
    "{rank} 的点数与数据不符。程序把庄家的 {hand} 算成了 {total} 点。",
)
ANOTHER_RANK = Text(
    "Another rank is miscounted too. The program counts the dealer's hand {hand} as {total}.",
    "还有别的牌被算错了。程序把庄家的 {hand} 算成了 {total} 点。",
)
MISCOUNTED = Text(
    "The program tests `== 10` for the dealer where it should test `> 10`. You found that without reading it.",
    "程序给庄家计点时，把 `> 10` 写成了 `== 10`。你没看源代码就把它找出来了。",
)

NOT_SQUARED = Text(
    "The gaps above and below cancel out. Square each one first, with `** 2`.",
    "正负偏差互相抵消了。先用 `** 2` 把每个偏差平方。",
)
SIZES = Text("Square each gap, rather than taking its size.", "每个偏差要取平方，而不是绝对值。")
NOT_DIVIDED = Text("Divide each squared gap by the expected count.", "每个偏差的平方还要除以期望频数。")
BY_OBSERVED = Text("Divide by the expected count, not by the one that was seen.", "要除以期望频数，而不是观测频数。")
A_MEAN = Text("Add the terms up. Do not take their mean.", "各项要相加，不是求平均。")
ALWAYS_52 = Text(
    "There may be more or fewer than 52 counts. Use `len(counts)`.", "频数不一定正好有 52 个。请用 `len(counts)`。"
)
STEP_BY_STEP = Text(
    "The expected count is `sum(counts) / len(counts)`. Add up `(count - expected) ** 2 / expected`. "
    "In Python a square is `** 2`, not `^ 2`.",
    "期望频数是 `sum(counts) / len(counts)`。把各项 `(count - expected) ** 2 / expected` 加起来。"
    "Python 里平方写作 `** 2`，不是 `^ 2`。",
)
CHI_SQUARE = Text("Statisticians call this number chi-square, χ².", "这个数就是卡方统计量 χ²。")

THE_EDGE_ITSELF = Text(
    "That is the edge with the bug. Its effect is that edge less `described.edge`.",
    "这是有错误时的玩家优势。减去 `described.edge` 才是错误的影响。",
)
WRONG_WAY = Text(
    "The sign is the wrong way round. Take the edge with the bug, less the edge without it.",
    "符号反了。要用有错误时的玩家优势，减去没有错误时的。",
)
SOLVE_IT = Text(
    'Solve `"face_one_java"` with the strategy `player`, which leaves the shuffle fair, '
    "and take away `described.edge`.",
    '用策略 `player` 求解 `"face_one_java"`（洗牌仍是公平的），再减去 `described.edge`。',
)
SIMULATE_IT = Text(
    "Simulate `rules`, whose dealer counts correctly, with `player` and `shuffle=t21.swap_shuffle(52)`, "
    "for 200,000 rounds or more. Take away `described.edge`.",
    "用计点正确的 `rules`、策略 `player` 和 `shuffle=t21.swap_shuffle(52)` 模拟至少 20 万轮，再减去 `described.edge`。",
)
DAMAGE = Text(
    "The miscounting moves your edge by about {counting}, and the shuffle by about {shuffling}.",
    "计点错误使玩家优势变化约 {counting}，洗牌错误使它变化约 {shuffling}。",
)

RETURN_THE_SECOND_TRY = Text(
    "When its first pick is used, your function returns nothing. Hand back the second try: `return draw(used, rng)`.",
    "第一次选到用过的牌时，你的函数没有返回值。要把重选的结果返回：`return draw(used, rng)`。",
)
NOT_A_CARD = Text(
    "`{call}` returned `{given}`. A card is a whole number from 0 to 51, as `rng.integers(52)` gives.",
    "`{call}` 返回了 `{given}`。一张牌应是 0 到 51 的整数，`rng.integers(52)` 给出的正是这样的数。",
)
USED_AGAIN = Text(
    "It drew card {card}, which was already in `used`. Pick again when that happens, and return the new pick.",
    "它抓到了 {card} 号牌，可这张牌已经在 `used` 里了。这时要重选，并返回重选的结果。",
)
MARK_IT = Text(
    "After drawing card {card}, `used` should have gained that card and no other. Add it with `used.add(card)`.",
    "抓到 {card} 号牌后，`used` 里应多出这张牌，而且只多这一张。请用 `used.add(card)`。",
)
ALWAYS_THE_SAME = Text(
    "It draws card {card} every time. Pick at random, with the `rng` that the function is given.",
    "它每次都抓到 {card} 号牌。请用参数 `rng` 随机选牌。",
)
NEVER_DRAWN = Text(
    "Card {card} is never drawn. `rng.integers(52)` gives every number from 0 to 51.",
    "{card} 号牌从来抓不到。`rng.integers(52)` 能给出 0 到 51 的每个整数。",
)
UNEVEN = Text(
    "Card {card} came {count} times, where about {expected} would be fair. "
    "If a card is used, pick afresh from all 52: moving on to the next card favours some.",
    "{card} 号牌出现了 {count} 次，公平的话应在 {expected} 次左右。"
    "选到用过的牌要从 52 张里重新随机选；顺延到下一张会让某些牌更容易被抓到。",
)
RECURSIVE_DRAW = Text(
    "No card comes twice, and every card that is left has the same chance.",
    "没有牌重复出现，剩下的每张牌被抓到的可能性都相同。",
)
