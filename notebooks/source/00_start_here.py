# build: execute
# ruff: noqa: I001
from build import tr

# %% [markdown]
# # Start here: who wins at twenty-one?
#
# In twenty-one you draw cards to get closer to 21 than the dealer. Go over, and you are **bust**. People play it by
# many different rules. Do the small differences matter?
#
# This ten-minute tour finds out. Choose **Run ▸ Run All Cells**, or press **Shift+Enter** on each cell in turn.
# --- zh
# # 从这里开始：二十一点，谁的赢面大？
#
# 二十一点的玩法是抓牌，看谁的点数更接近 21 点，超过 21 点就是**爆牌**。各地的规则不太一样。这些小小的差别，
# 对输赢有影响吗？
#
# 我们用十分钟来弄清楚。请在菜单里选 **Run ▸ Run All Cells**（运行所有单元格），或者在每个单元格上依次按
# **Shift+Enter**。

# %%
import twentyone as t21
from twentyone import charts

t21.set_language(tr("en", "zh"))

# %% [markdown]
# ## Play a few rounds
#
# The first game is called `face_one`, because the face cards J, Q and K count one point. Here are its rules.
# --- zh
# ## 先玩几轮
#
# 第一种玩法叫 `face_one`，因为 J、Q、K 这三种花牌都只算 1 点。它的规则如下。

# %%
t21.preset("face_one").describe()

# %% [markdown]
# Click **Start**, then **Draw** for as long as you dare, then **End round**. After five rounds or so, make a guess:
# does this game favour you, or the dealer?
# --- zh
# 先点**开始游戏**，再点**玩家抓牌**，觉得够了就点**本轮结束**。玩上五六轮，然后猜一猜：这种玩法对你有利，
# 还是对庄家有利？

# %%
t21.play("face_one")

# %% [markdown]
# ## Three games, 20,000 rounds each
#
# Five rounds are mostly luck. The computer can play thousands, and it can make the best choice every time. Let it try
# three games:
#
# | game | J, Q, K count | jokers | the dealer stops at | also |
# | --- | --- | --- | --- | --- |
# | `face_one` | 1 | none | 15 | If both go bust, it is a tie. |
# | `joker` | 11, 12, 13 | two, each worth 1 to 13 | 15 | Three cards each to start. If both go bust, the closer wins. |
# | `classic` | 10 | none | 17 | Casino blackjack, with hit and stand only. If both go bust, the dealer wins. |
#
# We ask twice: once by **simulating**, which deals real rounds and counts them, and once by working out the **exact**
# chance of every possible round.
# --- zh
# ## 三种玩法，各玩两万轮
#
# 只玩五轮，输赢主要看运气。计算机可以玩成千上万轮，而且每一步都按最优策略来选。让它试试三种玩法：
#
# | 玩法 | J、Q、K 的点数 | 王 | 庄家几点停牌 | 其他 |
# | --- | --- | --- | --- | --- |
# | `face_one` | 1 | 没有 | 15 | 双方都爆牌算平局。 |
# | `joker` | 11、12、13 | 两张，每张可算 1 到 13 点 | 15 | 开局各发三张。都爆牌时，更接近 21 点的赢。 |
# | `classic` | 10 | 没有 | 17 | 赌场里的二十一点，只能抓牌或停牌。都爆牌算庄家赢。 |
#
# 我们用两种办法来算：一种是**模拟**，真的发牌，再统计输赢；另一种是把所有可能的牌局都考虑进去，求出**精确**的概率。

# %%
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
# In 100 rounds of `face_one`, a perfect player wins about 50 and loses 39. `joker` is nearly even, at 47 each. In
# `classic` the same player wins 44 and loses 48. Was your guess right?
#
# The bars are the simulation, and the diamonds are the exact chances. They differ a little, because 20,000 rounds
# still hold some luck: in `joker`, enough to put losses just ahead of wins, when the truth is the other way round. The
# short black lines say how far off a bar may be. Such a **95% interval** catches the true value about 19 times in 20,
# and here all nine do.
#
# ## One number: the edge
#
# Score +1 for a win, 0 for a tie and −1 for a loss. (In `classic`, a win with 21 on the first two cards scores 1.5.)
# The player's **edge** is the mean score of a round. Above zero, the game favours the player.
# --- zh
# 按最优策略玩 100 轮 `face_one`，玩家大约胜 50 轮、负 39 轮。`joker` 几乎势均力敌，胜负各 47 轮。到了 `classic`，
# 同一个玩家胜 44 轮、负 48 轮。你猜对了吗？
#
# 图中的横条是模拟的结果，菱形是精确值。两者略有出入，因为两万轮里仍然有运气的成分：这次 `joker`
# 模拟出来是负略多于胜，而真实情况正好相反。黑色短线表示出入可能有多大，
# 叫做 **95% 置信区间**：这样的区间，20 个里大约有 19 个能包含真实值。这里的九个都包含了。
#
# ## 用一个数来概括：玩家优势
#
# 胜记 +1 分，平记 0 分，负记 −1 分。（在 `classic` 里，头两张牌就凑成 21 点并且获胜，记 1.5 分。）平均每轮的得分
# 叫做**玩家优势**。它大于零，就说明规则对玩家有利。

# %%
chart = charts.edges(exact)

# %% guard
assert (exact["edge"] * 100).round(1).tolist() == [11.5, 0.5, -1.9]
assert t21.preset("classic").natural_pays == 1.5

# %% [markdown]
# An edge of +11.5% means that after 100 rounds of `face_one` you expect to be 11.5 points ahead.
#
# ## Which rule does it?
#
# The three games differ in many ways at once, so the chart cannot say which rule matters. For that, change **one rule
# at a time**. We will try three: where the dealer stops, whether there are jokers, and what the faces count.
#
# Start from `face_one`. Before you look, guess: which changes help the player?
# --- zh
# 玩家优势是 +11.5%，意思是玩 100 轮 `face_one`，平均能净得 11.5 分。
#
# ## 是哪条规则在起作用？
#
# 三种玩法有很多地方不同，所以从上图看不出是哪条规则在起作用。要弄清楚，就得**每次只改一条规则**。我们来试三条：
# 庄家几点停牌、有没有王、花牌算几点。
#
# 先从 `face_one` 改起。看图之前猜一猜：哪些改动对玩家有利？

# %%
face_one = t21.preset("face_one")
changed = {
    tr("face_one as it is", "face_one 原样"): face_one,
    tr("dealer stops at 17", "庄家改为 17 点停牌"): face_one.replace(dealer_stops_at=17),
    tr("two jokers", "加两张王"): face_one.replace(jokers=2),
    tr("faces count 10", "花牌改算 10 点"): face_one.replace(face=10),
}
from_face_one = t21.compare(changed, method="exact")
chart = charts.edges(from_face_one, title=tr("Changing one rule of face_one", "只改 face_one 的一条规则"))

# %% guard
assert (from_face_one["edge"] * 100).round(1).tolist() == [11.5, 2.5, 17.0, 3.6]
assert ((from_face_one["edge"] - from_face_one["edge"][0]) * 100).round().tolist() == [0, -9, 5, -8]

# %% [markdown]
# - **A dealer who stops at 15 is a gift.** Make the dealer go on to 17, and the edge falls by 9 points, to +2.5%.
# - **Jokers help the player**, by about 5 points, though both sides can draw them.
# - **Faces that count 1 help the player too.** Count them as 10, and the edge falls by 8 points.
#
# So is "faces count 1" worth 8 points in any game? Try the same three rules, starting from `classic`.
# --- zh
# - **庄家 15 点就停牌，等于在让着玩家。** 让庄家抓到 17 点再停，玩家优势就下降 9 个百分点，只剩 +2.5%。
# - **王对玩家有利**，大约值 5 个百分点，尽管双方都可能抓到王。
# - **花牌算 1 点也对玩家有利。** 改算 10 点，玩家优势就下降 8 个百分点。
#
# 那么，“花牌算 1 点”在哪种玩法里都值 8 个百分点吗？还是这三条规则，这次从 `classic` 改起。

# %%
classic = t21.preset("classic")
changed = {
    tr("classic as it is", "classic 原样"): classic,
    tr("dealer stops at 15", "庄家改为 15 点停牌"): classic.replace(dealer_stops_at=15),
    tr("two jokers", "加两张王"): classic.replace(jokers=2),
    tr("faces count 1", "花牌改算 1 点"): classic.replace(face=1),
}
from_classic = t21.compare(changed, method="exact")
chart = charts.edges(from_classic, title=tr("Changing one rule of classic", "只改 classic 的一条规则"))

# %% guard
before, stop, jokers, faces = from_classic["edge"] * 100
assert before < faces < 0 < jokers < stop
assert (round(stop - before), round(jokers - before, 1)) == (6, 3.6)
assert faces - before < 1

# %% [markdown]
# The early stop is worth 6 points here, and the jokers 3.6. Either is enough to turn the casino's game in the player's
# favour. But faces that count 1 are worth **less than one point**, where in `face_one` they were worth 8.
#
# That is the main lesson of this tour: **a rule has no value of its own. What it is worth depends on the other rules.**
#
# ## Where to go next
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
# | [7. Can a machine learn it?](08_can_a_machine_learn_it.ipynb) | Write a player that learns from its scores. |
#
# For researchers, [a rule-balance study](07_rule_balance_study.ipynb) takes today's question further.
#
# ## Your turn: a rule of your own
#
# Can you make `face_one` fair, with an edge between −1% and +1%? Change the first line below, and run the cell again.
# Some things to try, alone or together: `dealer_stops_at=16`, `equal_totals="dealer"`, `both_bust="dealer"`,
# `target=24`. To play your game, run `t21.play(mine)` in a new cell.
# --- zh
# 在这里，庄家提早停牌值 6 个百分点，两张王值 3.6 个百分点，随便哪一条都足以让赌场的玩法变得对玩家有利。
# 可是花牌算 1 点**连 1 个百分点都不值**，而在 `face_one` 里它值 8 个百分点。
#
# 这就是本篇最重要的结论：**一条规则没有固定的价值，它值多少，要看其他规则是什么。**
#
# ## 接下来学什么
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
# | [7. 机器能学会吗？](08_can_a_machine_learn_it.ipynb) | 写一个能从得分中学习的玩家。 |
#
# 想深入研究今天这个问题，请看 [规则平衡研究](07_rule_balance_study.ipynb)。
#
# ## 轮到你了：自己定一条规则
#
# 你能把 `face_one` 改得公平，让玩家优势落在 −1% 到 +1% 之间吗？修改下面的第一行，再运行一次。这些改动可以单独试，
# 也可以组合起来试：`dealer_stops_at=16`、`equal_totals="dealer"`、`both_bust="dealer"`、`target=24`。
# 想亲手玩一玩，就新建一个单元格，运行 `t21.play(mine)`。

# %%
mine = face_one.replace(equal_totals="dealer")  # change this line || 修改这一行

chart = charts.edges(t21.compare({"face_one": face_one, tr("my rules", "我的规则"): mine}, method="exact"))

# %% guard
assert abs(t21.solve(mine).edge) > 0.01
assert abs(t21.solve(mine.replace(both_bust="dealer")).edge) < 0.01
