"""The words of `chances`, `goodness_of_fit` and their charts."""

from twentyone.texts import Text, results

FACTS = {
    "outcome": Text("outcome", "胜负"),
    "payoff": Text("score", "得分"),
    "player_total": Text("player's total", "玩家点数"),
    "dealer_total": Text("dealer's total", "庄家点数"),
    "player_bust": results.MEASURES["player_bust"],
    "dealer_bust": results.MEASURES["dealer_bust"],
    "player_count": Text("player's number of cards", "玩家的牌数"),
    "dealer_count": Text("dealer's number of cards", "庄家的牌数"),
    "opening_total": Text("opening total", "起手点数"),
    "dealer_up": Text("dealer's face-up total", "庄家明牌点数"),
    "player_jokers": Text("player's jokers", "玩家有几张王"),
    "player_faces": Text("player's face cards", "玩家有几张花牌"),
    "player_aces": Text("player's aces", "玩家有几张 A"),
    "dealer_jokers": Text("dealer's jokers", "庄家有几张王"),
    "dealer_faces": Text("dealer's face cards", "庄家有几张花牌"),
    "dealer_aces": Text("dealer's aces", "庄家有几张 A"),
}
VALUES: dict[object, Text] = {True: Text("yes", "是"), False: Text("no", "否")}
VALUES |= {outcome: results.MEASURES[outcome] for outcome in ("win", "tie", "loss")}
HEADINGS = FACTS | {
    "chance": Text("chance", "概率"),
    "given_chance": Text("chance of the condition", "条件发生的概率"),
    "count": Text("count", "频数"),
    "expected": Text("expected count", "期望频数"),
}
OBSERVED = {
    "chance": Text("observed share", "频率"),
    "given_chance": Text("share with the condition", "条件出现的频率"),
}
SUMMED = Text("{fact}, summed over {rounds:,} rounds", "{fact}（{rounds:,} 轮之和）")
COUNTED = Text("{fact}: times in {rounds:,} rounds", "{rounds:,} 轮中{fact}的次数")

# Bad questions
NO_SUCH_FACT = Text(
    "There is no fact {given}.{hint} The facts are {choices}.", "没有 {given} 这一项。{hint}可以问的有：{choices}。"
)
NO_FACT = Text("Name a fact to ask about. The facts are {choices}.", "请至少给出要问的一项。可以问的有：{choices}。")
FACT_TWICE = Text(
    "{fact} is named twice. Either ask about it, or put it in given=, once.",
    "{fact} 出现了两次。它要么是所问的一项，要么放在 given= 里作条件，只能写一次。",
)
NO_SUM = Text(
    'sum_of adds up one fact that is a number, or true or false, such as "payoff" or "dealer_bust".',
    'sum_of 只能对一项求和，而且这一项应是数或真假值，如 "payoff" 或 "dealer_bust"。',
)
NO_SUM_GIVEN = Text(
    "sum_of adds up many rounds, and given= is about one round. Leave out one of them.",
    "sum_of 是对许多轮求和，而 given= 是一轮之内的条件，两者不能同时使用。请去掉其中一个。",
)
NO_SUM_OF_A_LOG = Text(
    'sum_of is worked out from rules, and not from a log, as in t21.chances("classic", "payoff", sum_of=100).',
    'sum_of 要根据规则计算，不能用于对局记录。例如：t21.chances("classic", "payoff", sum_of=100)。',
)
ALREADY_PLAYED = Text(
    "A log's rounds have been played, so strategy= and dealer= cannot change them. "
    "Leave those out, or give the rules in place of the log.",
    "记录里的对局已经打完，strategy= 和 dealer= 改变不了它们。请去掉这两个参数，或把记录换成规则。",
)
CANNOT_HAPPEN = Text(
    "{condition} cannot happen in this game. There {fact} takes the values {values}.",
    "这种玩法里不可能出现 {condition}。{fact} 可能的取值是 {values}。",
)
NEVER_HAPPENED = Text(
    "No round here has {condition}. There {fact} has the values {values}.",
    "这些对局里没有出现过 {condition}。{fact} 出现过的取值是 {values}。",
)

# What a log cannot answer
NO_ROUNDS = Text("The log has no rounds yet. Play or read some first.", "记录里还没有对局。请先玩几轮，或读入记录。")
SHEET_LACKS = Text(
    "These rounds do not tell {facts}. For that, their sheet needs the columns {columns}.",
    "这些对局没有记下 {facts}。要回答这个问题，记录表需要有这些列：{columns}。",
)
SOME_ROUNDS_LACK = Text(
    "{count:,} of the {rounds:,} rounds do not tell {facts}, and the others may be no fair sample. Play every hand to "
    "its end and fill in {columns} in full, even for a bust, or read only the sheets that do.",
    "{rounds:,} 轮中有 {count:,} 轮看不出 {facts}，而只用其余各轮可能有偏差。"
    "请把每手牌都抓完，并完整填写 {columns}（爆牌时也写实际的牌或点数），或只读入这样填写的记录表。",
)
NOT_BY_CHANCE = Text(
    "{count:,} of the {rounds:,} rounds do not tell {facts}, because the dealer did not play on once the player was "
    "bust. They are not missing by chance, so the other rounds would give a biased answer. Ask t21.chances with "
    'given="player_bust", which gives the rows for False, or have the dealer finish every hand.',
    "{rounds:,} 轮中有 {count:,} 轮看不出 {facts}，因为玩家爆牌后庄家没有继续抓牌。这些数据不是随机缺失的，"
    '只用其余各轮会得到有偏差的答案。请在 t21.chances 里加上 given="player_bust"，得到玩家没爆牌（False）时的结果；'
    "或者让庄家每一轮都把牌抓完。",
)
POOLED = Text(
    "The log has {count} different values of {column}, and this table pools them. "
    "For one alone, use log[log[{column!r}] == {first!r}].",
    "记录的 {column} 一列有 {count} 种取值，这张表把它们合在了一起。只看一种，请用 log[log[{column!r}] == {first!r}]。",
)

# Tests of fit
FIT = Text("{rules}, {fact}: do our results fit? Rounds: {rounds:,}", "{rules}，{fact}：这 {rounds:,} 轮的拟合优度检验")
P_VALUE = Text(
    "χ² = {chi_square:,.2f}, df = {df}, p {p}. If the game is as the rules say, {share} of samples of this size are "
    "at least this far from the expected counts. That is not the chance that the game is fair.",
    "χ² = {chi_square:,.2f}，自由度 {df}，p {p}。如果牌局确实符合规则，那么在同样大小的样本中，"
    "与期望频数相差这么多或更多的占 {share}。这并不是“牌局公平”的概率。",
)
RARELY = Text("under 0.1%", "0.1% 以下")
FITS = Text(
    "Chance alone could well explain these counts, which does not prove that nothing is wrong.",
    "这样的差别可以用随机波动来解释，但这不能证明牌局没有问题。",
)
FITS_BADLY = Text(
    "It is below 0.05, which is evidence that something differs, but no proof: "
    "a fair game does that up to one time in twenty.",
    "p 值小于 0.05，有理由怀疑牌局与规则不符，但还不能断定：公平的牌局每二十次里也可能有一次如此。",
)
IMPOSSIBLE = Text(
    "p = 0, because this cannot happen in the game that was tested: {fact} {values}. "
    "Look for a slip in the record, or for other cards, rules or play.",
    "p = 0，因为在所检验的玩法里不可能出现这种情况：{fact}为 {values}。请检查记录是否有误，或牌、规则、打法是否不同。",
)
ONE_OF_EACH_DEAL = Text(
    "Some rounds shared a deal, so one of each was chosen at random, with rng={seed}.",
    "有些对局的发牌相同，所以每种发牌只随机取了一轮（rng={seed}）。",
)
BETWEEN_SENTENCES = Text(" ", "")
ONE_FACT = Text(
    'goodness_of_fit tests one fact at a time, such as "dealer_total".',
    'goodness_of_fit 一次只检验一项，如 "dealer_total"。',
)
NOT_OBSERVED = Text(
    "goodness_of_fit takes a round log, or tallies such as {{'win': 12, 'tie': 3, 'loss': 15}}, and not {given}.",
    "goodness_of_fit 需要对局记录，或 {{'win': 12, 'tie': 3, 'loss': 15}} 这样的频数，不能是 {given}。",
)
NOT_COUNTED = Text(
    "This is one column of a log, and not tallies. Give the whole log, which also tells what deals were shared.",
    "这是记录中的一列，不是频数。请传入整份记录，这样还能看出哪些对局的发牌相同。",
)
TALLY_OF = Text("The tally for {value}", "{value} 的频数")
ALL_TALLIES = Text("The sum of the tallies", "频数之和")
NOT_A_VALUE = Text(
    "{given} is no value of {fact}, which takes {allowed}.{hint}", "{given} 不是 {fact} 的取值，它应是{allowed}。{hint}"
)
NUMBERS = Text("numbers", "数")
REAL_TOTAL = Text(
    " Tally a bust hand under its real total, or test player_bust or dealer_bust.",
    "爆牌时请按实际点数计数，或改为检验 player_bust 或 dealer_bust。",
)
NOT_IN_SAMPLE = Text(
    "This sample has no column {fact}. Give all the columns of t21.sample.",
    "这份样本没有 {fact} 一列。请保留 t21.sample 的所有列。",
)
NEEDS_RULES = Text(
    'Tallies and samples do not say which game they are from. Add it, as in rules="face_one".',
    '从频数或样本看不出玩的是哪种规则。请加上规则，如 rules="face_one"。',
)
NEEDS_STRATEGY = Text(
    "Here {fact} depends on how the player plays. Say how, as in strategy=t21.stand_at(17).",
    "这里的 {fact} 与玩家的打法有关。请给出策略，如 strategy=t21.stand_at(17)。",
)
NEEDS_DEALER = Text(
    "These rounds were played against a dealer who chooses, {name}. Give that strategy as dealer=.",
    "这些对局里庄家自己做决定，用的是 {name}。请用 dealer= 给出这个策略。",
)
ONE_AT_A_TIME = Text(
    "The log has {count} different values of {column}. Test one at a time, as in log[log[{column!r}] == {first!r}].",
    "记录的 {column} 一列有 {count} 种取值。请每次只检验一种，如 log[log[{column!r}] == {first!r}]。",
)

# Charts
TITLE = Text("Chances: {asked}", "{asked}的概率分布")
TITLE_GIVEN = Text("Chances: {asked}, given {given}", "{asked}的条件概率（条件：{given}）")
TITLE_OBSERVED = Text("Observed: {asked}", "{asked}的频率分布")
TITLE_OBSERVED_GIVEN = Text("Observed: {asked}, given {given}", "按{given}分组，{asked}的频率")
TREE = Text("Probability tree: {given}, then {asked}", "树状图：先看{given}，再看{asked}")
BOTH = Text("both together", "两者同时发生")
DEALER_IS = Text("Dealer: {name}", "庄家：{name}")
NORMAL = Text("normal curve", "正态曲线")
NORMAL_WITH = Text(
    "normal curve: mean {mean:z,.2f}, standard deviation {sd:,.2f}", "正态曲线：均值 {mean:z,.2f}，标准差 {sd:,.2f}"
)
IN_PERCENT = Text("Figures are percentages", "图中数字是百分数")
IN_BRACKETS = Text("The exact one is in brackets", "括号里是精确值")
OUT_OF = Text("{name} (of {rounds:,.0f})", "{name}（{rounds:,.0f} 轮）")
NO_NORMAL = Text(
    "A normal curve needs one fact that is a number, such as payoff. Leave out normal=True.",
    "只有所问的是一项数值（如 payoff）时，才能画正态曲线。请去掉 normal=True。",
)
NOT_THE_EXACT_TABLE = Text(
    "exact= must answer the same question as the table, but from the rules: t21.chances(rules, {question}).",
    "exact= 应是根据规则算出的同一个问题的答案：t21.chances(rules, {question})。",
)
SEVERAL_TABLES = Text(
    "This table has several rows for the same values. Draw one table of t21.chances at a time, with all its columns.",
    "这张表里同样的取值出现在不止一行。请每次只画 t21.chances 得到的一张表，并保留所有的列。",
)
TOO_MANY = Text(
    "charts.{chart} has room for {limit} rows, and this table would take {count:,}. "
    "Ask about fewer facts, or choose some rows, as in table[table[{fact!r}] == ...].",
    "charts.{chart} 最多能画 {limit} 行，而这张表需要 {count:,} 行。"
    "请少问几项，或选出一部分，如 table[table[{fact!r}] == ...]。",
)
