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

# What cards count
TARGET = Text(
    "Get as close to {target} as you can. A total above {target} is bust.",
    "点数越接近 {target} 越好，超过 {target} 点就是爆牌。",
)
VALUES = Text(
    "An ace counts {ace}, and 2 to 10 count their pips. {faces}", "A 算 {ace} 点，2 到 10 按牌面计点。{faces}"
)
EITHER = Text("{low} or {high} (whichever is better)", "{low} 点或 {high}")
FACES_ALIKE = Text("J, Q and K each count {value}.", "J、Q、K 都算 {value} 点。")
FACES_APART = Text("J counts {jack}, Q {queen} and K {king}.", "J 算 {jack} 点，Q 算 {queen} 点，K 算 {king} 点。")
JOKERS_EACH = Text(
    "Jokers in a pack: {jokers}. Each counts whatever is best from {low} to {high}.",
    "每副牌有 {jokers} 张王，每张王可算 {low} 到 {high} 点，自动取最有利的点数。",
)
JOKERS_ONCE = Text(
    "Jokers in a pack: {jokers}. All of a hand's jokers together count whatever is best from {low} to {high}, or 0.",
    "每副牌有 {jokers} 张王。一手牌里的王合起来只算一张，可算 {low} 到 {high} 点或 0 点，自动取最有利的点数。",
)
DEALER_VALUES = Text("In the dealer's hand, {values}.", "在庄家手里，{values}。")
COUNTS = Text("{rank} counts {value}", "{rank} 算 {value} 点")

# Play
NO_OPENING = Text("Both sides start with no cards.", "开局时双方都没有牌。")
OPENING = Text("Cards dealt to each side at the start: {count}.", "开局时双方各发 {count} 张牌。")
SHOWS = Text("Of the dealer's cards, {count} can be seen.", "庄家有 {count} 张明牌。")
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
NATURAL_PAYS = Text("A win with a natural scores +{pays:g}.", "用天牌获胜得 {pays:g} 分。")

# Why a round ended as it did. The blanks are the two totals.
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
