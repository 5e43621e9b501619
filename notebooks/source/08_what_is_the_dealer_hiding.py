# ruff: noqa: I001
from build import tr


# %% [markdown]
# # Lesson 8. What is the dealer hiding?
#
# The dealer's cards lie face down, but you can count them. What does their number give away? In this lesson you meet
# **conditional probability**, draw a **tree diagram**, and then reason backwards with **Bayes' rule**.
#
# Run each cell in order with **Shift + Enter**. In an exercise, put your answer in place of `...` and run the cell: it
# tells you whether you are right. To skip an exercise, run it as it is and come back later. After a restart, choose
# **Run ▸ Run All Cells**.
# --- zh
# # 第 8 课　庄家藏着什么牌？
#
# 庄家的牌都扣着，但你数得出有几张。张数会泄露什么？这节课从**条件概率**出发，画出**树状图**，得到**全概率公式**，
# 再用**贝叶斯公式**由结果反推原因。
#
# 按 **Shift + Enter** 依次运行每个单元格。做练习时，把 `...` 换成你的答案再运行，就能看到对不对。暂时不会做的，原样运
# 行一次就可以先往下学。重启之后，请选**运行 ▸ 运行所有单元格**。

# %%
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
# The more cards the dealer takes, the more often the dealer goes bust. Now a friend peeks, and tells you: "The dealer
# is bust." **How many cards is the dealer most likely to hold: 2 or 3, 4 or 5, or 6 or more?** Write your guess in the
# next cell.
# --- zh
# ## 先猜，再玩
#
# 庄家抓的牌越多，就越容易爆牌。现在有同学偷看了一眼，告诉你：“庄家爆牌了。”**庄家手里最可能有几张牌：2～3 张，
# 4～5 张，还是 6 张及以上？** 把你的猜测写在下一个单元格里。

# %% guess

# %% [markdown]
# Play five rounds with **Start**, **Draw** and **End round**. Before you end each one, count the dealer's cards, and
# guess the total that they hide.
# --- zh
# 用**开始游戏**、**玩家抓牌**和**本轮结束**玩五轮。每轮结束之前，先数一数庄家有几张牌，猜猜它们一共是多少点。

# %%
t21.play(rules, rng=8)

# %% [markdown]
# ## Conditional probability
#
# Here is how 10,000 of the dealer's hands turn out, on average:
#
# | the dealer's cards | bust | not bust | all |
# | --- | --: | --: | --: |
# | 2 or 3 | 203 | 3884 | 4087 |
# | 4 or 5 | 573 | 4057 | 4630 |
# | 6 or more | 218 | 1065 | 1283 |
# | all | 994 | 9006 | 10000 |
#
# If you know nothing, the chance of a bust is 994 / 10000, or 9.9%. Once you have counted the cards, only one row is
# still possible. The chance of an event $B$ **given** an event $A$ is written $P(B \mid A)$.
# --- zh
# ## 条件概率
#
# 平均来说，庄家的 10000 手牌是这样分布的：
#
# | 庄家的牌数 | 爆牌 | 没爆牌 | 合计 |
# | --- | --: | --: | --: |
# | 2～3 张 | 203 | 3884 | 4087 |
# | 4～5 张 | 573 | 4057 | 4630 |
# | 6 张及以上 | 218 | 1065 | 1283 |
# | 合计 | 994 | 9006 | 10000 |
#
# 什么都不知道时，爆牌的概率是 994 / 10000，约 9.9%。数过张数之后，样本空间就缩小到表中的一行。在事件 $A$ 发生的条件
# 下，事件 $B$ 发生的概率叫做**条件概率**，记作 $P(B \mid A)$。

# %% [markdown]
# $$P(B \mid A) = \frac{P(A \text{ and } B)}{P(A)} = \frac{\text{hands with both}}{\text{hands with } A}$$
#
# **Exercise 8.1.** You count 6 or more cards. From the table, what is the chance that the dealer is bust? Write a
# fraction, such as `3 / 40`.
# --- zh
# $$P(B \mid A) = \frac{P(AB)}{P(A)} = \frac{n(AB)}{n(A)}$$
#
# **练习 8.1**　已知庄家的牌有 6 张及以上，根据上表，庄家爆牌的概率是多少？请写成分数，如 `3 / 40`。

# %%
bust_given_many = 218 / 1283  # blank
check("8.1", bust_given_many)

# %% [markdown]
# The kit can work out such chances exactly. If the number of cards and going bust were **independent**, counting would
# tell you nothing, and every bar would be 9.9% high. **Are they independent? And why is one bar missing?**
# --- zh
# 工具包可以精确算出这样的条件概率。如果牌数与爆牌**相互独立**，数张数就毫无用处，每根柱子都应该是 9.9%。
# **它们独立吗？为什么有一根柱子不见了？**

# %%
by_count = t21.chances(rules, "dealer_bust", given="dealer_count")
charts.chances(by_count[by_count["dealer_count"] <= 8])
plt.show()

# %% [markdown] folded
# They are not: the chance rises with every card. Two cards make at most 20, so they are never bust. Yet even six cards
# are bust only 16.2% of the time. A dealer needs that many only when the first five are small.
# --- zh
# 不独立：每多一张牌，爆牌的概率就高一些。两张牌最多 20 点，不可能爆牌。不过即使有六张牌，爆牌的概率也只有 16.2%：
# 前五张都很小，庄家才会抓到第六张。

# %% [markdown]
# ## A tree
#
# Turn the definition round, and you have the **multiplication rule**: first $A$ must happen, and then $B$.
#
# $$P(A \text{ and } B) = P(A) \times P(B \mid A)$$
#
# **Exercise 8.2.** The dealer holds 4 or 5 cards with a chance of 0.463. Given that, the chance of a bust is 0.124.
# What is the chance that the dealer holds 4 or 5 cards and is **not** bust? In Python, × is `*`.
# --- zh
# ## 树状图
#
# 把定义变形，就得到**概率的乘法公式**：先要 $A$ 发生，再在此条件下 $B$ 发生。
#
# $$P(AB) = P(A)\,P(B \mid A)$$
#
# **练习 8.2**　庄家有 4～5 张牌的概率是 0.463；在这个条件下，爆牌的概率是 0.124。求庄家有 4～5 张牌并且**没有**爆牌的
# 概率。Python 里乘号写作 `*`。

# %%
middle_and_safe = 0.463 * (1 - 0.124)  # blank
check("8.2", middle_and_safe)

# %% [markdown]
# A tree diagram does that for every path. **Find your answer in it. Which paths end in a bust?**
# --- zh
# 树状图把每条路径都这样算一遍。**在图中找到你的答案。哪几条路径的终点是爆牌？**

# %% hidden
# ▶ Run this cell to draw the tree. || ▶ 运行这个单元格，画出树状图。
exact = t21.chances(rules, ["dealer_count", "dealer_bust"])
exact["dealer_count"] = pd.cut(exact["dealer_count"], [0, 3, 5, 52], labels=["2–3", "4–5", "6+"]).astype(str)
paths = exact.groupby(["dealer_count", "dealer_bust"], as_index=False)["chance"].sum()
paths["given_chance"] = paths.groupby("dealer_count")["chance"].transform("sum")
paths["chance"] /= paths["given_chance"]
charts.tree(paths)
plt.show()

# %% [markdown]
# The cases $A_1, A_2, A_3$ do not overlap, and one of them must happen. So multiply along each path that ends in $B$,
# and add the paths up. That is the **law of total probability**:
#
# $$P(B) = P(A_1)P(B \mid A_1) + \dots + P(A_n)P(B \mid A_n)$$
#
# **Exercise 8.3.** Finish `total_chance`. Case number `i` has the chance `priors[i]`, and in that case $B$ has the
# chance `likelihoods[i]`.
# --- zh
# 三种情形 $A_1, A_2, A_3$ 两两互斥，并且必有一个发生。所以，沿着每条通向 $B$ 的路径把概率相乘，再把这些积相加，
# 就是**全概率公式**：
#
# $$P(B) = \sum_{i=1}^{n} P(A_i)\,P(B \mid A_i)$$
#
# **练习 8.3**　补全 `total_chance`。第 `i` 种情形的概率是 `priors[i]`，在这种情形下 $B$ 的概率是 `likelihoods[i]`。


# %%
def total_chance(priors, likelihoods):
    total = 0
    for i in range(len(priors)):
        total = total + priors[i] * likelihoods[i]  # blank
    return total


cards = [0.4087, 0.4630, 0.1283]  # 2 or 3, 4 or 5, 6 or more || 2～3 张，4～5 张，6 张及以上
busts = [0.0496, 0.1237, 0.1697]  # the chance of a bust, given each || 各情形下爆牌的概率
if check("8.3", total_chance):
    print(tr("The chance of a bust:", "爆牌的概率："), round(total_chance(cards, busts), 3))

# %% [markdown]
# ## Backwards: Bayes' rule
#
# Now your friend says "bust". Only the paths that end in a bust are left, and each case gets its path's share of them:
#
# $$P(A_i \mid B) = \frac{P(A_i)\,P(B \mid A_i)}{P(B)}$$
#
# The chance of a case before the news is its **prior**, and after the news, its **posterior**.
#
# **Exercise 8.4.** Finish `posterior`, for case number `i`. It must work for any `priors` and `likelihoods`, not only
# for `cards` and `busts`. Your `total_chance(priors, likelihoods)` gives $P(B)$.
# --- zh
# ## 反过来想：贝叶斯公式
#
# 现在同学告诉你“爆牌了”。只剩下通向爆牌的那几条路径，每种情形的概率就是它那条路径在其中所占的比例：
#
# $$P(A_i \mid B) = \frac{P(A_i)\,P(B \mid A_i)}{P(B)}$$
#
# 得知 $B$ 发生之前的 $P(A_i)$ 叫**先验概率**，得知之后的 $P(A_i \mid B)$ 叫**后验概率**。
#
# **练习 8.4**　补全 `posterior`，求第 `i` 种情形的后验概率。请用 `priors` 和 `likelihoods` 来写，
# 不要用 `cards` 和 `busts`。你写的 `total_chance(priors, likelihoods)` 就是 $P(B)$。


# %%
def posterior(priors, likelihoods, i):
    return priors[i] * likelihoods[i] / total_chance(priors, likelihoods)  # blank


check("8.3", total_chance)  # it must be right first || 这一题要先做对
if check("8.4", posterior):
    for i, name in enumerate(["2–3", "4–5", "6+"]):
        print(name, tr("cards:", "张："), f"{cards[i]:.0%} → {posterior(cards, busts, i):.0%}")

# %% [markdown]
# Here is the same reasoning, for each number of cards. The lower row is for a dealer who is bust. **Was your guess
# right?**
# --- zh
# 对每一种张数都这样算，就得到下图，下面一行是庄家爆牌的情形。**你一开始猜对了吗？**

# %%
backwards = t21.chances(rules, "dealer_count", given="dealer_bust")
charts.chances(backwards[backwards["dealer_count"] <= 9])
plt.show()

# %% [markdown] folded
# A bust dealer holds 4 or 5 cards 58% of the time, and 6 or more only 22% of the time. Long hands go bust most easily,
# but they are rare to begin with. **$P(A \mid B)$ is not $P(B \mid A)$: the prior counts too.**
# --- zh
# 爆牌的庄家有 4～5 张牌的概率是 58%，有 6 张及以上的概率只有 22%。牌多固然最容易爆，可是牌多的情形本来就少。
# **$P(A \mid B)$ 不等于 $P(B \mid A)$，先验概率也在起作用。**

# %% [markdown]
# ## Is the dealer cheating?
#
# One dealer in 20 uses a rigged pack. With it, a dealer stops at two cards with a chance of 0.35. With an honest pack
# the chance is 0.12. You sit down, and your dealer stops at two cards.
#
# **Exercise 8.5.** What is the chance that this pack is rigged? Guess first. Then draw the tree on paper, or use your
# `posterior`. It takes two lists and a case's number, counted from 0: `posterior([0.4, 0.6], [0.5, 0.1], 0)`.
# --- zh
# ## 庄家在作弊吗？
#
# 每 20 个庄家里有 1 个用的是做过手脚的牌。用这种牌，庄家两张就停的概率是 0.35；用正常的牌，这个概率是 0.12。
# 你刚坐下，第一手庄家只抓两张就停了。
#
# **练习 8.5**　这副牌做过手脚的概率是多少？先猜一猜，再在纸上画树状图来算，或者用你的 `posterior`。
# 它需要两个列表和情形的编号（从 0 数起），写法如 `posterior([0.4, 0.6], [0.5, 0.1], 0)`。

# %%
rigged_given_two = posterior([0.05, 0.95], [0.35, 0.12], 0)  # blank
check("8.5", rigged_given_two)

# %% [markdown]
# One hand is weak evidence, but each posterior is the prior for the next hand. **If the dealer stops at two cards again
# and again, after how many hands is a rigged pack the likelier?**
# --- zh
# 一手牌的证据还很弱，不过这一手的后验概率，就是下一手的先验概率。**如果庄家一次又一次两张就停，到第几手，
# “做过手脚”的概率才超过一半？**

# %%
beliefs = [0.05]
for _ in range(6):
    rigged = beliefs[-1]
    beliefs.append(rigged * 0.35 / (rigged * 0.35 + (1 - rigged) * 0.12))

ax = charts.axes(
    xlabel=tr("Two-card hands in a row", "连续几手两张就停"),
    ylabel=tr("Chance that it is rigged (%)", "做过手脚的概率（%）"),
)
bars = ax.bar(range(7), [100 * belief for belief in beliefs])
ax.bar_label(bars, fmt="%.0f", size=14)
plt.show()

# %% [markdown]
# **To discuss.** A test finds an illness in 99 of 100 people who have it, and raises a false alarm in 5 of 100 who do
# not. One person in 1,000 has the illness. Your test is positive: how worried should you be? What plays the part of
# the rigged pack, and what of the two cards?
# --- zh
# **讨论**：某种病的患病率是千分之一。100 个病人里有 99 个检测呈阳性，100 个健康人里也有 5 个呈阳性。
# 你的结果是阳性，该有多担心？这里什么相当于“做过手脚的牌”，什么相当于“两张就停”？

# %% [markdown] solved
# **Answer.** The illness is the rigged pack, and the positive test is the two cards. `posterior([0.001, 0.999], [0.99,
# 0.05], 0)` is only 1.9%: among 1,000 people, about one is ill, and about 50 get a false alarm. So take a second test,
# as you would watch a second hand.
# --- zh
# **参考答案**：患病相当于“做过手脚”，阳性相当于“两张就停”。`posterior([0.001, 0.999], [0.99, 0.05], 0)` 只有 1.9%：
# 1000 个人里大约只有 1 个病人，却有约 50 个健康人被误报。所以要复查，就像要再看一手牌。

# %% guard
assert (paths["chance"] * paths["given_chance"] * 10_000).round().tolist() == [3884, 203, 4057, 573, 1065, 218]
assert paths["given_chance"][1::2].round(4).tolist() == cards and paths["chance"][1::2].round(4).tolist() == busts
assert [f"{t21.solve(rules).dealer_bust:.1%}", f"{bust_given_many:.1%}"] == ["9.9%", "17.0%"]
risks = by_count[by_count["dealer_bust"]].set_index("dealer_count")["chance"]
assert risks.is_monotonic_increasing and 2 not in risks and f"{risks[6]:.1%}" == "16.2%"
assert [f"{posterior(cards, busts, i):.0%}" for i in (1, 2)] == ["58%", "22%"]
altered = rules.replace(pack={"J": 0, "Q": 0, "K": 0, "8": 8, "9": 8, "10": 8})
assert [round(t21.chances(each, "dealer_count")["chance"][0], 2) for each in (altered, rules)] == [0.35, 0.12]
assert f"{rigged_given_two:.1%}" == "13.3%" and beliefs[2] < 0.5 < beliefs[3] and f"{middle_and_safe:.1%}" == "40.6%"
assert f"{posterior([0.001, 0.999], [0.99, 0.05], 0):.1%}" == "1.9%"
