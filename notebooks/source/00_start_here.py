# build: execute
# ruff: noqa: E402, I001
from build import tr

# Run All scrolls to the last cell unless it is in sight, so all but the closed section must fit on a laptop's screen.

# %% [markdown]
# # Start here: who wins at twenty-one?
#
# Get closer to 21 than the dealer: go over, and you are **bust**. Choose **Run ▸ Run All Cells**. Play five rounds, and
# guess whom the game favours. Then scroll down, click **Show the answer**, and ask what if: can you make it fair?
# To teach with no code: [with phones](a_class_plays.ipynb), or [with real cards](is_this_pack_rigged.ipynb).
# --- zh
# # 从这里开始：二十一点，谁的赢面大？
#
# 点数比庄家更接近 21 点就赢，超过就是**爆牌**。
# 请选**运行 ▸ 运行所有单元格**（Run ▸ Run All Cells）。先玩五轮，猜猜这种玩法对谁有利。再往下翻，点**揭晓答案**，
# 然后拖动滑块改一改规则：你能把它调得公平吗？
# 不写代码的课：[用手机上](a_class_plays.ipynb)，或[用真牌上](is_this_pack_rigged.ipynb)。

# %%
from IPython.display import Markdown, display

import twentyone as t21

t21.set_language(tr("en", "zh"))
display(t21.play("face_one"), Markdown(tr("## What if?", "## 改一改规则呢？")), t21.explore("face_one", guess=True))

# %% [markdown] closed
# ## The answers, and the lessons
# --- zh
# ## 答案与课程

# %% [markdown]
# ### Three games, 20,000 rounds each
#
# Five rounds are mostly luck. The computer can play thousands, and it can make the best choice every time. Let it try
# the game that you played, and two others:
#
# | game | in code | J, Q, K count | jokers | the dealer stops at | if both go bust |
# | --- | --- | --- | --- | --- | --- |
# | The face-one game | `face_one` | 1 | none | 15 | It is a tie. |
# | The joker game | `joker` | 11, 12, 13 | two, each worth 1 to 13 | 15 | The closer wins. |
# | Classic blackjack, with hit and stand only | `classic` | 10 | none | 17 | The dealer wins. |
#
# We ask twice: once by **simulating**, which deals real rounds and counts them, and once by working out the **exact**
# chance of every possible round.
# --- zh
# ### 三种玩法，各玩两万轮
#
# 只玩五轮，输赢主要看运气。计算机可以玩成千上万轮，而且每一步都按最优策略来选。除了你刚才玩的，再让它试试另外两种：
#
# | 玩法 | 代码里的名字 | J、Q、K 的点数 | 王 | 庄家几点停牌 | 双方都爆牌 |
# | --- | --- | --- | --- | --- | --- |
# | 花牌算一点 | `face_one` | 1 | 没有 | 15 | 平局 |
# | 带王二十一点 | `joker` | 11、12、13 | 两张，每张可算 1 到 13 点 | 15 | 更接近 21 点的赢 |
# | 经典二十一点（只能抓牌或停牌） | `classic` | 10 | 没有 | 17 | 庄家赢 |
#
# 我们用两种办法来算：一种是**模拟**，真的发牌，再统计输赢；另一种是把所有可能的牌局都考虑进去，求出**精确**的概率。

# %%
from twentyone import charts

games = ["face_one", "joker", "classic"]
simulated = t21.compare(games, rounds=20_000, rng=21)  # rng fixes the shuffles || rng 是随机种子，决定怎么洗牌
exact = t21.compare(games, method="exact")
chart = charts.outcomes(simulated, exact=exact)

# %% guard
assert (exact[["win", "loss"]] * 100).round().to_numpy().tolist() == [[50, 39], [47, 47], [44, 48]]
assert simulated["win"][1] < simulated["loss"][1] and exact["win"][1] > exact["loss"][1]
for outcome in ["win", "tie", "loss"]:
    assert exact[outcome].between(simulated[f"{outcome}_low"], simulated[f"{outcome}_high"]).all()
assert [(rules.face, rules.jokers, rules.dealer_stops_at, rules.both_bust) for rules in map(t21.preset, games)] == [
    (1, 0, 15, "tie"),
    ((11, 12, 13), 2, 15, "closest"),
    (10, 0, 17, "dealer"),
]

# %% [markdown]
# In 100 rounds of the face-one game, a perfect player wins about 50 and loses 39. The joker game is nearly even, at 47
# each. In classic blackjack the same player wins 44 and loses 48. Was your guess right?
#
# The bars are the simulation, and the diamonds are the exact chances. They differ a little, because 20,000 rounds
# still hold some luck: in the joker game, enough to put losses just ahead of wins, when the truth is the other way
# round. The short black lines say how far off a bar may be. Such a **95% interval** catches the true value about 19
# times in 20, and here all nine do.
#
# ### One number: the edge
#
# Score +1 for a win, 0 for a tie and −1 for a loss. (In classic blackjack, a win with 21 on the first two cards scores
# 1.5.) The player's **edge** is the mean score of a round. Above zero, the game favours the player.
# --- zh
# 按最优策略玩 100 轮“花牌算一点”，玩家大约胜 50 轮、负 39 轮。“带王二十一点”几乎势均力敌，胜负各 47 轮。到了“经典二十一
# 点”，同一个玩家胜 44 轮、负 48 轮。你猜对了吗？
#
# 图中的横条是模拟的结果，菱形是精确值。两者略有出入，因为两万轮里仍然有运气的成分：这次“带王二十一点”
# 模拟出来是负略多于胜，而真实情况正好相反。黑色短线表示出入可能有多大，
# 叫做 **95% 置信区间**：这样的区间，20 个里大约有 19 个能包含真实值。这里的九个都包含了。
#
# ### 用一个数来概括：玩家优势
#
# 胜记 +1 分，平记 0 分，负记 −1 分。（在“经典二十一点”里，头两张牌就凑成 21 点并且获胜，记 1.5 分。）平均每轮的得分
# 叫做**玩家优势**。它大于零，就说明规则对玩家有利。

# %%
chart = charts.edges(exact)

# %% guard
assert (exact["edge"] * 100).round(1).tolist() == [11.5, 0.5, -1.9]
assert t21.preset("classic").natural_pays == 1.5

# %% [markdown]
# An edge of +11.5% means that after 100 rounds of the face-one game you expect to be 11.5 points ahead.
#
# ### Which rule does it?
#
# The three games differ in many ways at once, so the chart cannot say which rule matters. For that, change **one rule
# at a time**. [Three rules, by Monte Carlo](three_rules.ipynb) does so for the dealer's stop, the jokers and the faces,
# and finds that what a rule is worth depends on the other rules. Here we look at the one that matters most.
# --- zh
# 玩家优势是 +11.5%，意思是玩 100 轮“花牌算一点”，平均能净得 11.5 分。
#
# ### 是哪条规则在起作用？
#
# 三种玩法有很多地方不同，所以从上图看不出是哪条规则在起作用。要弄清楚，就得**每次只改一条规则**。
# [三条规则：用蒙特卡罗方法算一算](three_rules.ipynb)就是这样研究庄家的停牌点数、王和花牌的，结论是：一条规则值多少，
# 要看其他规则是什么。这里先看影响最大的一条。

# %% [markdown]
# ### Why does stopping at 15 lose?
#
# It looks careful, since the dealer seldom goes bust. `chances` answers any question about a round exactly, so ask
# two. Where does the face-one dealer finish? And, **given** that total, who wins?
# --- zh
# ### 庄家 15 点就停牌，为什么吃亏？
#
# 这样打看起来很稳，因为庄家很少爆牌。关于一轮牌的任何概率，`chances` 都能精确算出来。我们问两个问题：
# 在“花牌算一点”里，庄家最后是几点？**已知**这个点数，谁会赢？

# %%
totals = t21.chances("face_one", "dealer_total")
chart = charts.chances(totals)

# %%
outcomes = t21.chances("face_one", "outcome", given="dealer_total")
chart = charts.chances(outcomes)

# %% guard
share = totals.set_index("dealer_total")["chance"]
wins = outcomes.query("outcome == 'win'").set_index("dealer_total")["chance"]
assert (round(100 * share.loc[22:].sum()), round(100 * share.loc[:16].sum())) == (10, 37)
assert wins[[15, 16, 22, 23, 24]].between(0.73, 0.77).all()
losses = t21.chances("face_one", ["outcome", "dealer_total", "player_bust"]).query("outcome == 'loss'")
assert losses.query("dealer_total <= 16")["player_bust"].all()
bolder = t21.solve(t21.preset("face_one", dealer_stops_at=17)).dealer_bust
assert round(10 * (bolder - share.loc[22:].sum()) / share.loc[:16].sum()) == 4

# %% [markdown]
# This dealer goes bust in only 10% of rounds, but ends on 15 or 16 in 37%. Look at those two rows: the player wins
# three times in four, **about as often as when the dealer is bust**. Against best play, a 15 or a 16 wins only if the
# player goes bust. So the dealer has little to lose by drawing on to 17. Four in ten of those hands then go bust, and
# the other six become totals that are harder to beat.
# --- zh
# 这个庄家只有 10% 的对局会爆牌，却有 37% 停在 15 点或 16 点。看看这两行：玩家四次里能赢三次，
# **和庄家爆牌时差不多**。面对最优策略，15 点和 16 点只有等玩家爆牌才能赢。所以庄家继续抓到 17 点，损失不了多少：
# 这些牌十手里有四手会爆，另外六手则变成了更难被超过的点数。

# %% [markdown]
# ### The lessons
#
# Each lesson takes about 45 minutes, and stands alone.
#
# | notebook | what you will do |
# | --- | --- |
# | [1. Should I draw?](01_should_i_draw.ipynb) | Count the cards that bust you, and meet conditional probability. |
# | [2. How many rounds are enough?](02_how_many_rounds.ipynb) | Write a simulator, and see what an interval promises. |
# | [3. Write a strategy](03_write_a_strategy.ipynb) | Score your own way of playing against best play. |
# | [4. Is this game fair?](04_is_this_game_fair.ipynb) | Compare rules fairly, and design a house rule. |
# | [5. Bug hunt](05_bug_hunt.ipynb) | Find two bugs in a game from its data alone. |
# | [6. Luck or skill?](06_luck_or_skill.ipynb) | Pool the class's rounds, and see who played well. |
# | [7. Can a machine learn it?](07_can_a_machine_learn_it.ipynb) | Write a player that learns from its scores. |
# | [8. What is the dealer hiding?](08_what_is_the_dealer_hiding.ipynb) | Reason backwards with Bayes' rule. |
# | [9. A long evening](09_a_long_evening.ipynb) | Go from one round's mean and variance to the normal curve. |
#
# For researchers, [a rule-balance study](rule_balance_study.ipynb) takes today's question further.
# --- zh
# ### 全部课程
#
# 每节课大约 45 分钟，可以单独学习。
#
# | 笔记本 | 内容 |
# | --- | --- |
# | [1. 要不要再抓一张？](01_should_i_draw.ipynb) | 数一数哪些牌会让你爆牌，认识条件概率。 |
# | [2. 玩多少轮才够？](02_how_many_rounds.ipynb) | 自己写模拟程序，弄懂置信区间的含义。 |
# | [3. 写一个策略](03_write_a_strategy.ipynb) | 给自己的打法评分，和最优策略比一比。 |
# | [4. 这个游戏公平吗？](04_is_this_game_fair.ipynb) | 公平地比较规则，再设计一条自己的规则。 |
# | [5. 用数据找程序的错](05_bug_hunt.ipynb) | 只凭数据，找出游戏程序里的两个错误。 |
# | [6. 靠运气还是靠水平？](06_luck_or_skill.ipynb) | 汇总全班的牌局，看看谁是真的打得好。 |
# | [7. 机器能学会吗？](07_can_a_machine_learn_it.ipynb) | 写一个能从得分中学习的玩家。 |
# | [8. 庄家藏着什么牌？](08_what_is_the_dealer_hiding.ipynb) | 从条件概率到全概率公式、贝叶斯公式。 |
# | [9. 玩上一整晚](09_a_long_evening.ipynb) | 从分布列、均值和方差，到二项分布、正态分布。 |
#
# 想深入研究今天这个问题，请看 [规则平衡研究](rule_balance_study.ipynb)。

# %% [markdown]
# ## Next: [lesson 1](01_should_i_draw.ipynb), or [a lesson with no code](a_class_plays.ipynb)
# --- zh
# ## 接下来：[第 1 课](01_should_i_draw.ipynb)，或者[不写代码的一课](a_class_plays.ipynb)
