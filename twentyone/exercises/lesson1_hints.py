"""The hints of lesson 1, Should I draw?"""

from twentyone.texts import Text

WHOLE_PACK = Text(
    "That counts a whole pack. The cards in your hand cannot come again.", "这是按整副牌算的。你手里的牌不会再被抓到。"
)
FEWER_LEFT = Text(
    "The cards that bust you are right. But how many cards are left, once yours are out of the pack?",
    "分子对了。再看分母：去掉你手里的牌，还剩多少张？",
)
YOUR_TEN = Text("One of the four 10s is already in your hand.", "四张 10 里，有一张已经在你手上了。")
TARGET_IS_SAFE = Text("Exactly 21 is not bust. Only a total above 21 is.", "正好 21 点不算爆牌，超过 21 点才算。")
FACES_ARE_ONE = Text("Here J, Q and K count 1, so they cannot bust you.", "这里 J、Q、K 都算 1 点，不会让你爆牌。")
FACES_ARE_TEN = Text("When J, Q and K count 10, they bust you too.", "J、Q、K 算 10 点时，它们也会让你爆牌。")
JOKERS_ARE_CARDS = Text(
    "The jokers do not bust you, but they are two more cards that could come.",
    "王不会让你爆牌，但可能抓到的牌多了两张。",
)
JOKERS_ARE_SAFE = Text(
    "A joker counts whatever suits you, from 1 to 13. Need it bust you?",
    "王可以算 1 到 13 中对你最有利的点数。它会让你爆牌吗？",
)
ONLY_A_COUNT = Text(
    "That is how many. For a chance, divide by how many there are in all.", "这是个数，还不是概率。再除以总数。"
)
COUNT_THEM = Text(
    "Which ranks take 15 above 21? "
    "Count the cards of those ranks that you have not seen, and divide by all that you have not seen.",
    "15 点再加哪些牌会超过 21 点？数一数没见过的牌里有几张这样的牌，再除以没见过的牌的总数。",
)
COUNTED = Text(
    "{busting} of the {left} unseen cards bust you: {chance}.",
    "没见过的 {left} 张牌里有 {busting} 张会爆牌，概率是 {chance}。",
)
OTHER_RULES = Text(
    "Faces that count 10 raise the risk to {tens}. Jokers lower it, to {jokers}.",
    "J、Q、K 算 10 点，概率升到 {tens}；加入大小王，概率降到 {jokers}。",
)

SAME_RULES = Text(
    "Use the `rules` that the function is given. They change what a card counts.",
    "请使用参数 `rules`：规则不同，牌的点数也不同。",
)
SAME_HAND = Text(
    "Use the `hand` that the function is given, and not always 10 and 5.",
    "请使用参数 `hand`，不要总是按 10 和 5 来算。",
)
ALWAYS_50 = Text(
    "There are not always 50 unseen cards. Divide by `len(cards)`.", "没见过的牌不一定是 50 张。请除以 `len(cards)`。"
)
CARDS_PILE_UP = Text(
    "`hand.append(card)` keeps the card, so the hand grows and grows. Try each card on a new list: `[*hand, card]`.",
    "`hand.append(card)` 会把牌留在手里，手牌越来越多。每次用一个新列表来试：`[*hand, card]`。",
)
TRY_EACH_CARD = Text(
    "For each card in `unseen(rules, hand)`, ask whether `rules.total([*hand, card]) > 21`. "
    "Count those cards, and after the loop divide by the number of unseen cards.",
    "对 `unseen(rules, hand)` 里的每张牌，判断 `rules.total([*hand, card]) > 21` 是否成立。"
    "数出这样的牌，循环结束后再除以没见过的牌的张数。",
)
LIST_PLUS_ITEM = Text(
    "Only a list can be added to a list. Put the single item in square brackets: `hand + [card]`.",
    "列表只能和列表相加。给单个元素加上方括号：`hand + [card]`。",
)
CARD_IS_TEXT = Text(
    'A card is text, such as `"6"` or `"K"`, and not a number. Add up a hand with `rules.total([*hand, card])`.',
    '牌是字符串，如 `"6"`、`"K"`，不能当作数来算。求点数请用 `rules.total([*hand, card])`。',
)
FIRST_CARD_ONLY = Text(
    "Only the first card is tried. Is `return` inside the loop? Move it left, so that it comes after the loop.",
    "只试了第一张牌。`return` 是不是写在循环里了？减少缩进，把它放到循环之后。",
)
IN_CODE = Text("It counts correctly for other hands and other rules too.", "换了手牌、换了规则，你的函数也都算对了。")

JOINT = Text(
    "You divided by all the trials. Divide only by those in which the dealer held `count` cards.",
    "你除以了全部试验的次数，得到的是 P(AB)。分母应只包括庄家有 `count` 张牌的试验。",
)
REVERSED = Text(
    "That is the question turned round: of the busts, the share in which the dealer held `count` cards. "
    "Divide by the trials with `count` cards.",
    "条件和结果弄反了：这是“已知爆牌，庄家有 `count` 张牌”的频率。分母应是庄家有 `count` 张牌的试验次数。",
)
NO_CONDITION = Text(
    "That is the share of busts in all the trials. First keep only those in which the dealer held `count` cards.",
    "这是全部试验中爆牌的频率，没有用上条件。先挑出庄家有 `count` 张牌的试验。",
)
SAME_COUNT = Text(
    "Use the `count` that the function is given, and not always 2.", "请使用参数 `count`，不要总是按 2 张来算。"
)
KEEP_THEN_COUNT = Text(
    "Keep the trials whose first number equals `count`. Of those, what share ended in a bust?",
    "先挑出第一个数等于 `count` 的试验，再求其中爆牌的比例。",
)
CONDITIONAL = Text(
    "That is a conditional probability: keep the cases that fit what you know, and count among them.",
    "这就是求条件概率的思路：缩小样本空间，再在其中计数。",
)

DEALER_HOLDS_TWO = Text(
    "The dealer's 9 and 8 would both have busted you, and now they cannot come.",
    "庄家的 9 和 8 本来都会让你爆牌，现在它们不会被抓到了。",
)
MORE_THAN_THE_COACH = Text(
    "That is the coach's figure. You know more than it does: which two cards the dealer holds. Count again.",
    "这是教练的数。你比它知道得多：庄家拿的是哪两张。请重新数一数。",
)
FOUR_ARE_OUT = Text(
    "You have now seen four cards. How many are left?",
    "现在你已经见到四张牌了，还剩多少张？",
)
