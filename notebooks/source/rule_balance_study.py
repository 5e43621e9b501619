# build: execute
# ruff: noqa: I001
from build import tr

# %% [markdown]
# # A rule-balance study
#
# With best play, the face-one game (`face_one` in code) gives the player an edge of +11.5%, and classic blackjack with
# hit and stand only (`classic`) gives −1.9%. Which rules make a game lopsided, and what small change would make this
# one fair? For the win, tie and loss rates by simulation, see [Three rules, by Monte Carlo](three_rules.ipynb) first.
#
# 1. What are an early-stopping dealer, jokers and faces that count 1 each worth, and how do they interact?
# 2. Does the ranking of the games depend on how they are played?
# 3. Where should the dealer stop?
# 4. How much do our assumptions about the joker game (`joker`) matter?
# 5. Which house rule should we recommend?
# 6. How do our two games compare with their relatives from other countries?
# 7. What do the same three rules do in ten and a half (十点半)?
# 8. What could a dealer who chooses do better, and what is seeing the player's cards worth?
# 9. How do you model a game of your own?
#
# The **edge** is the player's mean score in a round, and a **point** is one percentage point of it. Each round is dealt
# from a freshly shuffled deck. Figures are exact and suppose best play, unless they say otherwise. The notebook takes
# a minute or two to run.
# --- zh
# # 规则平衡研究
#
# 按最优策略来玩，“花牌算一点”（代码里叫 `face_one`）的玩家优势是 +11.5%，
# 而只能抓牌或停牌的“经典二十一点”（`classic`）是 −1.9%。是哪些规则让游戏一边倒？做什么样的小改动，就能让它变得公平？
# 想看模拟得到的胜、平、负比例，请先读[三条规则：用蒙特卡罗方法算一算](three_rules.ipynb)。
#
# 1. 庄家提早停牌、加入王、花牌算 1 点，各值多少？它们如何相互影响？
# 2. 几种玩法的排名，会不会随策略而变？
# 3. 庄家应该在几点停牌？
# 4. 我们对“带王二十一点”（`joker`）所做的假设，对结论有多大影响？
# 5. 应该推荐哪一套规则？
# 6. 和各地的同类玩法相比，我们的两种玩法处在什么位置？
# 7. 同样的三条规则，放到十点半里会怎样？
# 8. 如果庄家自己做决定，能好多少？看得到玩家的牌又值多少？
# 9. 怎样为自己的玩法建模？
#
# **玩家优势**是玩家平均每轮的得分，它的变化以**百分点**计。每轮都用重新洗过的牌。除非另有说明，文中数字都是
# 最优策略下的精确值。全部运行一遍需要一两分钟。

# %%
import io
import itertools
from pathlib import Path

import numpy as np
import pandas as pd

import twentyone as t21
from twentyone import charts

t21.set_language(tr("en", "zh"))

# %% [markdown]
# ## 1. What each rule is worth
#
# Give classic blackjack all three rules. A change's effect depends on which others came before it, so `attribute`
# reports two figures: its effect **alone**, and its **share** (the Shapley value), which is its effect averaged over
# every order in which the changes could be made. The shares add up to the whole change.
# --- zh
# ## 1. 每条规则值多少
#
# 把三条规则都加到“经典二十一点”上。一项改动的效果取决于在它之前已经改了什么，
# 所以 `attribute` 给出两个数：**只改这一项**的效果，以及它的**贡献**（Shapley 值），也就是在所有可能的改动顺序下，
# 它的效果的平均值。各项贡献之和正好等于总的变化。

# %%
from_classic = t21.attribute("classic", {"dealer_stops_at": 15, "jokers": 2, "face": 1})
chart = charts.attribution(from_classic)


# %% guard
def points(values, digits=1):
    return [round(100 * value, digits) for value in values]


assert points(t21.solve(game).edge for game in ["face_one", "classic"]) == [11.5, -1.9]
assert points(from_classic["alone"]) == [6.0, 3.6, 0.7]
assert points(from_classic["share"]) == [10.2, 5.2, 5.5]
assert points(from_classic[["alone", "share"]].sum(), 0) == [10, 21]

# %% [markdown]
# One at a time, the three changes add up to 10 points. Together they are worth 21: they reinforce each other. The
# dealer's early stop has the largest share, at 10.2. Faces that count 1 are worth only 0.7 alone, yet their share is
# 5.5. To see why, cross those two rules.
# --- zh
# 三项改动各自的效果加起来是 10 个百分点，一起改却值 21 个百分点，可见它们相互加强。庄家提早停牌的贡献最大，
# 为 10.2。花牌算 1 点单独只值 0.7，贡献却有 5.5。把这两条规则交叉起来，就能看出原因。

# %%
crossed = t21.sweep("classic", {"dealer_stops_at": [15, 16, 17], "face": [1, 10]}, method="exact")
chart = charts.sweep(crossed)

# %%
chart = charts.sweep(crossed, measure="dealer_bust")

# %% guard
edge = crossed.pivot(index="face", columns="dealer_stops_at", values="edge")
assert points((edge.loc[1] - edge.loc[10])[[17, 15]]) == [0.7, 9.1]
assert points((edge[15] - edge[17])[[10, 1]]) == [6.0, 14.4]
bust = crossed.pivot(index="face", columns="dealer_stops_at", values="dealer_bust")
assert points(bust[15][[10, 1]], 0) == [13, 8]
low, high = (t21.preset("classic", dealer_stops_at=15, face=face) for face in (1, 10))
weak = [t21.record(game, t21.stand_at(17), rounds=20_000, rng=1)["dealer_total"].le(16).mean() for game in (low, high)]
assert weak[0] > weak[1] + 0.03
assert [sum(game.total(f"10 5 {rank}") > 21 for rank in "A23456789TJQK") for game in (low, high)] == [4, 7]

# %% [markdown]
# Low faces are worth 0.7 points against a dealer who stops at 17, and 9.1 against one who stops at 15. The gain does
# not come from the dealer going bust: the second map shows that bust rate, which falls from 13% to 8%. Two other things
# change. Small cards leave the dealer on a weak 15 or 16 more often. And they let the player climb past it at less
# risk: four ranks of the thirteen bust a hard 15, where seven did before.
#
# ## 2. The ranking depends on the strategy
#
# It is tempting to compare games under one simple strategy, such as standing at a fixed total. Is that safe?
# --- zh
# 庄家 17 点停牌时，花牌算 1 点只值 0.7 个百分点；庄家 15 点停牌时却值 9.1。这份好处并非来自庄家爆牌：
# 第二张图是庄家的爆牌率，它反而从 13% 降到了 8%。真正变了的是另外两件事：小牌多了，庄家更常停在较弱的 15 或 16 点；
# 玩家要超过这个点数，风险也小了：硬 15 点再抓一张，十三种牌里只有四种会爆牌，原来是七种。
#
# ## 2. 排名取决于策略
#
# 比较几种玩法时，最省事的办法是统一用一个简单的策略，比如到某个点数就停牌。这样做可靠吗？

# %%
strategies = [t21.best, t21.stand_at(17), t21.stand_at(15), t21.stand_at(13)]
ranking = t21.compare(["face_one", "joker", "classic"], strategies, method="exact")
chart = charts.edges(ranking)

# %% guard
edge = ranking.pivot(index="rules", columns="strategy", values="edge")
assert edge["best"].sort_values().index.tolist() == ["classic", "joker", "face_one"]
assert edge["stand_at(13)"].sort_values().index.tolist() == ["face_one", "classic", "joker"]
assert points([edge["stand_at(13)"]["face_one"]]) == [-24.3]
assert edge["stand_at(15)"][["face_one", "joker"]].abs().max() < 1e-9
assert edge["stand_at(17)"]["joker"] < 0 < edge["best"]["joker"]

# %% [markdown]
# It is not. The face-one game is the best of the three games for a good player, and by far the worst, at −24.3%, for
# one who stands at 13. Standing at 17 makes the joker game look like the dealer's game, which it is not. Standing at 15
# makes the face-one game and the joker game look exactly fair, and that is no accident: the player is then copying the
# dealer, under rules that treat both sides alike. So we compare games under best play, which adapts to each.
#
# ## 3. Where should the dealer stop?
#
# `fairest` ranks a grid of rules by distance from an even game. Its `skill` is how much best play gains over the best
# rule of the form "stand at n", and `stand_at` is that n. `in_words` shows such a table with its headings in words.
# --- zh
# 不可靠。对会玩的人来说，“花牌算一点”是三种玩法里最有利的；对 13 点就停牌的人来说，它却是最不利的，玩家优势低到
# −24.3%。若统一在 17 点停牌，“带王二十一点”看起来对庄家有利，其实不然。若统一在 15 点停牌，
# “花牌算一点”和“带王二十一点”看起来完全公平。这不是巧合：此时玩家的打法和庄家一样，而规则对双方是对称的。
# 所以我们用最优策略来比较，它会随规则而调整。
#
# ## 3. 庄家应该在几点停牌？
#
# `fairest` 把一组规则按接近公平的程度排序。其中 `skill` 是技巧的价值，即最优策略比最好的“到 n 点就停牌”
# 高出多少玩家优势；`stand_at` 就是这个 n。`in_words` 把表格的列名和取值显示成文字。

# %%
stops = {"dealer_stops_at": range(13, 20)}
face_one_sweep = t21.sweep("face_one", stops, method="exact")
chart = charts.sweep(
    face_one_sweep,
    title=tr("Face-one game: the edge by where the dealer stops", "花牌算一点：玩家优势随庄家停牌点数的变化"),
)

# %%
face_one_stops = t21.fairest("face_one", stops)
t21.in_words(face_one_stops[["dealer_stops_at", "edge", "tie", "skill", "stand_at"]].head(3))

# %%
joker_sweep = t21.sweep("joker", stops, method="exact")
chart = charts.sweep(
    joker_sweep,
    title=tr("Joker game: the edge by where the dealer stops", "带王二十一点：玩家优势随庄家停牌点数的变化"),
)

# %%
joker_stops = t21.fairest("joker", stops)
t21.in_words(joker_stops[["dealer_stops_at", "edge", "tie", "skill", "stand_at"]].head(3))

# %% guard
assert (face_one_stops["dealer_stops_at"][0], joker_stops["dealer_stops_at"][0]) == (18, 15)
assert points([face_one_stops["edge"][0], joker_stops["edge"][0]]) == [0.5, 0.5]
assert min(face_one_stops["edge"].min(), joker_stops["edge"].min()) > 0

# %% [markdown]
# The fairest stopping total is **18 for the face-one game** and **15 for the joker game**, and each leaves the player
# +0.5%. Neither curve crosses zero, and neither can: a player who copies the dealer breaks even, and best play does no
# worse.
#
# ## 4. How much do our assumptions matter?
#
# The joker game comes from a console game whose description does not say when the dealer stops. We assumed 15, and that
# each joker counts by itself. Here are other guesses, and two other readings of the same game: its flowchart and its
# code.
# --- zh
# 最公平的停牌点数，“花牌算一点”是 **18 点**，“带王二十一点”是 **15 点**，玩家优势都只剩 +0.5%。
# 两条曲线都没有降到零以下，也不可能降到零以下：玩家只要照搬庄家的打法就能不输不赢，而最优策略不会比这更差。
#
# ## 4. 我们的假设影响有多大？
#
# “带王二十一点”来自一个控制台游戏，它的说明里没有写庄家何时停牌。我们假设是 15 点，并假设每张王各自计点。
# 下面试试别的假设，以及对同一个游戏的另外两种解读：按它的流程图，和按它的代码。

# %%
joker = t21.preset("joker")
readings = {
    tr("as we assumed", "我们的假设"): joker,
    **{tr(f"dealer stops at {n}", f"庄家 {n} 点停牌"): joker.replace(dealer_stops_at=n) for n in [13, 17, 19]},
    tr("all jokers count as one", "几张王合起来算一张"): joker.replace(joker_scoring="once"),
    tr("as in the flowchart", "按流程图"): "joker_flowchart",
    tr("as in the code", "按代码"): "joker_java",
}
assumptions = t21.compare(readings, method="exact")
chart = charts.edges(assumptions, title=tr("Readings of the joker game", "对带王二十一点的几种解读"))

# %% guard
edge = joker_stops.set_index("dealer_stops_at")["edge"].sort_index()
assert points([edge.loc[13:17].min(), edge.loc[13:17].max(), edge[19]]) == [0.5, 2.1, 9.7]
assert abs(assumptions["edge"][4] - assumptions["edge"][0]) < 0.001
assert points(assumptions["edge"][5:]) == [1.2, 18.1]

# %% [markdown]
# "The joker game is nearly fair" survives any stopping total from 13 to 17, where the edge stays between +0.5% and
# +2.1%, though our guess happens to be the fairest of them. It fails at 19. How jokers are scored moves the edge by
# less than 0.1 points. But the finding is about the game **as described**. In the game as coded, the dealer must take a
# card whenever the player does, and best play exploits that for +18.1%.
#
# ## 5. A fair house rule
#
# We want a variant of the face-one game that is within one point of even and, among those, rewards skill most. We
# search the rules that are easy to explain at a table: where the dealer stops, and who wins the two kinds of tie.
# --- zh
# 庄家在 13 到 17 点之间的任何点数停牌，玩家优势都在 +0.5% 到 +2.1% 之间，所以“它接近公平”的结论仍然成立，
# 只是我们假设的 15 点恰好是其中最公平的。若是 19 点停牌，结论就不成立了。王的计点方式影响不到 0.1 个百分点。不过，
# 这个结论只适用于**说明里写的**那个游戏。按代码的写法，玩家每抓一张，庄家就必须跟着抓一张；最优策略利用这一点，
# 能把玩家优势提高到 +18.1%。
#
# ## 5. 一套公平的规则
#
# 我们想找“花牌算一点”的一个变体：玩家优势与零相差不到 1 个百分点，在此前提下技巧的价值越大越好。
# 只考虑在牌桌上一句话就能讲清的规则：庄家几点停牌，以及两种平局各算谁赢。

# %%
grid = {"dealer_stops_at": range(15, 19), "both_bust": ["tie", "dealer", "closest"], "equal_totals": ["tie", "dealer"]}
candidates = t21.fairest("face_one", grid)
chart = charts.fairness(candidates)

# %%
fair = candidates[candidates["edge"].abs() < 0.01].sort_values("skill", ascending=False)
t21.in_words(fair[[*grid, "edge", "tie", "skill", "stand_at"]])

# %% guard
assert len(candidates) == 24
assert fair[list(grid)].to_numpy().tolist() == [[18, "closest", "tie"], [18, "tie", "tie"], [15, "dealer", "dealer"]]
assert points(fair["edge"]) == [0.7, 0.5, 0.7]
assert points(fair["tie"], 0) == [12, 21, 0]
assert points(fair["skill"]) == [0.7, 0.5, 0.1]
assert points([face_one_stops.set_index("dealer_stops_at")["skill"][15]], 2) == [0.03]
assert abs(t21.solve(fair["rules_spec"].iloc[0], t21.stand_at(18)).edge) < 1e-9

# %% [markdown]
# Three of the 24 games qualify. The smallest change is also the fairest: a dealer who stops at 18 leaves +0.5%. But
# then 21% of rounds are ties, so we recommend one more: **the dealer stops at 18, and if both go bust, the closer total
# wins.** The edge is a little higher, at +0.7%, and ties fall to 12%. A player who simply stands at 18 breaks exactly
# even, so all of that edge is earned by skill. It is a modest reward, but in the face-one game skill is worth only 0.03
# points.
#
# As a check by another method, simulate the old game and the new on the same shuffles. The exact change in edge
# should fall inside the 95% interval.
# --- zh
# 24 种规则里有三种符合要求。改动最小的也最公平：让庄家 18 点停牌，玩家优势只剩 +0.5%。
# 但这样会有 21% 的牌局是平局。
# 我们建议再多改一条：**庄家 18 点停牌；双方都爆牌时，更接近 21 点的一方赢。** 这时玩家优势略升到 +0.7%，
# 平局降到 12%。
# 只会“到 18 点就停牌”的玩家恰好不输不赢，所以这点优势全靠技巧挣来。回报虽然不大，但在原来的“花牌算一点”里，
# 技巧只值 0.03 个百分点。
#
# 最后换一种方法来验证：用同样的洗牌结果模拟新旧两种规则。玩家优势变化的精确值应当落在 95% 置信区间之内。

# %%
house = t21.preset("face_one", dealer_stops_at=18, both_bust="closest")
pair = {"face_one": "face_one", tr("house rules", "推荐的规则"): house}
check = t21.compare(pair, rounds=1_000_000, rng=21, baseline=0)
exact = t21.compare(pair, method="exact", baseline=0)
both = pd.concat([check.tail(1).assign(method="simulate"), exact.tail(1).assign(method="exact")])
t21.in_words(both[["rules", "method", "edge_change", "edge_change_low", "edge_change_high"]])

# %% guard
assert check["rules_spec"][1] == fair["rules_spec"].iloc[0]
assert exact["edge_change"].between(check["edge_change_low"], check["edge_change_high"]).all()

# %% [markdown]
# They agree.
#
# ## 6. Our two games among their relatives
#
# Pontoon in Britain, ochko in Russia, sette e mezzo in Italy and ten and a half in China are all games of drawing
# towards a target. Their rules vary from table to table, and the banker plays as they like. Each preset is our reading
# of one common form, cut down to hit and stand, with a dealer who stops at a fixed total.
#
# For each game we ask for the edge, the **spread** (the standard deviation of one round's score) and what skill is
# worth. We also try a range of stopping totals, to find the one that leaves a perfect player least.
# --- zh
# 两种方法的结果一致。
#
# ## 6. 我们的两种玩法和它们的亲戚
#
# 英式二十一点（pontoon）、俄式二十一点（ochko）、意大利七点半（sette e mezzo）和中国的十点半，都是抓牌凑点数的游戏。
# 它们的规则各桌不同，庄家也可以自己决定怎么打。每个预设只是我们对一种常见玩法的理解：只保留抓牌和停牌，
# 并让庄家到固定的点数就停牌。
#
# 对每种玩法，我们计算玩家优势、**波动**（一轮得分的标准差）和技巧的价值。再试一系列停牌点数，
# 看哪一个留给从不出错的玩家的好处最少。

# %%
halves = np.arange(3, 10, 0.5)
family = {
    "face_one": range(13, 20),
    "joker": range(13, 20),
    "classic": range(13, 20),
    "pontoon": range(13, 20),
    "ochko": range(13, 20),
    "sette_e_mezzo": halves[halves < 7.5],
    "ten_and_a_half": halves,
}
dealers_best, edge_then = tr("dealer's best stop", "庄家的最佳停牌点数"), tr("edge then", "此时的玩家优势")

rows = []
for game, totals in family.items():
    usual = t21.fairest(game, {"dealer_stops_at": [t21.preset(game).dealer_stops_at]})
    tried = t21.sweep(game, {"dealer_stops_at": totals}, method="exact")
    hardest = tried.loc[tried["edge"].idxmin()]
    found = {dealers_best: hardest["dealer_stops_at"], edge_then: f"{hardest['edge']:+.2%}".replace("-", "−")}
    rows.append(usual.assign(rules=game, sd=t21.solve(game).sd, **found))
relatives = pd.concat(rows, ignore_index=True)
t21.in_words(relatives[["rules", "edge", "sd", "skill", "dealer_stops_at", dealers_best, edge_then]])

# %% guard
assert points(relatives["edge"]) == [11.5, 0.5, -1.9, -11.5, -11.5, -13.9, -10.0]
assert relatives["sd"].round(2).tolist() == [0.94, 0.97, 0.99, 1.17, 0.99, 1.09, 1.30]
assert points(relatives["skill"]) == [0.0, 0.5, 3.1, 3.9, 1.1, 1.5, 1.9]
assert relatives["dealer_stops_at"].tolist() == [15, 15, 17, 17, 17, 5, 7]
assert relatives[dealers_best].tolist() == [18, 15, 17, 17, 16, 5, 7]
assert relatives[edge_then][[0, 4]].tolist() == ["+0.53%", "−11.79%"]
assert [t21.preset(game).both_bust == "dealer" for game in family] == [False] * 2 + [True] * 5
assert [t21.preset(game).equal_totals == "dealer" for game in family] == [False] * 3 + [True] * 4
assert t21.solve("ten_and_a_half").payoffs.index[[0, -1]].tolist() == [-5, 5]

# %% [markdown]
# - **The edge.** Our two games are the only ones that favour the player, and the only ones that treat both sides
#   alike. In the four folk games the dealer wins on equal totals and when both are bust, and the player loses 10 to 14
#   points.
# - **The spread** is close to 1 unless special hands score several times over. It is 1.30 in ten and a half, where a
#   round can score from −5 to +5.
# - **Skill** matters least in our two games, and most in pontoon (3.9 points) and classic blackjack (3.1).
# - **The dealer's best stop** is the one that the preset has, with two exceptions. In ochko, 16 is a little better
#   than 17. In the face-one game, stopping at 15 and not 18 gives away 11 points.
#
# Edge and spread together answer a player's own question: will I be ahead after 100 rounds?
# --- zh
# - **玩家优势**：只有我们的两种玩法对玩家有利，也只有它们对双方一视同仁。四种民间玩法里，点数相同或双方都爆牌时
#   都算庄家赢，玩家要吃亏 10 到 14 个百分点。
# - **波动**：如果没有翻倍计分的特殊牌型，标准差都接近 1。十点半一轮的得分从 −5 到 +5 都有可能，标准差是 1.30。
# - **技巧的价值**：在我们的两种玩法里最小，在英式二十一点（3.9 个百分点）和经典二十一点（3.1）里最大。
# - **庄家的最佳停牌点数**：除了两个例外，都正是预设里的点数。俄式二十一点里，16 点比 17 点略好；
#   而“花牌算一点”的庄家在 15 点而不是 18 点停牌，白白让出了 11 个百分点。
#
# 把玩家优势和波动合起来，就能回答玩家最关心的问题：玩 100 轮之后，我会领先吗？

# %%
after_100 = pd.concat([t21.ahead(game, rounds=100) for game in family], ignore_index=True)
chart = charts.ahead(after_100)

# %% guard
assert points(after_100["ahead"], 0) == [88, 50, 41, 15, 11, 9, 21]

# %% [markdown]
# Pontoon and ochko have the same edge, −11.5%, yet the player ends ahead 15% of the time in one and 11% in the other.
# A wider spread gives luck more room to hide a bad edge.
#
# ## 7. The same three questions in ten and a half
#
# Here the target is 10½, faces count ½, and the dealer stops at 7. As in section 1, let the dealer stop two points
# sooner, add two jokers that count any whole number from 1 to 13, and make faces count 1.
# --- zh
# 英式和俄式二十一点的玩家优势都是 −11.5%，可是玩家最后领先的概率，一个是 15%，一个是 11%。
# 波动越大，运气就越容易盖过劣势。
#
# ## 7. 把同样的三个问题放到十点半里
#
# 十点半的目标是 10½ 点，花牌算半点，庄家 7 点停牌。像第 1 节那样，让庄家提早两点停牌，加两张可以算 1 到 13
# 任意整数点的王，再让花牌算 1 点。

# %%
from_ten = t21.attribute("ten_and_a_half", {"dealer_stops_at": 5, "jokers": 2, "face": 1})
chart = charts.attribution(from_ten)

# %%
ten_stops = t21.sweep("ten_and_a_half", {"dealer_stops_at": np.arange(4, 9.5, 0.5)}, method="exact")
chart = charts.sweep(
    ten_stops, title=tr("Ten and a half: the edge by where the dealer stops", "十点半：玩家优势随庄家停牌点数的变化")
)

# %% guard
assert points(from_ten["alone"]) == [12.7, 2.8, -5.4]
assert points(from_ten[["alone", "share"]].sum()) == [10.1, 6.5]
edge = ten_stops.set_index("dealer_stops_at")["edge"]
assert edge.index[edge.abs() < 0.01].tolist() == [5.5, 8.5]
assert points([edge[5.5], edge[8.5]], 2) == [-0.72, 0.04]
half, whole = (t21.solve(t21.preset("ten_and_a_half", face=face)).payoffs for face in (0.5, 1))
assert points([half[3], whole[3]]) == [3.6, 2.5] and {2, 4} <= set(half.index) - set(whole.index)

# %% [markdown]
# - **The dealer's stop** is again the largest lever: stopping at 5 is worth 12.7 points. Unlike our two games, this one
#   has a curve that crosses zero, and twice: it is within a point of even at 5½ and at 8½.
# - **Jokers** help the player here too, by 2.8 points.
# - **Faces that count 1** cost the player 5.4 points, for here that is a rise. Without half points nobody can make
#   10½, and the player's wins with five small cards fall from 3.6% of rounds to 2.5%.
#
# The three changes add up to 10.1 points one at a time, and to only 6.5 together. In classic blackjack they reinforced
# each other, so a finding about one game need not carry over to its relatives.
#
# ## 8. A dealer who chooses
#
# So far a stopping total has been compared only with other totals. The true yardstick is the best that any dealer could
# do. In an **equilibrium** both sides choose, each knows the other's strategy, and neither gains by changing. The
# player's edge there is the game's **value**, and `method="equilibrium"` proves it to within 0.01 points.
#
# ### What does the fixed rule give away?
# --- zh
# - **庄家的停牌点数**仍然是影响最大的一项：5 点就停牌，值 12.7 个百分点。和我们的两种玩法不同，这条曲线会穿过零，
#   而且穿过两次：庄家在 5½ 点或 8½ 点停牌时，玩家优势与零相差都不到 1 个百分点。
# - **王**在这里同样对玩家有利，值 2.8 个百分点。
# - **花牌算 1 点**却让玩家损失 5.4 个百分点，因为在这里点数是变大了。没有了半点，谁也凑不出十点半；
#   玩家靠“五小”获胜的比例也从 3.6% 降到 2.5%。
#
# 三项改动各自的效果加起来是 10.1 个百分点，一起改却只有 6.5。在经典二十一点里它们是相互加强的，
# 所以一种玩法的结论不能直接搬到同类玩法上。
#
# ## 8. 自己做决定的庄家
#
# 到目前为止，我们只是拿一个停牌点数和别的停牌点数比。真正的标尺，是庄家最好能做到什么程度。在**均衡**里，
# 双方都自己做决定，都知道对方的策略，而且谁改变打法都得不到好处。这时的玩家优势叫做这种玩法的**博弈值**。
# `method="equilibrium"` 能把它算到误差不超过 0.01 个百分点。
#
# ### 固定的规则让出了多少？

# %%
values = t21.compare(list(family), method="equilibrium").set_index("rules")["edge"]
fixed = relatives.set_index("rules")["edge"]


def in_points(edges):
    return (100 * edges).round(1)


gives_away = pd.DataFrame(
    {
        tr("edge, fixed rule (%)", "固定规则下的玩家优势（%）"): in_points(fixed),
        tr("value (%)", "博弈值（%）"): in_points(values),
        tr("points given away", "让出的百分点"): in_points(fixed - values),
    }
)
t21.in_words(gives_away)

# %% guard
assert points(values.iloc[:2]) == [0.4, 0.0]
assert points(fixed - values, 0) == [11, 1, 1, 2, 1, 6, 6]
assert points((fixed - values)[["face_one", "classic"]]) == [11.1, 1.4]

# %% [markdown]
# The face-one game is worth +0.4%, so **stopping at 15 gives away 11.1 points**. The joker game is even. Every other
# fixed rule is too kind to the player as well: by 1.4 points in classic blackjack, and by over 5 in sette e mezzo and
# ten and a half.
#
# What does that better dealer do? Here is ten and a half, where the player's first card is face down and the rest
# are face up.
# --- zh
# “花牌算一点”的博弈值是 +0.4%，可见 **15 点停牌让出了 11.1 个百分点**。“带王二十一点”则是双方均等。
# 其他玩法的固定规则也都便宜了玩家：经典二十一点让出 1.4 个百分点，七点半和十点半都超过 5 个。
#
# 更高明的庄家是怎么打的？
# 以十点半为例，玩家的第一张牌是暗牌，其余都是明牌。

# %%
both = t21.equilibrium("ten_and_a_half")
chart = charts.strategy("ten_and_a_half", both.player, dealer=both.dealer, side="dealer")

# %% [markdown]
# On the whole, the more the player shows, the further the dealer draws. In a few cells the dealer tosses a coin, since
# a player could exploit either sure move. To meet this dealer, run
# `t21.play("ten_and_a_half", dealer=both.dealer)`.
#
# ### What is the best rule that fits on a card?
#
# Nobody can learn that chart. So take each game's best total from section 6, and allow **one more line**. A dealer's
# strategy is a function of the dealer's own view, and `solve(game, dealer=...)` gives a perfect player's edge against
# it. We try each line where it applies and is quick to solve.
# --- zh
# 大体上，玩家的明牌越大，庄家抓得越多。有几格庄家要抛硬币决定，因为无论固定选哪一种，都会被玩家利用。
# 想和这个庄家过招，请运行 `t21.play("ten_and_a_half", dealer=both.dealer)`。
#
# ### 一张卡片写得下的最好规则是什么？
#
# 这张图谁也背不下来。所以我们取第 6 节里每种玩法的最佳停牌点数，只许**再加一句话**。庄家的策略是一个函数，
# 参数是庄家自己看到的局面；`solve(game, dealer=...)` 给出从不出错的玩家对它的优势。每句话只在用得上、
# 又算得快的玩法里试。


# %%
def stop_later(stop, more, when):
    return lambda view: view.total < stop + more * when(view)


def beat_face_up(stop):
    return lambda view: view.total < stop or view.total <= view.rules.total(view.player_cards) < view.rules.target


def cards_for(game, stop):
    opening = max(t21.preset(game).opening_cards, 1)
    cases = {
        tr("if soft", "软点数时"): lambda view: view.soft,
        tr("if the player drew", "玩家抓过牌时"): lambda view: view.player_count > opening,
    }
    if game not in ("face_one", "joker"):
        cases[tr("with 4 cards or more", "已有 4 张牌或更多时")] = lambda view: len(view.cards) >= 4
    cards = {tr("none", "不用加"): t21.stand_at(stop)}
    for case, when in cases.items():
        for more in (-1, 1, 2, 3):
            line = tr(f"{case}, stop at {stop + more:g}", f"{case}，{stop + more:g} 点停牌")
            cards[line] = stop_later(stop, more, when)
    if game in ("pontoon", "ten_and_a_half"):
        cards[tr("and beat the face-up total", "还要超过玩家明牌的点数")] = beat_face_up(stop)
    return cards


rows = []
for game, stop in zip(family, relatives[dealers_best], strict=True):
    left = pd.Series({line: t21.solve(game, dealer=card).edge for line, card in cards_for(game, stop).items()})
    gifts = in_points(left - values[game])
    rows.append([game, stop, gifts.iloc[0], left.round(5).idxmin(), gifts.min()])
headings = tr(
    ["points given away", "one more line", "points given away then"],
    ["让出的百分点", "再加一句话", "此时让出的百分点"],
)
on_a_card = pd.DataFrame(rows, columns=["rules", "dealer_stops_at", *headings])
t21.in_words(on_a_card)

# %% guard
alone, line, then = (on_a_card[heading] for heading in headings)
assert alone.tolist() == [0.1, 0.5, 1.4, 2.3, 1.1, 5.8, 5.5]
assert then.tolist() == [0.1, 0.3, 1.2, 1.6, 1.1, 5.5, 1.8]
assert line[[0, 4]].tolist() == [tr("none", "不用加")] * 2 and tr("beat", "超过") in line[6]
assert all(tr("soft", "软") in each for each in line[1:4])
short = t21.preset("sette_e_mezzo", max_cards=5)
assert points([t21.solve(short).edge - t21.solve(short, dealer=beat_face_up(5)).edge]) == [3.6]

# %% [markdown]
# - **In the face-one game, "stop at 18" is all that one needs.** It gives away 0.1 points, and no line of ours helps.
# - Where a card can count in two ways, as in the joker game and pontoon, it pays to draw further on a soft total.
# - In ten and a half, **"reach 7, and beat the face-up total"** cuts the gift from 5.5 points to 1.8. Sette e mezzo has
#   too many hands to solve against that line, but with a limit of five cards the line gains 3.6 points there.
#
# ### What is seeing the player's cards worth?
#
# `player_hides` is how many of the player's first cards are face down, and `None` hides them all. Find the value of
# each folk game with all of them face down and with all of them face up, and set the usual way between the two.
# --- zh
# - **在“花牌算一点”里，一句“18 点停牌”就够了**。它只让出 0.1 个百分点，我们试的哪句话都帮不上忙。
# - 如果有的牌能算两种点数，如“带王二十一点”和英式二十一点，软点数时多抓一些是值得的。
# - 在十点半里，**“抓到 7 点，还要超过玩家明牌的点数”**，能把让出的 5.5 个百分点减到 1.8。七点半的手牌组合太多，
#   算不了这句话；不过若限定最多五张牌，它在那里能挽回 3.6 个百分点。
#
# ### 看得到玩家的牌，值多少？
#
# `player_hides` 是玩家的前几张牌为暗牌，`None` 表示全是暗牌。对四种民间玩法，分别求出全是暗牌和全是明牌时的博弈值，
# 再把通常的玩法放在两者之间比较。

# %%
folk = ["pontoon", "ochko", "sette_e_mezzo", "ten_and_a_half"]
hiding = t21.sweep({game: game for game in folk}, {"player_hides": [None, 0]}, method="equilibrium")
face_down, face_up = (hiding[first::2].set_index("rules")["edge"] for first in (0, 1))
seeing = pd.DataFrame(
    {
        tr("value, all face down (%)", "全是暗牌时的博弈值（%）"): in_points(face_down),
        tr("the usual face-up cards (points)", "通常的明牌值几个百分点"): in_points(face_down - values[folk]),
        tr("all face up (points)", "全是明牌值几个百分点"): in_points(face_down - face_up),
    }
)
t21.in_words(seeing)

# %% guard
assert points(face_down - values[folk])[1:] == [0.0, 4.1, 2.4]
assert abs(face_down["pontoon"] - values["pontoon"] - 0.0025) < 0.0002
assert points(face_down - face_up, 0) == [8, 9, 12, 9]
assert [t21.preset(game).player_hides for game in folk] == [2, None, 1, 1]
assert (t21.preset("face_one").order, t21.preset("face_one").opening_cards) == ("dealer_first", 0)

# %% [markdown]
# Seeing every card would be worth 8 to 12 points to the dealer. The usual face-up cards are worth 4.1 in sette e mezzo
# and 2.4 in ten and a half, where only one card is hidden. Pontoon hides two, which leaves a quarter of a point, and
# ochko shows none. In the face-one game seeing is worth nothing, since the dealer has finished before the player has a
# card. The joker game with face-up cards is too large to solve.
#
# ## 9. A game of your own
#
# **Start from the nearest preset, and change what differs.** Suppose that your family plays to 12½, with the tens taken
# out and no limit on cards, and that two cards that are each a 5 or a 6 win outright for the player. Then **read the
# rules back**, and hold each sentence against the game as you know it. `help(t21.Rules)` lists every field.
# --- zh
# 如果每张牌都看得到，庄家能多得 8 到 12 个百分点。通常的明牌在七点半里值 4.1，在十点半里值 2.4，这两种玩法都只有
# 一张暗牌。英式二十一点有两张暗牌，庄家只能多得约 0.25；俄式二十一点本来就没有明牌。在“花牌算一点”里，
# 看牌一分不值，因为玩家还没拿到牌，庄家就已经抓完了。“带王二十一点”若有明牌，规模太大，无法求解。
#
# ## 9. 为自己的玩法建模
#
# **先找最接近的预设，再改不同的地方**。假设你家的玩法是凑 12½ 点，牌里去掉 10，手牌张数不限；玩家的手牌若只有两张，
# 且每张都是 5 或 6，就直接获胜。写好之后**把规则读一遍**，逐句和你熟悉的玩法核对。全部规则项见 `help(t21.Rules)`。

# %%
lucky = {"name": tr("lucky pair", "幸运双张"), "cards": 2, "ranks": ["5", "6"], "holder": "player"}
mine = t21.preset("ten_and_a_half", target=12.5, dealer_stops_at=9, pack={"10": 0}, max_cards=None, specials=[lucky])
mine.describe()

# %% [markdown]
# **Try some hands whose winner you know**, so that a slip shows now and not in your figures. Last, **tune one
# number**: what should the lucky pair score, for the game to be even? A grid can name one entry of a table, as here, or
# as in `"values.K"` and `"pack.10"`.
# --- zh
# 再**用几手你知道输赢的牌来检验**，免得写错了规则还蒙在鼓里。最后**调整一个数**：幸运双张该得几分，游戏才公平？
# 取值表可以只改某个规则项里的一条，下面就是一例，`"values.K"` 和 `"pack.10"` 也是。

# %%
assert mine.judge("5 6", "9 3 K") == "win"  # the lucky pair beats even 12½ || 幸运双张连 12½ 点也能赢
assert mine.judge("9 2", "5 6") == "loss"  # equal totals go to the dealer || 点数相同算庄家赢

pays = t21.sweep(mine, {f"specials.{lucky['name']}.pays": range(1, 11)}, method="exact")
pays_chart = charts.sweep(pays)

# %% guard
assert pays["edge"].abs().idxmin() == 7 - 1
assert points(pays["edge"][[0, 6]]) == [-15.6, -0.7]

# %% [markdown]
# At a score of 1 the edge is −15.6%. A score of 7 brings it nearest to even, at −0.7%.
#
# ## Keep your results
#
# A chart is saved through its figure, as PNG, PDF or SVG. A table's last columns say how to run each row again, so its
# CSV file is a full record. `keep_sweep` writes a table and a chart, as you drew it, into the folder `study_results`.
# If different ones are there under that name, the new ones get a number.
# --- zh
# 幸运双张只得 1 分时，玩家优势是 −15.6%；得 7 分时最接近公平，为 −0.7%。
#
# ## 保存结果
#
# 图表通过它的 `figure` 保存，可以存成 PNG、PDF 或 SVG。表格的最后几列记录了重新计算每一行所需的信息，存成 CSV
# 就是一份完整的记录。`keep_sweep` 把一张表和你画好的图原样写到 `study_results` 文件夹里。如果那里已有同名
# 但内容不同的文件，新文件的名字会加上编号。


# %%
def keep_sweep(table, chart, name):
    folder, picture = Path("study_results"), io.BytesIO()
    folder.mkdir(exist_ok=True)
    chart.figure.savefig(picture, format="png", dpi=200)
    text = table.to_csv(index=False, lineterminator="\n").encode(
        "utf-8-sig"
    )  # as Excel expects || 这样 Excel 打开不乱码
    for number in itertools.count(1):
        stem = name if number == 1 else f"{name}_{number}"
        files = {folder / f"{stem}.csv": text, folder / f"{stem}.png": picture.getvalue()}
        if all(not file.exists() or file.read_bytes() == data for file, data in files.items()):
            for file, data in files.items():
                file.write_bytes(data)
            return list(files)


saved, picture = keep_sweep(pays, pays_chart, "lucky_pair")
print(saved.as_posix(), picture.as_posix())

# %% guard
again = pd.read_csv(saved).iloc[6]
assert abs(t21.solve(again["rules_spec"]).edge - again["edge"]) < 1e-12
before = picture.read_bytes()
others = keep_sweep(pays, charts.sweep(pays, measure="win"), "lucky_pair")
assert [file.name for file in others] == ["lucky_pair_2.csv", "lucky_pair_2.png"]
assert before.startswith(b"\x89PNG") and before == picture.read_bytes() != others[1].read_bytes()
assert keep_sweep(pays, pays_chart, "lucky_pair") == [saved, picture]

# %% [markdown]
# Save the house rules of section 5 too, so that a class can play them with
# `t21.play(t21.load_rules("fair_house_rules.toml"))`. You may have edited an older file, so it is never replaced.
# --- zh
# 再把第 5 节推荐的规则存成文件，上课时运行 `t21.play(t21.load_rules("fair_house_rules.toml"))` 就可以玩了。
# 已有的同名文件可能被你改过，所以不会被替换。


# %%
def keep(rules, file):
    if not file.exists():
        rules.save(file)
    try:
        same = t21.load_rules(file) == rules
    except ValueError:
        same = False
    if same:
        return tr(f"{file} holds these rules.", f"{file} 里就是这套规则。")
    return tr(
        f"{file} is an older file that DIFFERS from these rules. It was left as it is: rename it, and run this again.",
        f"{file} 是以前的文件，内容与这套规则不同，没有改动它。请给它改个名字，再运行一次。",
    )


print(keep(house, Path("fair_house_rules.toml")))

# %% guard
file = Path("fair_house_rules.toml")
assert tr("DIFFERS", "不同") not in keep(house, file) and tr("DIFFERS", "不同") in keep(mine, file)
assert t21.load_rules(file) == house
assert tr("DIFFERS", "不同") in keep(house, saved)

# %% [markdown]
# ## Findings
#
# 1. **Rules interact.** Added to classic blackjack, a dealer who stops at 15, two jokers and faces that count 1 are
#    worth 6.0, 3.6 and 0.7 points alone, and 21 together. The early stop has about half of that.
# 2. **A fixed strategy misranks games.** The face-one game is the best of the three under best play (+11.5%), and the
#    worst for a player who stands at 13 (−24.3%).
# 3. **The joker game as described is nearly fair**, for any stopping total from 13 to 17 (+0.5% to +2.1%). As coded, it
#    is not (+18.1%).
# 4. **One change makes the face-one game nearly fair** (+0.5%): the dealer stops at 18. A second, that the closer of
#    two bust hands wins, cuts ties from 21% of rounds to 12%, and leaves +0.7%.
# 5. **Our two games are kind to the player, and ask little skill.** Their four folk relatives, as we read them, give
#    a fixed dealer 10 to 14 points.
# 6. **In ten and a half the dealer's stop matters most too**, and jokers help, but faces that count 1 hurt.
# 7. **Against the best that any dealer could do, stopping at 15 gives away 11.1 points** in the face-one game, and
#    stopping at 18 only 0.1. In the folk games a dealer who chooses gains 1 to 6 points on the fixed rule.
#
# These hold for one player who may only hit or stand, and who plays perfectly; people will do somewhat worse. The house
# rule is the best of the 24 that we tried, not of all possible rules.
#
# To take the study further, change a grid above. `executor=` spreads a large one over more processors.
# --- zh
# ## 结论
#
# 1. **规则之间相互影响。** 在“经典二十一点”上，庄家 15 点停牌、加两张王、花牌算 1 点，
#    单独各值 6.0、3.6 和 0.7 个百分点，合在一起却值 21 个百分点，其中约一半来自庄家提早停牌。
# 2. **用固定的策略比较，会排错名次。** 按最优策略，“花牌算一点”在三种玩法中最有利（+11.5%）；若 13 点就停牌，
#    它却最不利（−24.3%）。
# 3. **按说明来玩，“带王二十一点”接近公平**：庄家在 13 到 17 点之间停牌，玩家优势都在 +0.5% 到 +2.1% 之间。
#    按代码来玩则不然（+18.1%）。
# 4. **只改一条规则，“花牌算一点”就接近公平了**（+0.5%）：庄家 18 点停牌。再改一条，让双方都爆牌时更接近 21 点的
#    一方赢，平局就从 21% 降到 12%，玩家优势为 +0.7%。
# 5. **我们的两种玩法对玩家宽厚，也不太讲技巧**。按我们的理解，四种民间玩法里，按固定规则抓牌的庄家都占
#    10 到 14 个百分点的便宜。
# 6. **在十点半里，影响最大的同样是庄家的停牌点数**；王对玩家有利，花牌算 1 点却对玩家不利。
# 7. **与庄家最好的打法相比，“花牌算一点”的 15 点停牌让出了 11.1 个百分点**，18 点停牌只让出 0.1。
#    在民间玩法里，自己做决定的庄家比固定规则多得 1 到 6 个百分点。
#
# 这些结论的前提是：只有一名玩家，只能抓牌或停牌，而且从不出错；真人的成绩会差一些。推荐的规则是我们试过的 24
# 种里最好的，不一定是所有规则里最好的。
#
# 想继续研究，可以修改上面的取值范围。用 `executor=` 可以把大规模的计算分给多个处理器。
