"""What the engine says about bad input. Each error names the cause and the cure."""

from twentyone.texts import Text

NO_SUCH_NAME = Text("twentyone has no {given!r}.{hint}", "twentyone 里没有 {given!r}。{hint}")

# Values
BAD_VALUE = Text(
    "{name} cannot be {given}. It must be {allowed}.{hint}", "{name} 不能是 {given}，应为{allowed}。{hint}"
)
WHOLE = Text("a whole number from {low:,} to {high:,}", " {low:,} 到 {high:,} 之间的整数")
HALVES = Text("a whole number or a half, from {low} to {high}", " {low} 到 {high} 之间的整数或带 0.5 的数")
NUMBER = Text("a number from {low} to {high}", " {low} 到 {high} 之间的数")
TRUE_OR_FALSE = Text("True or False", " True 或 False")
ONE_OF = Text("one of {choices}", " {choices} 之一")
OR_NONE = Text("{allowed}, or None", "{allowed}，或 None")
ACE = Text("{value}, or a pair of them such as (1, 11)", "{value}，或两个这样的数，如 (1, 11)")
FACE = Text("{value}, or three of them such as (11, 12, 13)", "{value}，或三个这样的数，如 (11, 12, 13)")
JOKER_VALUES = Text(
    "a pair such as (1, 13), the lower first, each {value}", "先小后大的两个数，如 (1, 13)，每个都是{value}"
)
DEALER_VALUES = Text(
    "a dict such as {{'K': 13}}, from ranks ('A', '2' … 'K') to values, each {value}",
    "形如 {{'K': 13}} 的字典，键是牌面（'A'、'2'……'K'），值是{value}",
)
PACK = Text(
    "a dict such as {{'10': 0}}, from ranks ('A', '2' … 'K') to counts, each {count}. For jokers, set jokers",
    "形如 {{'10': 0}} 的字典，键是牌面（'A'、'2'……'K'），值是{count}。王的张数请用 jokers 设置",
)
VALUES = Text(
    "a dict such as {{'K': 0, '7': (7, 14)}}, from ranks ('A', '2' … 'K', 'Joker') to one value or several, "
    "each {value}",
    "形如 {{'K': 0, '7': (7, 14)}} 的字典，键是牌面（'A'、'2'……'K'、'Joker'），值是一个或几个{value}",
)
SPECIALS = Text(
    "a list of up to {most} dicts, such as [{{'name': 'five cards', 'cards': 5, 'pays': 2}}]",
    "至多 {most} 个字典组成的列表，如 [{{'name': '五小', 'cards': 5, 'pays': 2}}]",
)
SPECIAL_NAME = Text("a name of 1 to 100 characters, such as 'five cards'", " 1 到 100 个字符的名称，如 '五小'")
RANKS = Text("a list of ranks such as ['J', 'Q', 'K']", "牌面组成的列表，如 ['J', 'Q', 'K']")
NO_SUCH_KEY = Text(
    "{name} has no key {given}.{hint} The keys are {choices}.",
    "{name} 里没有 {given} 这一项。{hint}可用的有：{choices}。",
)
SPECIAL_NEEDS_CONDITION = Text(
    "{name} would fit every hand. Give it at least one of cards, total and ranks.",
    "{name} 没有任何条件。请至少给出 cards、total、ranks 中的一项。",
)
NO_SUCH_SETTING = Text(
    "These rules have no setting {given!r}. Write one entry of a table as in 'pack.10', 'values.K', "
    "'dealer_values.A' or 'specials.{example}.pays'.",
    "这套规则里没有 {given!r}。要指定其中的一小项，请写成 'pack.10'、'values.K'、'dealer_values.A' "
    "或 'specials.{example}.pays'。",
)
SEED = Text("a whole number from 0 up, a NumPy Generator, or None", "不小于 0 的整数、NumPy 的 Generator，或 None")
LEVEL = Text("between 0 and 1, such as 0.95", " 0 和 1 之间的数，如 0.95")

# Rules
NO_SUCH_FIELD = Text(
    "The rules have no field {given!r}.{hint} The fields are {choices}.",
    "规则里没有 {given!r} 这一项。{hint}可用的有：{choices}。",
)
FIELDS_NEED_NAMES = Text(
    "Rules takes its fields by name, as in Rules(jokers=2). For a named game, write preset('joker').",
    "Rules 的每一项都要写出名字，如 Rules(jokers=2)。要用预设规则，请写 preset('joker')。",
)
NO_SUCH_PRESET = Text(
    "There is no preset {given}.{hint} The presets are {choices}.",
    "没有名为 {given} 的预设规则。{hint}可用的有：{choices}。",
)
NOT_RULES = Text(
    "Rules come first, and {given} is not rules. Give a preset's name such as 'joker', or a Rules.",
    "第一个参数应是规则，而 {given} 不是。请给出预设规则的名字（如 'joker'）或一个 Rules。",
)
A_FILE_NAME = Text(
    "{given} looks like a file's name. Read it first with load_rules({given}).",
    "{given} 像是文件名。请先用 load_rules({given}) 读入。",
)
ABOVE_OTHER_FIELD = {
    (name, other): Text(
        f"{{{name}}} is {{value}}, which is more than {{{other}}}, {{limit}}. Lower {{{name}}} or raise {{{other}}}.",
        f"{{{name}}} 是 {{value}}，大于 {{{other}}} 的 {{limit}}。请调小 {{{name}}}，或调大 {{{other}}}。",
    )
    for name, other in [("dealer_shows", "opening_cards"), ("min_stand", "target"), ("opening_cards", "max_cards")]
}
BUST_NEEDS_MAX_CARDS = Text(
    "Without {bust_ends_turn}, a hand could grow for ever. Set {max_cards} too.",
    "关掉 {bust_ends_turn} 后就可以无休止地抓牌。请同时设置 {max_cards}。",
)
EMPTY_PACK = Text("The pack has no cards. Put some back, in {pack}.", "这副牌里一张牌也没有。请在 {pack} 中加回一些。")
ENDLESS_HAND = Text(
    "An endless deck could deal cards that count 0 for ever (see {values} and {joker_scoring}). "
    "Set {max_cards} or {decks}.",
    "牌堆无限时，可以无休止地抓到算 0 点的牌（见 {values} 和 {joker_scoring}）。请设置 {max_cards} 或 {decks}。",
)
DECK_RUNS_OUT = Text(
    "The deck could run out: the player may need {player} cards and the dealer {dealer}, and it has {size}. "
    "Raise {decks}, add to {pack}, set {max_cards}, or lower {target} or {dealer_stops_at}.",
    "牌可能不够用：玩家最多要 {player} 张，庄家最多要 {dealer} 张，而牌堆只有 {size} 张。"
    "请增加 {decks} 或 {pack} 中的张数、设置 {max_cards}，或调小 {target}、{dealer_stops_at}。",
)
RULES_ARE_FINAL = Text(
    "Rules cannot be subclassed. Make a variant with rules.replace(...).",
    "Rules 不能被继承。请用 rules.replace(...) 得到新规则。",
)
RULES_ARE_FROZEN = Text(
    "Rules cannot be changed once made. Make new ones: rules = rules.replace({name}=...).",
    "规则创建后不能修改。请生成新的规则：rules = rules.replace({name}=...)。",
)

# Rules as text and in files
NOT_TOML = Text(
    'This is not valid TOML: {cause}. Write each field as in dealer_stops_at = 17, order = "lockstep", '
    'ace = [1, 11], dealer_hits_soft = true or decks = "none".',
    '这不是有效的 TOML：{cause}。每一项请写成这样：dealer_stops_at = 17、order = "lockstep"、'
    'ace = [1, 11]、dealer_hits_soft = true 或 decks = "none"。',
)
AT_LINE = Text("{cause}, in {line!r}", "{cause}，出错的一行是 {line!r}")
IN_FILE = Text("{path}: {problem}", "{path}：{problem}")
NO_RULES_IN_FILE = Text(
    'The file holds no rules. Write at least one line, such as preset = "joker".',
    '文件里没有任何规则。请至少写一行，如 preset = "joker"。',
)
RULES_TOO_LONG = Text(
    "This is over {limit:,} characters long, so it cannot be rules. Check that it is the right file.",
    "内容超过 {limit:,} 个字符，不可能是规则。请检查是否选错了文件。",
)
NOT_TEXT = Text(
    "This cannot be read as text. Save it as plain text, in UTF-8, or name its encoding, as in encoding='utf-16-le'.",
    "无法按文本读入。请另存为 UTF-8 编码的纯文本，或指明它的编码，如 encoding='utf-16-le'。",
)
NO_SUCH_ENCODING = Text(
    "There is no encoding {given}. Try 'utf-8', 'gbk' for Chinese Windows, or 'cp1252' for Western Windows.",
    "没有 {given} 这种编码。可以用 'utf-8'；中文版 Windows 用 'gbk'，西文版用 'cp1252'。",
)
READ_AS = Text("{path}, read as {encoding}: {words}", "{path}，按 {encoding} 读入：{words}")
NOT_UNICODE = Text(
    "These files are not in Unicode, so their encoding was guessed:\n{lines}\n"
    "If that looks wrong, give encoding='cp1252' (Western), 'gbk' (Chinese) or another, or save the file as UTF-8.",
    "以下文件不是 Unicode 编码，编码是推测的：\n{lines}\n"
    "如果显示为乱码，请指明 encoding='gbk'（中文）、'cp1252'（西文）或其他编码，也可以把文件另存为 UTF-8。",
)
CANNOT_SAVE = Text(
    "Cannot save {path} ({cause}). Check that the disk has room, that you may write there, "
    "and that no other program has the file open.",
    "无法保存 {path}（{cause}）。请检查磁盘是否已满、是否有写入权限，以及文件是否正被其他程序打开。",
)
NO_SUCH_FILE = Text(
    "There is no file {path}.{hint} Check its name and folder.", "找不到文件 {path}。{hint}请检查文件名和所在文件夹。"
)
NO_SUCH_FOLDER = Text(
    "Cannot save {path}: its folder does not exist. Make the folder first.",
    "无法保存 {path}：所在文件夹不存在，请先创建。",
)
NOT_A_RULES_FILE = Text(
    "{path} exists and is not a rules file, so it was left alone. Choose another name, or delete it first.",
    "{path} 已存在，而且不是规则文件，因此没有覆盖它。请换一个文件名，或先删除它。",
)

# Cards and shuffles
NOT_A_CARD = Text(
    "{given} is not a card. Write cards as in 'AH 10S QD Joker', or without suits as in 'A 10 Q'.",
    "{given} 不是一张牌。请写成 'AH 10S QD Joker'，也可以不写花色，如 'A 10 Q'。",
)
NO_JOKERS = Text(
    "These rules have no Joker in the deck. Leave it out, or set jokers=2.",
    "这套规则的牌堆里没有 Joker（王）。请去掉它，或设置 jokers=2。",
)
NOT_IN_PACK = Text(
    "These rules have no {card} in the pack. Use another card, or change pack.",
    "这套规则的牌里没有 {card}。请换一张牌，或修改 pack。",
)
TOO_MANY_OF_CARD = Text(
    "The deck has only {count} of {card}. Use fewer, or more decks.",
    "牌堆里只有 {count} 张 {card}。请少用几张，或增加 decks。",
)
ENDLESS_SHUFFLE = Text(
    "An endless deck is never shuffled. Leave out shuffle=, or set decks to a number.",
    "无限牌堆不需要洗牌。请去掉 shuffle=，或把 decks 设为具体的副数。",
)
NOT_A_SHUFFLE = Text(
    "{given} is not a shuffle. Give a function of (decks, rng), or one such as swap_shuffle(52).",
    "{given} 不是洗牌函数。请给出以 (decks, rng) 为参数的函数，或 swap_shuffle(52) 这样的洗牌法。",
)
SHUFFLE_SHAPE = Text(
    "The shuffle {name} returned {given}. It must end with `return decks`: an array of whole numbers of shape {shape}.",
    "洗牌函数 {name} 返回了 {given}。它应以 `return decks` 结束，返回形状为 {shape} 的整数数组。",
)
SHUFFLE_LOSES_CARDS = Text(
    "The shuffle {name} lost card {card} from a deck, and repeated or invented another. It may only reorder each row. "
    "(To swap parts of a NumPy array, copy one of them first.)",
    "洗牌函数 {name} 弄丢了第 {card} 号牌，又重复或多出了别的牌。它只能改变每一行的顺序。"
    "（交换 NumPy 数组的两部分时，要先复制其中一部分。）",
)
SHUFFLE_REPEATS = Text(
    "The shuffle {name} gives the same {count:,} decks over and over, so more rounds add nothing, and the intervals "
    "are too narrow. Use the rng that it is given.",
    "洗牌函数 {name} 反复给出同样的 {count:,} 副牌，所以多模拟几轮也没有用，置信区间会过窄。请改用传给它的 rng。",
)
SHUFFLE_OWN_RANDOMNESS = Text(
    "The shuffle {name} has randomness of its own, so the seed will not bring these rounds back. "
    "Use the rng that it is given.",
    "洗牌函数 {name} 用了自己的随机数，因此同一个种子无法重现这些牌局。请改用传给它的 rng。",
)
TOO_MANY_TO_DEAL = Text(
    "That is more than {limit:,} cards. Ask for fewer rounds, or for the top cards alone, with depth=.",
    "总张数超过了 {limit:,}。请减少 rounds，或用 depth= 只取最上面的几张。",
)
CARDS_SAY_IT = Text(
    "cards= has a deck for each round already. Leave out rounds= and shuffle=, or give them to deal.",
    "cards= 已经给出了每一轮的牌。请去掉 rounds= 和 shuffle=，或把它们交给 deal。",
)
NOT_ROWS_OF_CARDS = Text(
    "cards must have a row of ranks for each round, as deal gives them, and this is {given}. "
    "For one round, write [[10, 9, 8, 13]].",
    "cards 应像 deal 的结果那样每轮一行，而这里是 {given}。只有一轮时，请写成 [[10, 9, 8, 13]]。",
)
NOT_A_RANK = Text(
    "Row {row} of cards has {given}, at cards[{row}][{depth}]. A rank is a whole number: 1 for an ace, "
    "11, 12 and 13 for J, Q and K, and 14 for a joker.",
    "cards 的第 {row} 行里有 {given}（cards[{row}][{depth}]）。牌面应是整数：A 是 1，J、Q、K 是 11、12、13，王是 14。",
)
ROW_RUNS_OUT = Text(
    "Row {row} of cards runs out: its round needs more than its {depth} cards. Give longer rows.",
    "cards 的第 {row} 行不够用：这一轮需要的牌多于 {depth} 张。请给出更长的行。",
)
ROW_HAS_TOO_MANY = Text(
    "Row {row} of cards deals a {rank} ({card}) at cards[{row}][{depth}], and these rules' deck has only {count} of "
    "those. Change the row, or the rules' pack, jokers or decks.",
    "cards 的第 {row} 行在 cards[{row}][{depth}] 处发出 {rank}（{card}），而这套规则的牌堆里只有 {count} 张这种牌。"
    "请修改这一行，或修改规则的 pack、jokers、decks。",
)

# Playing
ROUND_IS_OVER = Text(
    "The round is over, so there is no move left. See game.result, or start a new Game.",
    "本轮已经结束，不能再行动。请查看 game.result，或新建一个 Game。",
)
MUST_HIT = Text(
    "You cannot stand on {total}: these rules make you hit below {least}.",
    "{total} 点不能停牌：按这套规则，不到 {least} 点必须抓牌。",
)

# Strategies
NOT_A_STRATEGY = Text(
    "{given} is not a strategy. Give a function of the view, by its name and without brackets, "
    "or one such as best or stand_at(17). To compare games, put them in one list.",
    "{given} 不是策略。请给出以 view 为参数的函数（只写函数名，不加括号），或 best、stand_at(17) 这样的策略。"
    "要比较几种玩法，请把它们放在一个列表里。",
)
STAND_AT_NEEDS_TOTAL = Text(
    "stand_at needs the total to stand at: write stand_at(17).", "stand_at 需要给出停牌的点数，如 stand_at(17)。"
)
STRATEGY_ARGUMENTS = Text(
    "The strategy {name} must take one argument, the view: def {name}(view): ...",
    "策略 {name} 必须恰好接收一个参数 view：def {name}(view): ...",
)
BAD_ANSWER = Text(
    "The strategy {name} returned {given} for {hand}. Return True to hit, False to stand, "
    "or the chance of hitting, from 0 to 1.{hint}",
    "策略 {name} 对{hand}返回了 {given}。抓牌请返回 True，停牌请返回 False，也可以返回 0 到 1 之间的抓牌概率。{hint}",
)
FORGOT_RETURN = Text(" Does every path through it end in `return`?", "是不是有的分支漏写了 `return`？")
STRATEGY_FAILED = Text("The strategy {name} raised this for {hand}.", "策略 {name} 在处理{hand}时出了这个错。")
HAND = Text(
    "the hand {cards} (total {total}; dealer_count={count}, dealer_cards={shown})",
    "手牌 {cards}（{total} 点；dealer_count={count}，dealer_cards={shown}）",
)
EMPTY_HAND = Text("with no cards", "为空")
NO_SUCH_ATTRIBUTE = Text(
    "A view has no {given!r}.{hint} It has {choices}.", "view 没有 {given!r} 这个属性。{hint}它有：{choices}。"
)
DEALERS_HAND = Text(
    "the dealer's hand {cards} (total {total}; player_count={count}, player_cards={shown})",
    "庄家手牌 {cards}（{total} 点；player_count={count}，player_cards={shown}）",
)
MEMORY_IS_SLOW = Text(
    "The strategy {name} may have randomness or a memory of its own: {cause}. So the rounds are played one after "
    "another, which is slow, and the seed alone may not fix them. If its answer depends only on the view, give "
    "t21.memoryless({name}). To toss a coin, return the chance of hitting, such as 0.5.",
    "策略 {name} 可能自带随机性或记忆：{cause}。所以只能一轮接一轮地玩，速度较慢，而且仅凭种子未必能重现。"
    "如果它的回答只取决于 view，请改用 t21.memoryless({name})；如果想随机决定，请返回抓牌的概率，如 0.5。",
)
MEMORY_UNSOLVABLE = Text(
    "The strategy {name} may have randomness or a memory of its own, so it has no exact odds: {cause}. If its answer "
    "depends only on the view, give t21.memoryless({name}). To toss a coin, return the chance of hitting, such as 0.5. "
    "Otherwise, use simulate.",
    "策略 {name} 可能自带随机性或记忆，无法精确计算：{cause}。"
    "如果它的回答只取决于 view，请改用 t21.memoryless({name})；"
    "如果想随机决定，请返回抓牌的概率，如 0.5；否则请改用 simulate。",
)
CHANGES = Text("being asked changes {what}", "每次询问都可能改变 {what}")
ITS_STATE = Text("something that it keeps", "它保存的某些内容")
CANNOT_COPY = Text("it uses {what}, which cannot be copied for a check", "它用到了 {what}，而这无法复制下来检查")
DRAWS_NUMBERS = Text("it draws random numbers", "它用到了随机数")
TWO_ANSWERS = Text("it gave two answers to one view", "它对同一个局面给出了不同的回答")
DISTURBED = Text(
    "While the strategy {name} was being checked for a memory, {what} changed. That cannot be copied or put back, so "
    "no figure is given. If its answer depends only on the view, give t21.memoryless({name}). Otherwise keep that "
    "state in a plain variable, or set it back and play in a loop over Game.",
    "检查策略 {name} 是否有记忆时，{what} 被改动了。它既无法复制也无法还原，所以不能给出结果。"
    "如果策略的回答只取决于 view，请改用 t21.memoryless({name})；"
    "否则请把这个状态存进普通变量，或者先把它复原，再用循环逐轮调用 Game。",
)

# A dealer who chooses
DEALER_HAS_NO_CHOICE = Text(
    "With order='lockstep' the dealer takes a card whenever the player does, and so can have no strategy. "
    "Use order='player_first' or 'dealer_first'.",
    "order='lockstep' 时，玩家每抓一张庄家就跟一张，庄家没有选择，也就不能有策略。"
    "请改用 order='player_first' 或 'dealer_first'。",
)
DEALER_MAY_DRAW_MORE = Text(
    "A dealer who chooses may draw until bust, whatever dealer_stops_at says. {conflict}",
    "自己做决定的庄家不受 dealer_stops_at 限制，可以一直抓到爆牌。{conflict}",
)
NO_DEALER = Text(
    "{name} is a strategy for the player alone. Give the dealer stand_at(n), a function of your own, or best; "
    "leave out dealer= for the fixed rule.",
    "{name} 只能用作玩家的策略。庄家可以用 stand_at(n)、你自己写的函数或 best；不写 dealer= 就按固定规则抓牌。",
)
BEST_AGAINST_BEST = Text(
    "best is the best response to the other side, so both sides cannot play by it. "
    "Give the player another strategy, or use equilibrium(rules) to let both play as well as they can.",
    "best 是针对对方策略的最佳应对，不能双方同时使用。"
    "请给玩家换一个策略；想让双方都发挥到最好，请用 equilibrium(rules)。",
)
BEST_AGAINST_NOBODY = Text(
    "dealer=best is the best response to the player's strategy, and here none is known. Use equilibrium(rules).dealer.",
    "dealer=best 是针对玩家策略的最佳应对，但这里并不知道玩家的策略。请改用 equilibrium(rules).dealer。",
)
NEAR_BEST_IS_FOR_FIXED = Text(
    "near_best knows only the fixed dealer, and this one has a strategy. Use best, or a strategy of your own.",
    "near_best 只适用于按固定规则抓牌的庄家，而这位庄家有自己的策略。请改用 best 或你自己的策略。",
)
NOT_THE_PLAYERS_VIEW = Text(
    "This is the dealer's view, and only the player's has a best move by itself. "
    "For the dealer's best response to a strategy, give dealer=best to solve or simulate.",
    "这是庄家看到的局面，只有玩家的局面才能直接求最优选择。"
    "想得到庄家针对某个策略的最佳应对，请在 solve 或 simulate 里写 dealer=best。",
)
NOT_ITS_GAME = Text(
    "This strategy is the .{side} of the equilibrium of {rules}, and plays only that side of that game. "
    "For other rules, call equilibrium with those.",
    "这个策略是 {rules} 的均衡里的 .{side}，只能用于该规则下的这一方。换了规则，请用新规则重新调用 equilibrium。",
)
DUEL_TOO_LARGE = Text(
    "These rules are too large to solve for a dealer who chooses: they have more than {limit:,} {what}. "
    "Lower target, set max_cards, or turn fewer cards face up. simulate works for any two strategies but best.",
    "庄家自己做决定时，这套规则太大，无法求解：{what}超过 {limit:,}。"
    "请降低 target、设置 max_cards，或减少明牌。除 best 以外，任意两个策略都可以用 simulate 模拟。",
)

# Solving
TOO_LARGE = Text(
    "These rules are too large to solve exactly: they have more than {limit:,} {what}. "
    "Use simulate(rules, near_best) instead, or method='auto' in compare and sweep.",
    "这套规则规模太大，无法精确求解：{what}超过 {limit:,} 种。"
    "请改用 simulate(rules, near_best) 来模拟；在 compare 和 sweep 中可以写 method='auto'。",
)
HANDS = Text("hands on one side", "一方可能的手牌")
PAIRS = Text("pairs of a player's hand and a dealer's", "玩家与庄家的手牌组合")
HALF_HANDS = Text("pairs of half hands", "半手牌的组合")
SITUATIONS = Text("pairs of a hand and what the other side shows", "手牌与对方明牌信息的组合")
TOO_MANY_VIEWS = Text(
    "The strategy {name} reads the cards themselves, which makes {count:,} views under these rules; solve asks about "
    "at most {limit:,}. Read view.total and view.soft instead of view.cards, or use simulate.",
    "策略 {name} 读取了具体的牌，在这套规则下共有 {count:,} 种局面，而 solve 最多处理 {limit:,} 种。"
    "请改用 view.total 和 view.soft，或改用 simulate。",
)
NOT_A_VIEW = Text(
    "{given} is not a view. Give game.view, or the view that a strategy is given.",
    "{given} 不是局面（View）。请传入 game.view，或策略函数收到的 view。",
)
IMPOSSIBLE_VIEW = Text(
    "No round under these rules leads to {hand}. Take the view from a Game.",
    "按这套规则，不可能出现{hand}。请从 Game 中取得 view。",
)

# Executors
NOT_AN_EXECUTOR = Text(
    "{given} is not an executor. Give a concurrent.futures.Executor; with Dask, client.get_executor().",
    "{given} 不是执行器。请给出 concurrent.futures.Executor；使用 Dask 时请传入 client.get_executor()。",
)
CANNOT_SEND = Text(
    "The strategy or shuffle cannot be sent to another process ({cause}). "
    "Keep open files, locks and widgets out of it, or leave out executor=.",
    "策略或洗牌函数无法发送到其他进程（{cause}）。请不要在其中使用打开的文件、锁或控件，或去掉 executor=。",
)

NOT_A_LIST = Text(
    "{given} is in curly brackets, which make a dict or a set. Here a list is needed: use square brackets.",
    "{given} 用了花括号，得到的是字典或集合。这里需要列表，请改用方括号。",
)

# Advice on a typed hand
ADVISE_ON_WHAT = Text(
    'advise takes a view alone, as in t21.advise(game.view); or rules and cards, as in t21.advise("classic", "10 6", '
    'dealer_cards="K").',
    'advise 要么只接受一个局面，如 t21.advise(game.view)；要么接受规则和手牌，如 t21.advise("classic", "10 6", '
    'dealer_cards="K")。',
)
TOO_FEW_CARDS = Text(
    "In this game the player starts with {count} cards. Give them all.",
    "这种玩法里玩家起手有 {count} 张牌，请全部写出。",
)
HAND_IS_OVER = Text(
    "{cards} makes {total:g}, so there is no choice: the hand is bust, or as long as the rules allow.",
    "{cards} 共 {total:g} 点，已经爆牌或达到张数上限，不能再抓牌，也就无须选择了。",
)
FACE_UP_CARDS = Text(
    "In this game the dealer shows {count} of its cards, and dealer_cards has {given}. Give only the face-up ones.",
    "这种玩法里庄家有 {count} 张明牌，而 dealer_cards 写了 {given} 张。请写出且只写出明牌。",
)
NEEDS_DEALER_COUNT = Text(
    "In this game the dealer draws first, and you see how many cards it took. Say so, as in dealer_count=3.",
    "这种玩法里庄家先抓牌，玩家能看到庄家有几张牌。请给出张数，如 dealer_count=3。",
)
WRONG_DEALER_COUNT = Text(
    "At that moment the dealer holds {count} cards, not {given}. Leave out dealer_count.",
    "此时庄家有 {count} 张牌，不是 {given} 张。请去掉 dealer_count。",
)
DEALER_CANNOT_HOLD = Text(
    "Beside these cards, the dealer's turn cannot end with {given} in hand. It can with {counts}.",
    "在这些牌已经发出的情况下，庄家不可能在有 {given} 张牌时停下。可能的张数是 {counts}。",
)
