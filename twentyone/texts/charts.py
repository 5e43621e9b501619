"""The words on the charts, and what the charts say about bad input."""

from twentyone.texts import Text

# On several charts
MEASURES = {
    "win": Text("win rate", "胜率"),
    "tie": Text("tie rate", "平局率"),
    "loss": Text("loss rate", "负率"),
    "edge": Text("player's edge", "玩家优势"),
    "player_bust": Text("player's bust rate", "玩家爆牌率"),
    "dealer_bust": Text("dealer's bust rate", "庄家爆牌率"),
    "edge_change": Text("change in the player's edge", "玩家优势的变化"),
}
STRATEGY_IS = Text("Strategy: {name}", "策略：{name}")
RULES_ARE = Text("Rules: {name}", "规则：{name}")
OTHER_RULES = Text("Other rules: {name}", "其余规则：{name}")
EXACT_FIGURES = Text("Exact figures", "精确值")
PROVED = Text("An equilibrium's edge is proved to within 0.01%", "均衡的玩家优势误差不超过 0.01%")
SIMULATED = Text("{rounds:,} simulated rounds each", "各模拟 {rounds:,} 轮")
SOME_SIMULATED = Text("≈ marks an estimate from {rounds:,} rounds", "标 ≈ 的是模拟 {rounds:,} 轮的估计值")
SOME_ESTIMATED = Text("≈ marks an estimate", "标 ≈ 的是估计值")
REST_EXACT = Text("The rest are exact", "其余是精确值")
SHARE_OF_ROUNDS = Text("share of rounds", "占全部轮数的比例")
FAIR_SHUFFLE = Text("fair shuffle", "公平洗牌")
FROM_BASELINE = Text("baseline {edge}", "基准 {edge}")
SO_MANY_ROUNDS = Text("{number} rounds", "{number} 轮")
SEED = Text("seed {number}", "种子 {number}")
BUST = Text("bust", "爆牌")

# Comparisons
OUTCOMES = Text("How often the player wins, ties and loses", "玩家胜、平、负的比例")
MEASURE_TITLES = {
    "win": Text("How often the player wins", "玩家获胜的比例"),
    "tie": Text("How often the round is a tie", "平局的比例"),
    "loss": Text("How often the player loses", "玩家输掉的比例"),
    "edge": Text("Who has the edge?", "谁占优势？"),
    "player_bust": Text("How often the player goes bust", "玩家爆牌的比例"),
    "dealer_bust": Text("How often the dealer goes bust", "庄家爆牌的比例"),
    "edge_change": Text("How far the edge moves from the baseline", "与基准相比，玩家优势变了多少"),
}

# Sweeps
SWEEP = Text("How the {measure} depends on the rules", "{measure}随规则的变化")
STANDS_IN = Text("Near-best play stands in where best play is out of reach", "算不出最优策略之处，用近似最优策略代替")
WITHIN = Text("95% intervals are within ±{margin}", "95% 置信区间不超过 ±{margin}")

# Attribution and fairness
ATTRIBUTION = Text("What each change is worth", "每项改动值多少")
BEFORE = Text("before", "改动前")
AFTER = Text("with every change", "全部改动之后")
SHARE_UP = Text("share, player's way", "贡献：利于玩家")
SHARE_DOWN = Text("share, dealer's way", "贡献：利于庄家")
ALONE = Text("the change alone", "只改这一项")
SHARE_AND_ALONE = Text("{share} (alone {alone})", "{share}（单独 {alone}）")
FAIRNESS = Text("Which games are fair, and which reward skill?", "哪些规则公平，哪些规则讲技巧？")
EDGE_AT_BEST = Text("player's edge under best play", "最优策略下的玩家优势")
SKILL = Text("what skill is worth", "技巧的价值")
SKILL_MEANS = Text(
    "Skill is best play's gain over standing at the best fixed total",
    "技巧的价值：最优策略比最好的固定点数停牌多得多少",
)
FAIREST = Text("fairest", "最公平")
UNBEATEN = Text("no other is both fairer and more skilful", "没有别的规则既更公平又更讲技巧")
SOME_UNBEATEN = Text(
    "The fairest {shown} of {count:,} unbeaten points are named", "橙色的点共 {count:,} 个，列出最公平的 {shown} 个"
)
SAME_FIGURES = Text("+n: so many more games have the same figures", "+n：另有 n 种规则的结果与它相同")
POINT_COLUMNS = {"edge": Text("edge", "优势"), "skill": Text("skill", "技巧"), "cards": Text("cards", "张数")}
EVEN_GAME = Text("an even game", "双方均等")

# Round logs
CONVERGENCE = Text("The estimate as the rounds add up", "估计值随轮数的变化")
BAND = Text("95% interval {ends}", "95% 置信区间 {ends}")
ROUNDS_SO_FAR = Text("rounds so far", "已进行的轮数")
DEALS = Text("different deals so far", "不同牌局的个数")
SHARED_DEALS = Text("Rounds on the same deal count as one", "发牌相同的几轮合算一局")
ROUNDS = Text("{rounds:,} rounds", "共 {rounds:,} 轮")
ONE_ROUND = Text("1 round", "共 1 轮")
MIXED_RULES = Text("{count} sets of rules together", "{count} 种规则合计")
MIXED_SHUFFLES = Text("{count} shuffles together", "{count} 种洗牌法合计")
TOTALS = Text("The totals that hands end on", "双方最后的点数")
FINAL_TOTAL = Text("final total", "最终点数")
SIDES = {"player": Text("player", "玩家"), "dealer": Text("dealer", "庄家")}

# The spread of scores
AHEAD = Text("Will the player be ahead?", "玩家会领先吗？")
CHANCE = Text("chance", "概率")
AFTER_ROUNDS = Text("{rounds:,} rounds", "{rounds:,} 轮后")
AFTER_ONE = Text("1 round", "1 轮后")
LIKELY_SUMS = Text("total score", "总分")
SUMS_MEAN = Text("Total scores are the middle 95%", "总分给出的是中间 95% 的范围")

# The class
REVIEW = Text("Luck or skill?", "靠运气还是靠水平？")
THEIR_SUM = Text("edge: their sum", "玩家优势（三者之和）")
MEAN_SCORE = Text("mean score in a round", "平均每轮得分")

# The strategy chart
STRATEGY_UNDER = Text("{rules}: {name}", "{rules}：{name}")
IN_EQUILIBRIUM = Text("the {side}'s play in the equilibrium", "均衡中{side}的打法")
DEALER_AGAINST = Text("a dealer's {dealer} against {player}", "庄家用{dealer}，玩家用{player}")
HIT_LETTER = Text("H", "抓")
STAND_LETTER = Text("S", "停")
HIT_KEY = Text("H: hit", "抓牌")
STAND_KEY = Text("S: stand", "停牌")
EITHER_KEY = Text("=: either move", "=：抓或停都一样")
MIXED = Text("depends on the cards", "还要看具体是哪些牌")
COIN_KEY = Text("tosses a coin: % of hits", "抛硬币决定：数字是抓牌的百分比")
NOT_BEST = Text("not the best move", "不是最优选择")
COST = Text("cost of the wrong move", "选错的代价")
DARKER = Text("The darker the cell, the more the wrong choice costs", "颜色越深，选错的代价越大")
SOFT_MEANS = Text("Soft: a card in the hand could still count less", "软点数：手里有牌还可以算得更小")
NOTHING_SEEN = Text("The dealer's cards are all face down", "庄家没有明牌")
DEALER_SEES_NOTHING = Text("The dealer chooses with no clue to the player's hand", "庄家做决定时，对玩家的手牌一无所知")
HARD = Text("hard", "硬点数")
SOFT = Text("soft", "软点数")
OWN_TOTAL = Text("{side}'s total", "{side}的点数")
HARD_TOTAL = Text("{side}'s hard total", "{side}的硬点数")
SOFT_TOTAL = Text("soft total", "软点数")
PLAYER_HOLDS = Text("cards the player holds", "玩家手里有几张牌")
PLAYER_SHOWS_TOTAL = Text("lowest total of the player's face-up cards", "玩家明牌的点数（按最小算）")
DEALER_HOLDS = Text("cards the dealer holds", "庄家手里有几张牌")
DEALER_SHOWS = Text("dealer's face-up card", "庄家的明牌")
DEALER_SHOWS_TOTAL = Text("total of the dealer's face-up cards", "庄家明牌的点数")
AND_HOLDS = Text("{shows}, and cards held", "{shows}和手牌张数")
SHOWS_AND_HOLDS = Text("{shown}, {count} held", "{shown}，共 {count} 张")
JOKER = Text("Joker", "王")

# Bad input
NO_FONT = Text(
    "No font on this computer has Chinese, so charts are labelled in English. Install one, such as Noto Sans CJK SC "
    "(on Debian, Ubuntu or Colab: apt install fonts-wqy-microhei), and restart the kernel.",
    "这台电脑上没有中文字体，图表改用英文标注。请安装一种中文字体，如 Noto Sans CJK SC"
    "（Debian、Ubuntu 或 Colab：apt install fonts-wqy-microhei），然后重启内核。",
)
NOT_AXES = Text(
    "ax must be one matplotlib Axes, and {given} is not. Leave it out to get a new figure.",
    "ax 应是 matplotlib 的一个 Axes，而 {given} 不是。不给 ax 就会新建一张图。",
)
NOT_A_TABLE = Text(
    "charts.{chart} draws the table that {maker} makes, and was given {given}.",
    "charts.{chart} 画的是 {maker} 得到的表格，而传入的是 {given}。",
)
WRONG_TABLE = Text(
    "charts.{chart} draws the table that {maker} makes. This one lacks {missing}.",
    "charts.{chart} 画的是 {maker} 得到的表格，而这张表缺少这些列：{missing}。",
)
NO_ROWS = Text(
    "The table has no rows, so charts.{chart} has nothing to draw.", "表格是空的，charts.{chart} 没有可画的内容。"
)
TOO_MANY_ROWS = Text(
    "The table has {count:,} rows, and charts.{chart} has room for {limit}. Choose some, as in table.head(30).",
    "表格有 {count:,} 行，而 charts.{chart} 最多能画 {limit} 行。请选出一部分，如 table.head(30)。",
)
NOT_NUMBERS = Text(
    "The column {column!r} must have a number in every row. Mend or drop the rows that have none.",
    "{column!r} 这一列的每一行都应是数字。请改正或去掉不是数字的行。",
)
NO_BASELINE = Text(
    "The table has no edge_change. Make it with a baseline, as in t21.compare(..., baseline=0).",
    "表格里没有 edge_change。请在生成表格时指定基准，如 t21.compare(..., baseline=0)。",
)
NOT_EXACT = Text(
    'The table given as exact= was simulated. Make it with t21.compare(..., method="exact").',
    '传给 exact= 的表格是模拟得到的。请用 t21.compare(..., method="exact") 生成。',
)
NO_EXACT_ROW = Text(
    "The exact table has no row for {rules} with {strategy}. Make both tables from the same rules and strategies.",
    "精确值的表格里没有规则 {rules}、策略 {strategy} 这一行。两张表请用相同的规则和策略生成。",
)
NOT_A_TRUE_VALUE = Text(
    "exact must be a number or the result of t21.solve(...), not {given}.",
    "exact 应是一个数或 t21.solve(...) 的结果，不能是 {given}。",
)
NOTHING_SWEPT = Text(
    "charts.sweep draws the table that t21.sweep(...) makes. This one has no swept field; try charts.edges.",
    "charts.sweep 画的是 t21.sweep(...) 得到的表格，而这张表里没有变化的规则项。可以试试 charts.edges。",
)
TOO_MANY_FIELDS = Text(
    "A chart can show two swept fields, and this table varies {fields}. "
    "Keep one value of the others, as in table[table[{last!r}] == ...].",
    "一张图最多画两个变化的规则项，而这张表里有 {fields}。请把其余各项固定下来，如 table[table[{last!r}] == ...]。",
)
ONE_STRATEGY_A_MAP = Text(
    "A heat map shows one strategy. Choose it, as in table[table['strategy'] == {first!r}].",
    "一张热力图只能画一种策略。请先选出一种，如 table[table['strategy'] == {first!r}]。",
)
SEVERAL_STUDIES = Text(
    "This table joins several studies, and this chart cannot show how they differ. Draw each of them by itself.",
    "这张表合并了几次研究的结果，而这种图画不出它们的区别。请把它们分开来画。",
)
NO_DEALER_TO_DRAW = Text(
    "side='dealer' draws a dealer's strategy, so give one, such as dealer=t21.stand_at({total}) or "
    "dealer=t21.equilibrium(rules).dealer.",
    "side='dealer' 画的是庄家的策略，请给出一个，如 dealer=t21.stand_at({total}) 或 "
    "dealer=t21.equilibrium(rules).dealer。",
)
NO_CHOICES = Text(
    "These rules never leave the {side} a choice, so there is no strategy to chart.",
    "在这套规则下{side}从来不需要做选择，所以没有策略可画。",
)
