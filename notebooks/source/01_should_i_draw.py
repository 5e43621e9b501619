# ruff: noqa: B018, I001
from build import tr


# %% [markdown]
# # Lesson 1. Should I draw?
#
# You hold a 10 and a 5. One more card may win the round, or take you past 21, which is called going **bust**. In this
# lesson you find the chance of that by counting, and then see why a coach who watches the dealer gives another number.
#
# Run each cell in order with **Shift + Enter**. In an exercise, put your answer in place of `...` and run the cell: it
# tells you whether you are right. To skip an exercise, run it as it is and come back later.
# --- zh
# # 第 1 课　要不要再抓一张？
#
# 你手里有一张 10 和一张 5。再抓一张，可能赢下这一轮，也可能超过 21 点而爆牌。这节课先用**古典概型**算出爆牌的概率，再
# 看看为什么留意庄家的教练会给出另一个数，由此认识**条件概率**。
#
# 按 **Shift + Enter** 依次运行每个单元格。做练习时，把 `...` 换成你的答案再运行，就能看到对不对。暂时不会做的，原样运
# 行一次就可以先往下学。

# %%
import random

import matplotlib.pyplot as plt
import pandas as pd

import twentyone as t21
from twentyone import charts
from twentyone.exercises import check

t21.set_language(tr("en", "zh"))
rules = t21.preset("face_one")
rules.describe()

# %% [markdown]
# ## Predict, then play
#
# With 10 and 5, how often does the next card bust you: one time in ten, one in three, or one in two? Write your guess
# in the next cell.
# --- zh
# ## 先猜，再玩
#
# 拿着 10 和 5，下一张牌让你爆牌的可能性有多大：十分之一，三分之一，还是一半？把你的猜测写在下一个单元格里。

# %% guess

# %% [markdown]
# Then play five rounds. Click **Start**, **Draw** until you dare not go on, and **End round**. At which total do you
# begin to hesitate?
# --- zh
# 然后玩五轮：点**开始游戏**，再点**玩家抓牌**，不敢再抓时点**本轮结束**。到多少点你开始犹豫？

# %%
t21.play(rules, rng=1)

# %% [markdown]
# ## Count
#
# A pack has 52 cards: four each of A, 2 to 10, J, Q and K. Every card that you have not seen is as likely as any other
# to come next. So
#
# $$\text{chance of going bust} = \frac{\text{unseen cards that bust you}}{\text{all unseen cards}}$$
#
# The dealer's face-down cards are unseen too: for all you know, they could be any of them.
#
# **Exercise 1.1.** You hold 10 and 5. Count on paper, and write the chance as a fraction, such as `3 / 40`. Remember
# that A, J, Q and K count 1 here.
# --- zh
# ## 数一数
#
# 一副牌有 52 张：A、2 到 10、J、Q、K 各四张。每一张你没见过的牌，成为下一张的可能性都相同，这是一个古典概型：
#
# $$P(\text{爆牌}) = \frac{\text{没见过的牌中会让你爆牌的张数}}{\text{没见过的牌的总张数}}$$
#
# 庄家扣着的牌也算“没见过”：对你来说，它们是哪几张都有可能。
#
# **练习 1.1**　你拿着 10 和 5。在纸上数一数，把爆牌的概率写成分数，如 `3 / 40`。注意这里 A、J、Q、K 都算 1 点。

# %%
by_hand = 15 / 50  # blank
check("1.1", by_hand)

# %% [markdown]
# **Exercise 1.2.** You still hold 10 and 5, but one rule changes. Count again for each change by itself.
#
# - `with_tens`: J, Q and K count 10, as in a casino.
# - `with_jokers`: J, Q and K count 1 as before, and two jokers join the pack. A joker counts whatever suits you best,
#   from 1 to 13.
# --- zh
# **练习 1.2**　你仍然拿着 10 和 5，但规则改了一条。分别求下面两种情况下爆牌的概率。
#
# - `with_tens`：J、Q、K 都算 10 点。
# - `with_jokers`：J、Q、K 仍算 1 点，但牌里加入大王和小王。王可以算 1 到 13 中对你最有利的点数。

# %%
with_tens = 27 / 50  # blank
with_jokers = 15 / 52  # blank
check("1.2", with_tens, with_jokers)

# %% [markdown]
# ## Let Python count
#
# Suits do not matter, so a card is only its rank, written as text. `unseen` lists the cards that could come, and
# `rules.total` adds up a hand.
# --- zh
# ## 让 Python 来数
#
# 花色不影响点数，所以一张牌只用牌面表示，写成字符串。`unseen` 列出所有可能抓到的牌，也就是样本空间；`rules.total` 计算
# 一手牌的点数。


# %%
def unseen(rules, hand):
    cards = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"] * 4 + ["Joker"] * rules.jokers
    for card in hand:
        cards.remove(card)
    return cards


hand = ["10", "5"]
print(tr("Unseen cards:", "没见过的牌的张数："), len(unseen(rules, hand)))
longer = [*hand, "K"]  # a new list: the cards of the hand, and a king || 一个新列表：原来的手牌，再加一张 K
print(longer, tr("counts", "的点数是"), rules.total(longer))

# %% [markdown]
# **Exercise 1.3.** Finish `bust_chance`, so that it works for any rules and any hand. Try each unseen card in turn,
# and count those that take the total above 21.
# --- zh
# **练习 1.3**　补全函数 `bust_chance`，使它对任何规则、任何手牌都适用。把没见过的牌逐张试一遍，数出使点数超过 21 的张
# 数。


# %%
def bust_chance(rules, hand):
    cards = unseen(rules, hand)
    busts = 0
    # solution
    for card in cards:
        if rules.total([*hand, card]) > 21:
            busts += 1
    return busts / len(cards)
    # student
    # # Write a loop here that counts the busts. || 在这里写一个循环，数出会爆牌的张数。
    # return ...
    # end


check("1.3", bust_chance)

# %% [markdown]
# The kit has a coach, `t21.advise`, that can count too. We let you draw before the dealer, so that the coach knows
# only your cards. **How fast does the risk grow with your total, and which matters more: the jokers, or what J, Q and
# K count?**
# --- zh
# 工具包里有一位教练 `t21.advise`，它也会数牌。我们让你先于庄家抓牌，这样教练只知道你的手牌。**点数越大，爆牌的概率涨得
# 多快？加入大小王，和改变 J、Q、K 的点数，哪个影响更大？**


# %%
def coach(rules, cards):
    # `cards` go on top of the deck, and you draw two. || 把 cards 放在牌堆顶上，你抓两张。
    game = t21.Game(rules, deck=cards, rng=1)
    game.hit()
    game.hit()
    return t21.advise(game.view)


you_first = rules.replace(order="player_first")
games = {
    tr("J, Q, K count 10", "J、Q、K 算 10 点"): you_first.replace(face=10),
    tr("J, Q, K count 1", "J、Q、K 算 1 点"): you_first,
    tr("J, Q, K count 1, two jokers", "J、Q、K 算 1 点，加大小王"): you_first.replace(jokers=2),
}
risks = pd.DataFrame(index=range(12, 21))  # a 10 and one more card || 一张 10 和另一张牌
for name, game in games.items():
    risks[name] = [100 * coach(game, [10, total - 10]).bust_chance for total in risks.index]

ax = charts.axes(xlabel=tr("Your total", "你的点数"), ylabel=tr("Chance of going bust (%)", "爆牌的概率（%）"))
risks.plot(ax=ax, style=["s-", "o-", "^--"]).legend(fontsize="large")
plt.show()

# %% guard
tens, ones, jokers = (coach(variant, hand).bust_chance for variant in games.values())
assert [f"{tens:.0%}", f"{ones:.0%}", f"{jokers:.1%}"] == ["54%", "30%", "28.8%"]
assert tens - ones > 10 * (ones - jokers) > 0

# %% [markdown] folded
# What J, Q and K count matters far more: they are twelve cards, and the jokers only two.
# --- zh
# J、Q、K 的影响大得多：它们有十二张，王只有两张。

# %% [markdown]
# ## The coach disagrees
#
# In the real game the dealer draws first, face down, until reaching 15. Suppose that the dealer stops at **two
# cards**, and you then draw 10 and 5. Does the coach agree with your answer to 1.1?
# --- zh
# ## 教练有不同意见
#
# 真正玩的时候，是庄家先抓牌，牌面朝下，抓到 15 点或以上才停。假设庄家**只抓了两张**就停了，随后你抓到 10 和 5。教练的
# 答案和你在练习 1.1 中数出来的一样吗？

# %%
advice = coach(rules, "9 8 10 5")  # the coach cannot see the dealer's 9 and 8 || 教练看不到庄家的 9 和 8
advice

# %% [markdown]
# It does not. The coach has not peeked: it knows only that the dealer holds two cards. Can that matter? **Predict:**
# if the dealer held six cards, would your risk be higher than you counted, or lower?
#
# (The table's *edge* is your mean score: +1 for a win, 0 for a tie, −1 for a loss. It is written as a percentage: a
# mean of 0.1 is 10%. To *hit* is to draw, and to *stand* is to stop.)
# --- zh
# 不一样。教练没有偷看，它只知道庄家有两张牌。这也有关系吗？**猜一猜**：如果庄家有六张牌，你爆牌的概率比数出来的
# 大还是小？
#
# （表中的“玩家优势”是你平均每轮的得分：赢得 1 分，平得 0 分，输扣 1 分。它写成百分数，平均 0.1 分就是 10%。）

# %% guess

# %% [markdown]
# ## Simulate
#
# Let us try it 100,000 times. Each trial sets your 10 and 5 aside, deals the dealer's hand from the other cards, and
# turns up the next one. It notes how many cards the dealer took, and whether that next card busts you.
# --- zh
# ## 模拟
#
# 做 10 万次试验，用频率估计概率。每次试验先把你的 10 和 5 放在一边，用其余的牌给庄家发牌，再翻开下一张，记下庄家抓了几
# 张，以及这张牌会不会让你爆牌。

# %%
points = [rules.total(card) for card in unseen(rules, hand)]
shuffler = random.Random(1)  # the seed, 1, gives everyone the same shuffles || 随机种子是 1，大家洗出的牌都一样
trials = []
for _ in range(100_000):
    deck = shuffler.sample(points, 16)  # enough cards for any trial || 16 张牌一定够用
    dealer = []
    while sum(dealer) < 15:
        dealer.append(deck.pop())
    trials.append((len(dealer), 15 + deck.pop() > 21))

for taken, bust in trials[:3]:  # a trial is a pair, and this gives each half a name || 每次试验是一对值，这里分别起名
    print(tr("The dealer took", "庄家的张数："), taken, tr("cards. Bust:", "你爆牌了吗："), bust)
print(tr("Share of busts:", "爆牌的频率："), sum(bust for taken, bust in trials) / len(trials))

# %% [markdown]
# Over all the trials, counting was right. But you know that you are in one of the trials where the dealer
# took two cards. A chance among only the cases that fit what you know is a **conditional probability**.
#
# **Exercise 1.4.** Finish `bust_given`. Of the trials in which the dealer took `count` cards, what share busted you?
# Each trial is a pair, such as `(4, True)`: how many cards the dealer took, and whether you went bust.
# Fill in the three `...`.
# --- zh
# 从全部试验来看，数牌的结果没错。可是你已经知道庄家只抓了两张，应该只看这样的试验。在事件 $A$ 发生的条件
# 下，事件 $B$ 发生的概率叫作**条件概率**，它可以用频率来估计：
#
# $$P(B \mid A) \approx \frac{n(AB)}{n(A)}$$
#
# **练习 1.4**　补全 `bust_given`：在庄家抓了 `count` 张牌的试验中，爆牌的占多大比例？每次试验记成 `(4, True)` 的形
# 式：前面是庄家抓的张数，后面是你有没有爆牌。请填好三处 `...`。


# %%
def bust_given(trials, count):
    kept = 0
    busts = 0
    for taken, bust in trials:
        # Did the dealer take `count` cards? Test with ==. || 庄家抓的是 count 张吗？用 == 判断。
        if taken == count:  # blank
            kept += 1
            # And did you go bust? || 这次你爆牌了吗？
            if bust:  # blank
                busts += 1
    return busts / kept  # blank


if check("1.4", bust_given):
    print(tr("The dealer took 2 cards:", "庄家抓了 2 张："), round(bust_given(trials, 2), 3))
    print(tr("The dealer took 6 cards:", "庄家抓了 6 张："), round(bust_given(trials, 6), 3))

# %% [markdown]
# A simulation comes close; the coach is exact. **How does your risk depend on the number of cards that the dealer
# holds?**
# --- zh
# 模拟只能得到近似值，教练算的是精确值。**你爆牌的概率，随庄家的张数怎样变化？**

# %%
dealer_hands = {2: "9 8", 3: "7 6 4", 4: "4 3 2 8", 5: "A 2 3 4 6", 6: "A 2 J 3 4 6", 7: "A 2 J 3 Q 4 6"}
by_count = [100 * coach(rules, cards + " 10 5").bust_chance for cards in dealer_hands.values()]

ax = charts.axes(
    xlabel=tr("The dealer's cards", "庄家的张数"), ylabel=tr("Chance of going bust (%)", "爆牌的概率（%）")
)
ax.plot(list(dealer_hands), by_count, "o-")
plt.show()

# %% [markdown]
# ## Explain
#
# To reach 15 in two cards, the dealer must hold big ones, and big cards are the ones that bust you.
#
# **Exercise 1.5.** Suppose that you did peek, and saw the dealer's 9 and 8. You hold 10 and 5. What is your chance of
# going bust now?
# --- zh
# ## 解释
#
# 两张牌就到 15 点，说明庄家拿的是大牌，而让你爆牌的正是大牌。
#
# **练习 1.5**　假如你真的看到了庄家的牌是 9 和 8，自己拿着 10 和 5。这时爆牌的概率是多少？

# %%
after_peeking = 13 / 48  # blank
check("1.5", after_peeking)

# %% [markdown] folded
# A dealer who stops at two cards holds two of your bust cards, as here, or just one, as with 10 and 6, which leaves a
# risk of 29.2%. The coach weighs all such hands, and its 27.7% lies between the two answers. A dealer who needed six
# cards took mostly small ones, and left the big ones for you: 32.1%.
# --- zh
# 两张就停的庄家，要么像这样拿走了两张会让你爆牌的牌，要么只拿走一张（比如 10 和 6），后一种情况下你爆牌的概率是
# 29.2%。教练按**全概率公式**对所有情况加权平均，所以 27.7% 介于两者之间。抓了六张的庄家拿的多是小牌，大牌留给了你，概
# 率就升到 32.1%。

# %% [markdown]
# The cards in the deck did not change when you counted the dealer's. **A probability depends on what you know.**
#
# **To discuss.** Look at the coach's table again. Drawing may bust you and standing cannot, so why does it tell you to
# draw? And would the coach's figure change if the dealer's hidden cards were 10 and 6?
# --- zh
# 数一数庄家有几张牌，并没有改变牌堆。**已知的条件不同，概率就不同。**
#
# **讨论**：再看一眼教练的表。抓牌可能爆牌，停牌不会，为什么它仍然建议抓牌？如果庄家扣着的是 10 和 6，教练给出的概率
# 会变吗？

# %% [markdown] solved
# **Answer.** The dealer never stops below 15, and cannot be bust with two cards. So standing on 15 never wins here,
# while drawing wins 47.6% of the time. The risk of going bust is only one side of the choice. The coach's figure stays
# the same for 10 and 6, because what it knows is the same: two cards.
# --- zh
# **参考答案**：庄家不到 15 点不会停，两张牌又不可能爆，所以这时停在 15 点根本赢不了，而抓牌的胜率是 47.6%。做决定不能
# 只看爆牌的概率。庄家换成 10 和 6，教练的数不会变，因为它知道的仍然只是“两张牌”。

# %% guard
assert [f"{advice.bust_chance:.1%}", f"{by_count[4]:.1f}%"] == ["27.7%", "32.1%"]
assert [f"{after_peeking:.1%}", f"{14 / 48:.1%}", f"{advice.hit.win:.1%}"] == ["27.1%", "29.2%", "47.6%"]
assert coach(rules, "10 6 10 5").bust_chance == advice.bust_chance
assert advice.should_hit and advice.stand.win == 0
assert abs(sum(bust for _, bust in trials) / len(trials) - by_hand) < 0.003
assert bust_given(trials, 2) < by_hand - 0.015 and bust_given(trials, 6) > by_hand + 0.015
