"""What the studies say about bad input."""

from twentyone.texts import Text

NOTHING_GIVEN = Text("{name} is empty. Give at least one.", "{name} 是空的，请至少给出一项。")
NO_SHUFFLE_WHEN_EXACT = Text(
    "Exact odds suppose a fair shuffle. To study another shuffle, use method='simulate'.",
    "精确计算假定洗牌是公平的。要研究别的洗牌法，请用 method='simulate'。",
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
BAD_POINTS = Text(
    "Not every point of the grid is a valid game ({bad:,} of {size:,} are not), so nothing was run. "
    "Leave out or change the values that cause it.",
    "{size:,} 种取值组合中有 {bad:,} 种不是有效的规则，因此没有开始计算。请去掉或修改引起问题的取值。",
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
