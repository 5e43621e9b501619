"""The rules in plain sentences, and the reasons why a round is won or lost."""

from twentyone.texts import Text

# The deck
ONE_PACK = Text(
    "Each round is dealt from one freshly shuffled pack of {size} cards.", "每轮用一副重新洗好的牌，共 {size} 张。"
)
PACKS = Text(
    "Each round is dealt from {decks} packs of {size} cards, freshly shuffled together.",
    "每轮把 {decks} 副牌（每副 {size} 张）重新洗在一起。",
)
ENDLESS = Text(
    "The deck is endless: every card is drawn with the odds of a full pack of {size}.",
    "牌堆是无限的：每张牌都像是从一整副 {size} 张牌中抽出的。",
)
PACK_LACKS = Text("The pack has no {ranks}.", "每副牌里没有 {ranks}。")
PACK_HAS = Text("The pack has {counts}.", "每副牌里有 {counts}。")
SO_MANY = Text("{count} of rank {rank}", "{count} 张 {rank}")

# What cards count
TARGET = Text(
    "Get as close to {target} as you can. A total above {target} is bust.",
    "点数越接近 {target} 越好，超过 {target} 点就是爆牌。",
)
VALUES = Text("Card values: {values}.", "点数：{values}。")
BETWEEN_VALUES = Text("; ", "；")
EACH_COUNTS = Text("{rank} each count {value}", "{rank} 都算 {value} 点")
PIPS = Text("number cards count their pips", "数字牌按牌面计点")
OTHER_PIPS = Text("other number cards count their pips", "其余数字牌按牌面计点")
EITHER = Text("{low} or {high} (whichever is best)", "{low} 或 {high}")
BEST_FROM = Text("whatever is best from {low} to {high}", "{low} 到 {high} 点")
POINTS = Text("{value}", "{value} 点")
JOKERS_EACH = Text(
    "Jokers in a pack: {jokers}. Each counts {value}.",
    "每副牌有 {jokers} 张王，每张王可算 {value}，自动取最有利的点数。",
)
JOKERS_ONCE = Text(
    "Jokers in a pack: {jokers}. All of a hand's jokers together count {value}, or 0.",
    "每副牌有 {jokers} 张王。一手牌里的王合起来只算一张，可算 {value}或 0 点，自动取最有利的点数。",
)
DEALER_VALUES = Text("In the dealer's hand, {values}.", "在庄家手里，{values}。")
COUNTS = Text("{rank} counts {value}", "{rank} 算 {value} 点")

# Play
NO_OPENING = Text("Both sides start with no cards.", "开局时双方都没有牌。")
OPENING = Text("Cards dealt to each side at the start: {count}.", "开局时双方各发 {count} 张牌。")
SHOWS = Text("Of the dealer's cards, {count} can be seen.", "庄家有 {count} 张明牌。")
YOU_HIDE = Text(
    "Your cards lie face up, but for the first {count}. Only a dealer who chooses looks at them.",
    "你的前 {count} 张牌是暗牌，其余是明牌。只有自己做决定的庄家才会看它们。",
)
YOU_HIDE_NONE = Text(
    "All your cards lie face up. Only a dealer who chooses looks at them.",
    "你的牌全是明牌。只有自己做决定的庄家才会看它们。",
)
SHOWS_NONE = Text("You see none of the dealer's cards.", "你看不到庄家的牌。")
SHOWS_COUNT = Text(
    "You see how many cards the dealer holds, but not which.", "你能看到庄家有几张牌，但看不到是什么牌。"
)
ORDER = {
    "dealer_first": Text("The dealer draws first, face down; then you draw.", "庄家先抓牌，牌面朝下；然后轮到你。"),
    "player_first": Text(
        "You draw first; then the dealer draws, even if you are bust.",
        "你先抓牌，然后庄家抓牌；即使你已爆牌，庄家也照样抓。",
    ),
    "lockstep": Text(
        "Each time you draw, the dealer takes a card too, and at no other time.",
        "你每抓一张牌，庄家也跟着抓一张；除此之外庄家不抓牌。",
    ),
}
DEALER_STOPS = Text("The dealer stops at {total} or more.", "庄家达到 {total} 点就停牌。")
HITS_SOFT = Text(
    "On a soft {total} (an ace or a joker counted high), the dealer draws again.",
    "但如果是软 {total} 点（A 或王按较大的点数算），庄家还要再抓。",
)
MIN_STAND = Text("Below {total} you must draw.", "不到 {total} 点时你必须抓牌。")
MAX_CARDS = Text("The most cards that a hand may hold: {count}.", "每手牌最多 {count} 张。")
BUST_GOES_ON = Text("You may go on drawing when bust.", "爆牌后你仍然可以继续抓牌。")

# Special hands
SPECIALS_WIN = Text(
    "A special hand beats any other hand. Of two special hands, the one listed first wins.",
    "特殊牌型胜过一切普通的牌。双方都是特殊牌型时，排在前面的获胜。",
)
SPECIAL = {
    "both": Text(
        "“{name}”: {conditions}. Yours scores +{pays:g}, and the dealer's costs you {costs:g}.",
        "“{name}”：{conditions}。你用它获胜得 {pays:g} 分，输给它扣 {costs:g} 分。",
    ),
    "player": Text(
        "“{name}”, for you alone: {conditions}. It scores +{pays:g}.",
        "“{name}”（只对你有效）：{conditions}。用它获胜得 {pays:g} 分。",
    ),
    "dealer": Text(
        "“{name}”, for the dealer alone: {conditions}. It costs you {costs:g}.",
        "“{name}”（只对庄家有效）：{conditions}。输给它扣 {costs:g} 分。",
    ),
}
OF_CARDS = Text("{count} cards", "正好 {count} 张牌")
OF_ONE_CARD = Text("one card", "只有一张牌")
OF_RANKS = Text("nothing but {ranks}", "全是 {ranks}")
OF_TOTAL = Text("a total of {total}", "合计 {total} 点")
NOT_BUST = Text("not bust", "没有爆牌")
BETWEEN_CONDITIONS = Text("; ", "，")
BUST_COSTS_ONE = Text(
    "If you are simply bust, the dealer's special hand costs only 1.",
    "如果你已爆牌且不是特殊牌型，只扣 1 分。",
)
SAME_SPECIALS = Text(
    "If both have the same special hand, {result}. If neither has one, the rules below decide.",
    "双方是同一种特殊牌型时，{result}。都不是特殊牌型时，按下面的规则判定。",
)

# Who wins
CHARLIE = Text(
    "If you hold {count} cards and are not bust, you stop and win, whatever the dealer has.",
    "“五小龙”规则：你拿满 {count} 张牌还没爆牌，就停牌并直接获胜，不论庄家是什么牌。",
)
HIGHER_WINS = Text(
    "If one side is bust, the other wins. If neither is, the higher total wins.",
    "一方爆牌，另一方获胜；都没爆牌，点数大的获胜。",
)
BOTH_BUST = Text("If both are bust, {result}.", "双方都爆牌时，{result}。")
EQUAL_TOTALS = Text("On equal totals, {result}.", "点数相同时，{result}。")
RESULT = {
    "tie": Text("it is a tie", "算平局"),
    "dealer": Text("the dealer wins", "庄家获胜"),
    "player": Text("you win", "你获胜"),
    "closest": Text("the lower total wins", "点数小的获胜"),
}
TARGET_TIES_BUST = Text(
    "Exactly {target} against a bust hand is only a tie.", "一方正好 {target} 点而另一方爆牌时，只算平局。"
)
NATURALS = {
    "player": Text(
        "Your natural (two cards that make {target}) wins outright, unless the dealer has one too.",
        "你拿到“天牌”（两张牌正好 {target} 点）就直接获胜，除非庄家也是天牌。",
    ),
    "both": Text(
        "A natural (two cards that make {target}) wins outright for either side, unless both have one.",
        "任何一方拿到“天牌”（两张牌正好 {target} 点）就直接获胜，除非双方都是天牌。",
    ),
}
SCORE = Text("A win scores +1, a tie 0 and a loss −1.", "赢一轮得 1 分，平局得 0 分，输一轮扣 1 分。")
NO_PEEK = Text(
    "The dealer does not first look for a natural, so you may be drawing against one.",
    "庄家不会先看暗牌是不是天牌，所以你抓牌时，庄家可能已经拿着天牌。",
)
NATURAL_PAYS = Text("A win with a natural scores +{pays:g}.", "用天牌获胜得 {pays:g} 分。")

# Why a round ended as it did. The blanks are the two totals, and the names of the two special hands.
PLAYER_SPECIAL = Text("You have a special hand: “{ours}”.", "你拿到特殊牌型“{ours}”。")
DEALER_SPECIAL = Text("The dealer has a special hand: “{theirs}”.", "庄家拿到特殊牌型“{theirs}”。")
PLAYER_BETTER_SPECIAL = Text("Your “{ours}” beats the dealer's “{theirs}”.", "你的“{ours}”胜过庄家的“{theirs}”。")
DEALER_BETTER_SPECIAL = Text("The dealer's “{theirs}” beats your “{ours}”.", "庄家的“{theirs}”胜过你的“{ours}”。")
SAME_SPECIAL = {
    "tie": Text("Both have “{ours}”.", "双方都是“{ours}”。"),
    "dealer": Text("Both have “{ours}”, which goes to the dealer.", "双方都是“{ours}”，按规则算庄家赢。"),
    "player": Text("Both have “{ours}”, which goes to you.", "双方都是“{ours}”，按规则算你赢。"),
}
EQUALLY_BUST = {
    "tie": Text("Both are bust, with {player} each.", "双方都爆牌，而且都是 {player} 点。"),
    "dealer": Text(
        "Both are bust, with {player} each, which goes to the dealer.",
        "双方都爆牌，而且都是 {player} 点，按规则算庄家赢。",
    ),
    "player": Text(
        "Both are bust, with {player} each, which goes to you.", "双方都爆牌，而且都是 {player} 点，按规则算你赢。"
    ),
}
PLAYER_CHARLIE = Text(
    "You hold enough cards to win outright, and are not bust.", "你拿满了规定的张数还没爆牌，按“五小龙”规则获胜。"
)
PLAYER_NATURAL = Text("You have a natural: {player} in two cards.", "你拿到天牌：两张牌正好 {player} 点。")
DEALER_NATURAL = Text("The dealer has a natural: {dealer} in two cards.", "庄家拿到天牌：两张牌正好 {dealer} 点。")
BOTH_ARE_BUST = {
    "tie": Text("Both are bust, which is a tie.", "双方都爆牌，算平局。"),
    "dealer": Text("Both are bust, which goes to the dealer.", "双方都爆牌，按规则算庄家赢。"),
    "player": Text("Both are bust, which goes to you.", "双方都爆牌，按规则算你赢。"),
}
PLAYER_CLOSER = Text(
    "Both are bust, and your {player} is closer than the dealer's {dealer}.",
    "双方都爆牌，你的 {player} 点比庄家的 {dealer} 点超出得少。",
)
DEALER_CLOSER = Text(
    "Both are bust, and the dealer's {dealer} is closer than your {player}.",
    "双方都爆牌，庄家的 {dealer} 点比你的 {player} 点超出得少。",
)
TARGET_AGAINST_BUST = Text(
    "Exactly the target against a bust hand is a tie.", "一方正好达到目标点数，另一方爆牌，算平局。"
)
PLAYER_BUST = Text("You are bust with {player}.", "你 {player} 点，爆牌了。")
DEALER_BUST = Text("The dealer is bust with {dealer}.", "庄家 {dealer} 点，爆牌了。")
PLAYER_HIGHER = Text("Your {player} beats the dealer's {dealer}.", "你的 {player} 点大于庄家的 {dealer} 点。")
DEALER_HIGHER = Text("The dealer's {dealer} beats your {player}.", "庄家的 {dealer} 点大于你的 {player} 点。")
TOTALS_ARE_EQUAL = {
    "tie": Text("Both have {player}.", "双方都是 {player} 点。"),
    "dealer": Text("Both have {player}, which goes to the dealer.", "双方都是 {player} 点，按规则算庄家赢。"),
    "player": Text("Both have {player}, which goes to you.", "双方都是 {player} 点，按规则算你赢。"),
}
