# build: execute
# ruff: noqa: I001
from build import tr

# %% [markdown]
# # A rule-balance study
#
# With best play, `face_one` gives the player an edge of +11.5%, and casino blackjack with hit and stand only
# (`classic`) gives −1.9%. Which rules make a game lopsided, and what small change would make this one fair?
#
# 1. What are an early-stopping dealer, jokers and faces that count 1 each worth, and how do they interact?
# 2. Does the ranking of the games depend on how they are played?
# 3. Where should the dealer stop?
# 4. How much do our assumptions about the `joker` game matter?
# 5. Which house rule should we recommend?
#
# The **edge** is the player's mean score in a round, and a **point** is one percentage point of it. Each round is dealt
# from a freshly shuffled deck. Figures are exact and suppose best play, unless they say otherwise. The notebook takes
# about a minute to run.
# --- zh
# # 规则平衡研究
#
# 按最优策略来玩，`face_one` 的玩家优势是 +11.5%，而只能抓牌或停牌的赌场玩法（`classic`）是 −1.9%。
# 是哪些规则让游戏一边倒？做什么样的小改动，就能让它变得公平？
#
# 1. 庄家提早停牌、加入王、花牌算 1 点，各值多少？它们如何相互影响？
# 2. 几种玩法的排名，会不会随策略而变？
# 3. 庄家应该在几点停牌？
# 4. 我们对 `joker` 玩法所做的假设，对结论有多大影响？
# 5. 应该推荐哪一套规则？
#
# **玩家优势**是玩家平均每轮的得分，它的变化以**百分点**计。每轮都用重新洗过的牌。除非另有说明，文中数字都是
# 最优策略下的精确值。全部运行一遍大约需要一分钟。

# %%
from pathlib import Path

import twentyone as t21
from twentyone import charts

t21.set_language(tr("en", "zh"))

# %% [markdown]
# ## 1. What each rule is worth
#
# Give `classic` all three rules. A change's effect depends on which others came before it, so `attribute` reports two
# figures: its effect **alone**, and its **share** (the Shapley value), which is its effect averaged over every order in
# which the changes could be made. The shares add up to the whole change.
# --- zh
# ## 1. 每条规则值多少
#
# 把三条规则都加到 `classic` 上。一项改动的效果取决于在它之前已经改了什么，所以 `attribute` 给出两个数：
# **只改这一项**的效果，以及它的**贡献**（Shapley 值），也就是在所有可能的改动顺序下，它的效果的平均值。
# 各项贡献之和正好等于总的变化。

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
# How often the dealer goes bust || 庄家的爆牌率
crossed.pivot(index="face", columns="dealer_stops_at", values="dealer_bust").map("{:.1%}".format)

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
# not come from the dealer going bust: the table shows that bust rate, which falls from 13% to 8%. Two other things
# change. Small cards leave the dealer on a weak 15 or 16 more often. And they let the player climb past it at less
# risk: four ranks of the thirteen bust a hard 15, where seven did before.
#
# Now start from `face_one`. It already has the early stop and the low faces, so there we take those two away.
# --- zh
# 庄家 17 点停牌时，花牌算 1 点只值 0.7 个百分点；庄家 15 点停牌时却值 9.1。这份好处并非来自庄家爆牌：
# 上表是庄家的爆牌率，它反而从 13% 降到了 8%。真正变了的是另外两件事：小牌多了，庄家更常停在较弱的 15 或 16 点；
# 玩家要超过这个点数，风险也小了：硬 15 点再抓一张，十三种牌里只有四种会爆牌，原来是七种。
#
# 再从 `face_one` 出发。它本来就是庄家提早停牌、花牌算 1 点，所以这两条要反过来改。

# %%
from_face_one = t21.attribute("face_one", {"dealer_stops_at": 17, "jokers": 2, "face": 10})
chart = charts.attribution(from_face_one)

# %% guard
assert points(from_face_one["alone"]) == [-9.1, 5.4, -8.0]
assert points(from_face_one["share"]) == [-6.2, 3.8, -5.4]

# %% [markdown]
# Here each change does more alone than its share. Taking away the early stop costs 9.1 points, and taking away the low
# faces costs 8.0, but their shares are only 6.2 and 5.4: much of the edge needs both rules, and can be lost only once.
# Jokers help the player from either start.
#
# ## 2. The ranking depends on the strategy
#
# It is tempting to compare games under one simple strategy, such as standing at a fixed total. Is that safe?
# --- zh
# 这一次，每项改动单独的效果都大于它的贡献。取消提早停牌，玩家损失 9.1 个百分点；花牌改算 10 点，损失 8.0；
# 可两者的贡献只有 6.2 和 5.4。这是因为很大一部分优势要靠两条规则同时存在，而这部分只能失去一次。
# 无论从哪种玩法出发，王都对玩家有利。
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
# It is not. `face_one` is the best of the three games for a good player, and by far the worst, at −24.3%, for one who
# stands at 13. Standing at 17 makes `joker` look like the dealer's game, which it is not. Standing at 15 makes
# `face_one` and `joker` look exactly fair, and that is no accident: the player is then copying the dealer, under rules
# that treat both sides alike. So we compare games under best play, which adapts to each.
#
# ## 3. Where should the dealer stop?
#
# `fairest` ranks a grid of rules by distance from an even game. Its `skill` is how much best play gains over the best
# rule of the form "stand at n", and `stand_at` is that n.
# --- zh
# 不可靠。对会玩的人来说，`face_one` 是三种玩法里最有利的；对 13 点就停牌的人来说，它却是最不利的，玩家优势低到
# −24.3%。若统一在 17 点停牌，`joker` 看起来对庄家有利，其实不然。若统一在 15 点停牌，`face_one` 和 `joker`
# 看起来完全公平。这不是巧合：此时玩家的打法和庄家一样，而规则对双方是对称的。所以我们用最优策略来比较，
# 它会随规则而调整。
#
# ## 3. 庄家应该在几点停牌？
#
# `fairest` 把一组规则按接近公平的程度排序。其中 `skill` 是技巧的价值，即最优策略比最好的“到 n 点就停牌”
# 高出多少玩家优势；`stand_at` 就是这个 n。

# %%
stops = {"dealer_stops_at": range(13, 20)}
chart = charts.sweep(
    t21.sweep("face_one", stops, method="exact"),
    title=tr("face_one: the edge by where the dealer stops", "face_one：玩家优势随庄家停牌点数的变化"),
)

# %%
face_one_stops = t21.fairest("face_one", stops)
face_one_stops[["dealer_stops_at", "edge", "tie", "skill", "stand_at"]].head(3).round(4)

# %%
chart = charts.sweep(
    t21.sweep("joker", stops, method="exact"),
    title=tr("joker: the edge by where the dealer stops", "joker：玩家优势随庄家停牌点数的变化"),
)

# %%
joker_stops = t21.fairest("joker", stops)
joker_stops[["dealer_stops_at", "edge", "tie", "skill", "stand_at"]].head(3).round(4)

# %% guard
assert (face_one_stops["dealer_stops_at"][0], joker_stops["dealer_stops_at"][0]) == (18, 15)
assert points([face_one_stops["edge"][0], joker_stops["edge"][0]]) == [0.5, 0.5]
assert min(face_one_stops["edge"].min(), joker_stops["edge"].min()) > 0

# %% [markdown]
# The fairest stopping total is **18 for `face_one`** and **15 for `joker`**, and each leaves the player +0.5%. Neither
# curve crosses zero, and neither can: a player who copies the dealer breaks even, and best play does no worse.
#
# ## 4. How much do our assumptions matter?
#
# `joker` comes from a console game whose description does not say when the dealer stops. We assumed 15, and that each
# joker counts by itself. Here are other guesses, and two other readings of the same game: its flowchart and its code.
# --- zh
# 最公平的停牌点数，**`face_one` 是 18 点**，**`joker` 是 15 点**，玩家优势都只剩 +0.5%。两条曲线都没有降到零以下，
# 也不可能降到零以下：玩家只要照搬庄家的打法就能不输不赢，而最优策略不会比这更差。
#
# ## 4. 我们的假设影响有多大？
#
# `joker` 来自一个控制台游戏，它的说明里没有写庄家何时停牌。我们假设是 15 点，并假设每张王各自计点。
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
chart = charts.edges(assumptions, title=tr("Readings of the joker game", "对 joker 玩法的几种解读"))

# %% guard
edge = joker_stops.set_index("dealer_stops_at")["edge"].sort_index()
assert points([edge.loc[13:17].min(), edge.loc[13:17].max(), edge[19]]) == [0.5, 2.1, 9.7]
assert abs(assumptions["edge"][4] - assumptions["edge"][0]) < 0.001
assert points(assumptions["edge"][5:]) == [1.2, 18.1]

# %% [markdown]
# "`joker` is nearly fair" survives any stopping total from 13 to 17, where the edge stays between +0.5% and +2.1%,
# though our guess happens to be the fairest of them. It fails at 19. How jokers are scored moves the edge by less than
# 0.1 points. But the finding is about the game **as described**. In the game as coded, the dealer must take a card
# whenever the player does, and best play exploits that for +18.1%.
#
# ## 5. A fair house rule
#
# We want a variant of `face_one` that is within one point of even and, among those, rewards skill most. We search the
# rules that are easy to explain at a table: where the dealer stops, and who wins the two kinds of tie.
# --- zh
# 庄家在 13 到 17 点之间的任何点数停牌，玩家优势都在 +0.5% 到 +2.1% 之间，所以“`joker` 接近公平”的结论仍然成立，
# 只是我们假设的 15 点恰好是其中最公平的。若是 19 点停牌，结论就不成立了。王的计点方式影响不到 0.1 个百分点。
# 不过，这个结论只适用于**说明里写的**那个游戏。按代码的写法，玩家每抓一张，庄家就必须跟着抓一张；
# 最优策略利用这一点，能把玩家优势提高到 +18.1%。
#
# ## 5. 一套公平的规则
#
# 我们想找 `face_one` 的一个变体：玩家优势与零相差不到 1 个百分点，在此前提下技巧的价值越大越好。
# 只考虑在牌桌上一句话就能讲清的规则：庄家几点停牌，以及两种平局各算谁赢。

# %%
grid = {"dealer_stops_at": range(15, 19), "both_bust": ["tie", "dealer", "closest"], "equal_totals": ["tie", "dealer"]}
candidates = t21.fairest("face_one", grid)
chart = charts.fairness(candidates)

# %%
fair = candidates[candidates["edge"].abs() < 0.01].sort_values("skill", ascending=False)
fair[[*grid, "edge", "tie", "skill", "stand_at"]].round(4)

# %% guard
assert len(candidates) == 24
assert fair[list(grid)].to_numpy().tolist() == [[18, "closest", "tie"], [18, "tie", "tie"], [15, "dealer", "dealer"]]
assert points(fair["edge"]) == [0.7, 0.5, 0.7]
assert points(fair["tie"], 0) == [12, 21, 0]
assert points(fair["skill"]) == [0.7, 0.5, 0.1]
assert points([face_one_stops.set_index("dealer_stops_at")["skill"][15]], 2) == [0.03]
assert abs(t21.solve(fair["rules_spec"].iloc[0], t21.stand_at(18)).edge) < 1e-9

# %% [markdown]
# Three of the 24 games qualify. The smallest change is to make the dealer stop at 18, but then 21% of rounds are ties.
# We recommend one more: **the dealer stops at 18, and if both go bust, the closer total wins.** The edge is +0.7%, and
# ties fall to 12%. A player who simply stands at 18 breaks exactly even, so all of that edge is earned by skill. It is
# a modest reward, but in `face_one` skill is worth only 0.03 points.
#
# As a check by another method, simulate the old game and the new on the same shuffles. The exact change in edge
# should fall inside the 95% interval.
# --- zh
# 24 种规则里有三种符合要求。最小的改动是让庄家 18 点停牌，但这样会有 21% 的牌局是平局。我们建议再多改一条：
# **庄家 18 点停牌；双方都爆牌时，更接近 21 点的一方赢。** 这时玩家优势是 +0.7%，平局降到 12%。
# 只会“到 18 点就停牌”的玩家恰好不输不赢，所以这点优势全靠技巧挣来。回报虽然不大，但在原来的 `face_one` 里，
# 技巧只值 0.03 个百分点。
#
# 最后换一种方法来验证：用同样的洗牌结果模拟新旧两种规则。玩家优势变化的精确值应当落在 95% 置信区间之内。

# %%
house = t21.preset("face_one", dealer_stops_at=18, both_bust="closest")
pair = {"face_one": "face_one", tr("house rules", "推荐的规则"): house}
check = t21.compare(pair, rounds=1_000_000, rng=21, baseline=0)
check["exact_change"] = t21.compare(pair, method="exact", baseline=0)["edge_change"]
check[["rules", "edge_change", "edge_change_low", "edge_change_high", "exact_change"]].round(4)

# %% guard
assert check["rules_spec"][1] == fair["rules_spec"].iloc[0]
assert check["exact_change"].between(check["edge_change_low"], check["edge_change_high"]).all()

# %% [markdown]
# They agree. Save the rules, so that a class can play them with `t21.play(t21.load_rules("fair_house_rules.toml"))`.
# --- zh
# 两种方法的结果一致。把规则存成文件，上课时运行 `t21.play(t21.load_rules("fair_house_rules.toml"))` 就可以玩了。

# %%
file = Path("fair_house_rules.toml")
if file.exists():
    print(tr(f"{file} is there already, and was left as it is.", f"{file} 已经存在，没有改动它。"))
else:
    house.save(file)
    print(file.read_text(encoding="utf-8"))

# %% guard
assert t21.load_rules(file) == house

# %% [markdown]
# ## Findings
#
# 1. **Rules interact.** Added to `classic`, a dealer who stops at 15, two jokers and faces that count 1 are worth 6.0,
#    3.6 and 0.7 points alone, and 21 together. The early stop has about half of that.
# 2. **A fixed strategy misranks games.** `face_one` is the best of the three under best play (+11.5%), and the worst
#    for a player who stands at 13 (−24.3%).
# 3. **`joker` as described is nearly fair**, for any stopping total from 13 to 17 (+0.5% to +2.1%). As coded, it is not
#    (+18.1%).
# 4. **Two changes make `face_one` fair** (+0.7%): the dealer stops at 18, and the closer of two bust hands wins.
#
# These hold for one player who may only hit or stand, and who plays perfectly; people will do somewhat worse. The house
# rule is the best of the 24 that we tried, not of all possible rules.
#
# To take the study further, change a grid above. Every table's last columns say how to run a row again, so
# `to_csv` keeps a full record, and every study takes `executor=` to spread a large grid over more processors.
# --- zh
# ## 结论
#
# 1. **规则之间相互影响。** 在 `classic` 上，庄家 15 点停牌、加两张王、花牌算 1 点，单独各值 6.0、3.6 和 0.7
#    个百分点，合在一起却值 21 个百分点，其中约一半来自庄家提早停牌。
# 2. **用固定的策略比较，会排错名次。** 按最优策略，`face_one` 在三种玩法中最有利（+11.5%）；若 13 点就停牌，
#    它却最不利（−24.3%）。
# 3. **按说明来玩，`joker` 接近公平**：庄家在 13 到 17 点之间停牌，玩家优势都在 +0.5% 到 +2.1% 之间。
#    按代码来玩则不然（+18.1%）。
# 4. **改两条规则，`face_one` 就公平了**（+0.7%）：庄家 18 点停牌；双方都爆牌时，更接近 21 点的一方赢。
#
# 这些结论的前提是：只有一名玩家，只能抓牌或停牌，而且从不出错；真人的成绩会差一些。推荐的规则是我们试过的 24
# 种里最好的，不一定是所有规则里最好的。
#
# 想继续研究，可以修改上面的取值范围。每张表的最后几列记录了重新计算该行所需的信息，用 `to_csv` 保存即可留档；
# 各个研究函数都接受 `executor=`，可以把大规模的计算分给多个处理器。
