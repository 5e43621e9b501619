"""What the studies say about bad input, and the headings of their tables."""

from twentyone.texts import Text, chances, results

NOTHING_GIVEN = Text("{name} is empty. Give at least one.", "{name} 是空的，请至少给出一项。")
NO_SHUFFLE_WHEN_EXACT = Text(
    "Exact odds suppose a fair shuffle. To study another shuffle, use method='simulate'.",
    "精确计算假定洗牌是公平的。要研究别的洗牌法，请用 method='simulate'。",
)
FINDS_ITS_OWN = Text(
    "method='equilibrium' finds both sides' strategies itself. Leave out strategies, or use method='exact'.",
    "method='equilibrium' 会自己求出双方的策略。请不要给 strategies，或改用 method='exact'。",
)
BASELINE = Text("the number of a row, from 0 to {last}", "某一行的行号（0 到 {last}）")
UNDER_RULES = Text("{rules}: {problem}", "{rules}：{problem}")

NOT_A_GRID = Text(
    "{given} is not a grid. Give a dict from fields to lists of values, such as {{'jokers': [0, 2, 4]}}.",
    "{given} 不是取值表。请给出“规则项: 取值列表”的字典，如 {{'jokers': [0, 2, 4]}}。",
)
NOT_VALUES = Text(
    "{name} needs a list of values to try. For one value, write [{given}].",
    "{name} 需要一个取值列表。只有一个值时，请写成 [{given}]。",
)
GRID_TOO_LARGE = Text(
    "The grid has {size} points, and the limit is {limit:,}. Try fewer values, or split it into several studies.",
    "取值组合有 {size} 种，上限是 {limit:,} 种。请减少取值，或分几次研究。",
)
MORE_THAN = Text("more than {limit:,}", "{limit:,} 多")
NO_GAMES = Text(
    "No point of the grid is a valid game. Change the values that cause it.",
    "没有一种取值组合是有效的规则。请修改引起问题的取值。",
)
LEFT_OUT = Text(
    "Left out for making no game: {bad:,} of the grid's {size:,} points. The first is {first}",
    "{size:,} 种取值组合中有 {bad:,} 种不是有效的规则，已略去。第一种是 {first}",
)
AND_MORE = Text("… and {count:,} more.", "……另有 {count:,} 处。")

NOT_CHANGES = Text(
    "{given} is not a set of changes. Give a dict such as {{'jokers': 2, 'face': 1}}, "
    "or a list of dicts for changes that go together.",
    "{given} 不是一组改动。请给出 {{'jokers': 2, 'face': 1}} 这样的字典；要把几项改动算作一项，请给出字典的列表。",
)
TOO_MANY_CHANGES = Text(
    "There are {count} changes, and the limit is {limit}, since every mix of them is solved. "
    "Group some: give a list of dicts, each of changes that go together.",
    "改动有 {count} 项，上限是 {limit} 项，因为每种搭配都要求解一次。请用字典的列表把一些改动合为一项。",
)
CHANGED_TWICE = Text(
    "{name} is in more than one change. Keep it in one, or use sweep to try several values.",
    "{name} 出现在不止一项改动里。请只保留一处；要试多个取值，请用 sweep。",
)
BAD_MIXES = Text(
    "Every mix of the changes must be a valid game ({bad:,} of {size:,} are not), so nothing was run. "
    "Group the changes that go together, as in [{{'opening_cards': 2, 'dealer_shows': 1}}, {{'face': 10}}].",
    "改动的每种搭配都必须是有效的规则，而 {size:,} 种中有 {bad:,} 种不是，因此没有开始计算。"
    "请把必须同时进行的改动合为一组，如 [{{'opening_cards': 2, 'dealer_shows': 1}}, {{'face': 10}}]。",
)

NOT_COUNTS = Text(
    "rounds must be one number, or a list of 1 to {limit:,} numbers, such as [10, 100, 1000].",
    "rounds 应是一个数，或 1 到 {limit:,} 个数的列表，如 [10, 100, 1000]。",
)
SCORES_TOO_FINE = Text(
    "Scores are summed exactly where all are multiples of one step of {step} or more, and these are not: {scores}. "
    "Round natural_pays, pays and costs to multiples of {step}, or write a fraction in full: 4/3, not 1.333.",
    "只有当所有得分都是同一个步长的整数倍、且步长不小于 {step} 时，才能精确求和，而这些得分不满足：{scores}。"
    "请把 natural_pays、pays 和 costs 取成 {step} 的整数倍，或把分数写完整：写 4/3，不要写 1.333。",
)
ROWS = Text(" rows", " 行")

# Tables in words
NOT_A_TABLE = Text(
    "in_words shows a table, such as the one that t21.compare(...) makes, and was given {given}. "
    "For one column, use two pairs of brackets: table[['edge']].",
    "in_words 显示的是表格，如 t21.compare(...) 得到的表格，而传入的是 {given}。"
    "只要一列时，请用两层方括号：table[['edge']]。",
)
FIRST_ROWS = Text("The first {shown} of {count:,} rows.", "共 {count:,} 行，这里是前 {shown} 行。")
HEADINGS = results.MEASURES | {
    "rules": Text("game", "玩法"),
    "strategy": Text("strategy", "策略"),
    "dealer": results.DEALER,
    "rounds": Text("rounds", "轮数"),
    "method": Text("method", "方法"),
    "seed": Text("seed", "种子"),
    "shuffle": Text("shuffle", "洗牌法"),
    "version": Text("version", "版本"),
    "rules_spec": Text("rules as code", "规则的代码"),
    "base_spec": Text("starting rules as code", "原规则的代码"),
    "strategy_spec": Text("strategy as code", "策略的代码"),
    "edge_change": Text("change in edge", "玩家优势的变化"),
    "change": Text("change", "改动"),
    "alone": Text("alone", "只改这一项"),
    "share": Text("share", "贡献"),
    "base_edge": Text("edge before", "改动前的玩家优势"),
    "skill": Text("worth of skill", "技巧的价值"),
    "stand_at": Text("best total to stand at", "玩家的最佳停牌点数"),
    "cards": Text("number of cards dealt", "每轮发牌张数"),
    "sd": Text("standard deviation", "标准差"),
    "ahead": Text("ahead", "领先"),
    "level": Text("level", "持平"),
    "behind": Text("behind", "落后"),
    "low": Text("2.5% point", "2.5% 分位数"),
    "mean": Text("mean", "平均值"),
    "high": Text("97.5% point", "97.5% 分位数"),
    "player": Text("player", "玩家"),
    "best": Text("best play", "最优策略"),
    "mistakes": Text("mistakes", "失误"),
    "luck": Text("luck", "运气"),
    "missing": Text("rounds missing", "缺少的轮数"),
}
HEADINGS |= chances.HEADINGS
ENDS = {"low": Text("{measure}, low end", "{measure}：下限"), "high": Text("{measure}, high end", "{measure}：上限")}
METHODS = {"exact": results.EXACT, "estimate": results.ESTIMATE, "simulate": Text("simulated", "模拟")}
