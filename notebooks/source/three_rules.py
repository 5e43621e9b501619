# build: execute
# ruff: noqa: I001
from build import tr

# %% [markdown]
# # Three rules, by Monte Carlo
#
# Get closer to 21 than the dealer to win; go over, and you are **bust**. Two Chinese computer games add three rules
# between them:
# **the dealer stops at 15**, **a joker is worth whatever suits you from 1 to 13**, and **J, Q and K are worth 1**.
#
# Click the cell below, press **Shift + Enter**, and play a few rounds with all three. Then **guess**: does each rule
# make you win more often, or less? Which matters most? Go on a cell at a time, since Run All jumps to the answers.
# --- zh
# # 三条规则：用蒙特卡罗方法算一算
#
# 点数比庄家更接近 21 点就赢，超过就是**爆牌**。两款中文电脑游戏一共加了三条规则：
# **庄家 15 点就停牌**，**王可以算 1 到 13 之间任何对你有利的点数**，**J、Q、K 只算 1 点**。
#
# 点一下下面的单元格，按 **Shift + Enter**，按这三条规则玩几轮。然后**猜一猜**：每条规则会让你赢得更多，还是更少？
# 哪一条影响最大？之后请逐格运行，因为“运行所有单元格”会直接跳到答案。

# %%
import time

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import twentyone as t21
from twentyone import charts

t21.set_language(tr("en", "zh"))
t21.play(t21.preset("face_one", jokers=2))

# %% [markdown]
# ## 1. Each rule, on and off
#
# A few rounds are mostly luck. The **Monte Carlo method** is to play very many, and count. We change one rule at a time
# in each game, and the player always makes the best choice.
#
# | game | the dealer stops at | jokers | J, Q and K count | who draws first | if both are bust |
# | --- | --- | --- | --- | --- | --- |
# | The face-one game, `face_one` | 15 | none | 1 | the dealer | a tie |
# | The joker game, `joker` | 15 | two | 11, 12 and 13 | the player, after three cards each | the lower total wins |
#
# A bar is the share of 20,000 simulated rounds, and the black marks at its end are its **95% interval**: how far off
# luck may have put it. The diamond is the exact chance, worked out from every possible round. The sentences give
# exact figures, so the bars differ from them a little.
#
# ### The stop at 15
# --- zh
# ## 1. 逐条比较：有无这条规则
#
# 只玩几轮，输赢主要看运气。**蒙特卡罗方法**就是玩很多很多轮，再数一数。我们在两种玩法里每次只改一条规则，
# 玩家每一步都按最优策略来选。
#
# | 玩法 | 庄家几点停牌 | 王 | J、Q、K 的点数 | 谁先抓牌 | 双方都爆牌 |
# | --- | --- | --- | --- | --- | --- |
# | 花牌算一点 `face_one` | 15 | 没有 | 1 | 庄家 | 平局 |
# | 带王二十一点 `joker` | 15 | 两张 | 11、12、13 | 玩家（双方开局各发三张） | 点数小的赢 |
#
# 横条是模拟两万轮得到的比例，末端的黑色短线是它的 **95% 置信区间**，表示运气可能带来多大的出入。
# 菱形是精确值，由所有可能的牌局算出；图下文字里的数也是精确值，所以和横条略有出入。
#
# ### 庄家 15 点停牌


# %%
def on_and_off(title, rule, in_face_one, in_joker):
    def both_games(**how):
        values = {"face_one": in_face_one, "joker": in_joker}
        return pd.concat([t21.sweep(game, {rule: values[game]}, **how) for game in values])

    simulated, exact = both_games(rounds=20_000, rng=21), both_games(method="exact")
    charts.outcomes(simulated, exact=exact, title=title)
    return exact


stop = on_and_off(tr("A stop at 15, or at 17?", "15 点停牌，还是 17 点？"), "dealer_stops_at", [15, 17], [15, 17])


# %% guard
def points(values, digits=1):
    return [round(100 * value, digits) for value in values]


def gains(table, measure="win"):
    return points(table[measure].to_numpy()[::2] - table[measure].to_numpy()[1::2])


assert gains(stop) == [7.9, -0.8] and (t21.preset("face_one").both_bust, t21.preset("joker").both_bust) == (
    "tie",
    "closest",
)
assert [
    (g.dealer_stops_at, g.jokers, g.face, g.order, g.opening_cards) for g in map(t21.preset, ["face_one", "joker"])
] == [
    (15, 0, 1, "dealer_first", 0),
    (15, 2, (11, 12, 13), "player_first", 3),
]

# %% [markdown]
# **The stop at 15 adds 7.9 wins in 100 rounds of the face-one game.** In the joker game, where high cards make drawing
# dangerous, it is the dealer who gains: the player has 0.8 wins fewer.
#
# ### Jokers
# --- zh
# **在“花牌算一点”里，庄家 15 点停牌让玩家每 100 轮多赢 7.9 轮。** 在“带王二十一点”里，大牌多，抓牌很危险，
# 早停牌反而对庄家有利：玩家少赢 0.8 轮。
#
# ### 王

# %%
jokers = on_and_off(tr("Two jokers, or none?", "有两张王，还是没有？"), "jokers", [2, 0], [2, 0])

# %% guard
assert gains(jokers) == [2.8, -0.1] and gains(jokers, "loss")[1] == -0.7 and gains(jokers, "tie")[1] == 0.8

# %% [markdown]
# **Two jokers add 2.8 wins in 100 rounds of the face-one game,** though the dealer may draw them too. In the joker game
# they leave the wins almost as they were, and turn 0.7 losses into ties.
#
# ### Faces worth 1
# --- zh
# **在“花牌算一点”里，两张王让玩家每 100 轮多赢 2.8 轮，** 尽管庄家也可能抓到王。在“带王二十一点”里，
# 胜率几乎不变，只是有 0.7 轮由输变成平局。
#
# ### 花牌算 1 点

# %%
faces = on_and_off(tr("Faces worth 1, or more?", "花牌算 1 点，还是更多？"), "face", [1, 10], [1, (11, 12, 13)])

# %% guard
assert gains(faces) == [4.7, 3.9]

# %% [markdown]
# **Faces worth 1 help the player in both games:** by 4.7 wins in 100 rounds of the face-one game, and by 3.9 in the
# joker game.
#
# ## 2. All eight combinations
#
# Three rules, each on or off, make eight games. Read down the blue bars: in each pair, only the faces differ.
# --- zh
# **花牌算 1 点，在两种玩法里都对玩家有利：** 每 100 轮，“花牌算一点”多赢 4.7 轮，“带王二十一点”多赢 3.9 轮。
#
# ## 2. 全部八种组合
#
# 三条规则，每条可有可无，一共是八种玩法。请比较蓝色横条：每两行一组，组内只有花牌的点数不同。

# %%
rules = {"dealer_stops_at": [15, 17], "jokers": [0, 2], "face": [1, 10]}
eight = t21.sweep("face_one", rules, rounds=1_000_000, rng=21)
chart = charts.outcomes(eight)

# %% guard
solved = t21.sweep("face_one", rules, method="exact")
assert gains(solved) == [4.7, 5.1, -1.8, 0.9] and np.allclose(gains(eight), gains(solved), atol=0.15)
assert gains(solved, "loss")[2:] == [-2.2, -2.4]
wins = solved["win"].to_numpy().reshape(2, 2, 2)
assert (wins[0] > wins[1]).all() and (wins[:, 1] > wins[:, 0]).all()

# %% [markdown]
# The stop at 15 and the jokers add wins, whatever the other two rules are. The faces are different. Against a dealer
# who stops at 15, faces worth 1 add about 5 wins in 100 rounds. Against one who stops at 17, they **cost** about 2, or
# add only 1 if there are jokers. (They save about 2 losses there too: more rounds are ties.) The rules **interact**:
# what one is worth depends on the others.
#
# ## 3. How many rounds does it take?
#
# `sample` gives the simulated rounds themselves, a row each. Watch the share of wins settle as they add up.
# --- zh
# 不论另外两条规则怎样，庄家 15 点停牌和加两张王都让玩家赢得更多。花牌却不一样：庄家 15 点停牌时，花牌算 1 点
# 让玩家每 100 轮多赢约 5 轮；庄家 17 点停牌时，却**少赢**约 2 轮，有王的话也只多赢 1 轮。
# （这时玩家也少输约 2 轮，多出来的是平局。）
# 规则之间有**交互作用**：一条规则的作用有多大，要看其他规则是什么。
#
# ## 3. 要玩多少轮才看得出来？
#
# `sample` 给出模拟的每一轮，一轮一行。看看轮数增加时，胜率是怎样稳定下来的。

# %%
rounds = t21.sample("face_one", rounds=100_000, rng=21)
chart = charts.convergence(rounds, measure="win", exact=t21.solve("face_one"))

# %% [markdown]
# The band reaches 1.96 **standard errors** to each side, and four times the rounds make it half as wide. To see a
# rule's effect, play the game with it and without it, and subtract. The effect shows once the band of that
# **difference** is clear of zero.
# --- zh
# 色带向两边各伸出 1.96 个**标准误**；轮数变成四倍，色带就窄一半。要看一条规则的作用，就把有它和没有它的玩法各玩一遍，
# 再把胜率相减。等到这个**差**的色带不再包含 0，作用就看得出来了。

# %%
face_one = t21.preset("face_one")
pairs = {  # each rule's games: with it, and without || 每条规则的两种玩法：有它的，和没有它的
    tr("stop at 15", "15 点停牌"): (face_one, face_one.replace(dealer_stops_at=17)),
    tr("faces worth 1", "花牌算 1 点"): (face_one, face_one.replace(face=10)),
    tr("jokers", "两张王"): (face_one.replace(jokers=2), face_one),
}
ax = charts.axes(
    title=tr("What each rule adds, with its 95% interval", "每条规则让玩家多赢多少（色带是 95% 置信区间）"),
    xlabel=tr("rounds of each game", "每种玩法各玩多少轮"),
    ylabel=tr("more wins in 100 rounds", "每 100 轮多赢几轮"),
)
n, needed = np.geomspace(100, 100_000, 200).astype(int), {}
for number, (rule, games) in enumerate(pairs.items()):
    on, off = (t21.sample(game, rounds=100_000, rng=10 * number + side) for side, game in enumerate(games))
    difference = (on["outcome"] == "win").to_numpy(int) - (off["outcome"] == "win").to_numpy(int)
    effect, margin = difference.cumsum()[n - 1] / n, 1.96 * difference.std() / np.sqrt(n)
    needed[rule] = round(
        (1.96 * difference.std() / difference.mean()) ** 2
    )  # where margin = effect || 此时误差恰好等于作用
    ax.plot(n, 100 * effect, linewidth=2.5, label=rule)
    ax.fill_between(n, 100 * (effect - margin), 100 * (effect + margin), alpha=0.2)
ax.axhline(0, color="black")
ax.set(xscale="log", xlim=(100, 100_000), ylim=(-10, 25))
ax.xaxis.set_major_formatter("{x:,.0f}")
ax.legend(fontsize=13, frameon=False)
for rule, count in needed.items():
    print(tr(f"{rule}: about {count:,} rounds", f"{rule}：约 {count} 轮"))

# %% guard
effects = [t21.solve(on).win - t21.solve(off).win for on, off in pairs.values()]
in_theory = [(1.96 * 0.5**0.5 / effect) ** 2 for effect in effects]
assert [round(in_theory[0], -2), round(in_theory[1], -2), round(in_theory[2], -2)] == [300, 900, 2400]
assert all(0.75 < found / exact < 1.3 for found, exact in zip(needed.values(), in_theory, strict=True))

# %% [markdown]
# In theory the stop takes about **300** rounds of each game, the faces **900** and the jokers **2,400**. The figures
# above estimate those from the size of each effect; they are not read off the chart. Even then the band clears zero
# only half of the time, and twice as many rounds make that four times in five. An effect a third as large takes nine
# times as many rounds.
#
# ## 4. The whole method on one screen
#
# Here is a complete simulator for all eight games, with a player who stands at a fixed total. The trick is to play all
# the rounds **side by side**: each array has an entry for each round, and each step of the loop deals one card to all
# who still want one. `deal` gives shuffled decks, a row each. An ace is 1, J, Q and K are 11 to 13, and a joker is 14.
# --- zh
# 按理论计算，要看出 15 点停牌的作用，每种玩法大约要玩 **300** 轮，花牌要 **900** 轮，王要 **2400** 轮；上面的数字是
# 由模拟得到的作用大小算出的估计值，不是从图上读出的。
# 即使玩够了这么多轮，色带也只有一半的机会不包含 0；轮数再翻一倍，这个机会才升到约八成。
# 作用只有三分之一，就需要九倍的轮数。
#
# ## 4. 一屏看完整个方法
#
# 下面是一个完整的模拟程序，八种玩法都能玩，玩家抓到固定的点数就停。诀窍是让所有的牌局**同时进行**：
# 每个数组里，一轮占一个位置；循环每走一步，就给所有还要牌的人各发一张。`deal` 给出洗好的牌，一副一行：
# A 是 1，J、Q、K 是 11 到 13，王是 14。


# %%
def play(cards, dealer_stops_at, jokers, face, stand_at=17):
    if jokers == 0:  # take any out || 有王就抽掉
        cards = cards[cards != 14].reshape(len(cards), 52)
    worth = np.array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, face, face, face, 1])  # by rank || 每种牌的点数
    used = np.zeros(len(cards), int)  # cards dealt from each deck || 每副牌已经发了几张

    def draw_up_to(goal):
        low, wild, total = np.zeros((3, len(cards)), int)  # low counts a joker as 1 || low 把王算作 1 点
        while len(rows := np.flatnonzero(total < goal)):  # who wants a card || 哪些轮还要牌
            card = cards[rows, used[rows]]
            used[rows] += 1
            low[rows] += worth[card]
            wild[rows] += card == 14
            total = np.maximum(low, np.minimum(low + 12 * wild, 21))  # jokers fill up to 21 || 用王尽量凑到 21 点
        return np.where(total > 21, 0, total)  # any bust is below any total || 爆牌比任何点数都小

    dealer = draw_up_to(dealer_stops_at)
    player = draw_up_to(stand_at)
    return np.sign(player - dealer)  # +1 wins, 0 ties, -1 loses || +1 是胜，0 是平，-1 是负


# %% [markdown]
# Is it right? Give it the cards that the kit deals for a seed, and compare **every round** of all eight games.
# --- zh
# 它算得对吗？用同一个种子发牌，把八种玩法的**每一轮**都和 `twentyone` 的结果比一比。

# %%
for row in eight[list(rules)].to_dict("records"):
    game = face_one.replace(**row)
    ours = play(t21.deal(game, rounds=50_000, rng=1), **row)
    theirs = t21.sample(game, t21.stand_at(17), rounds=50_000, rng=1)["payoff"]
    assert (ours == theirs).all()
print(tr("All 400,000 rounds agree.", "40 万轮的结果全部一致。"))

# %% [markdown]
# How much does playing side by side save? Time three ways to shuffle and play the face-one game.
# --- zh
# 同时进行能省多少时间？用三种办法洗牌、玩“花牌算一点”，分别计时。


# %%
def one_at_a_time(rounds):
    pack, shuffler, score = [*range(1, 11), 1, 1, 1] * 4, np.random.default_rng(1), 0
    for _ in range(rounds):
        shuffler.shuffle(pack)
        deck, totals = iter(pack), []
        for goal in (15, 17):
            total = 0
            while total < goal:
                total += next(deck)
            totals.append(total if total <= 21 else 0)
        score += (totals[1] > totals[0]) - (totals[1] < totals[0])
    return score / rounds


ways = {
    tr("a Python loop", "Python 循环"): (50_000, one_at_a_time),
    tr("our NumPy", "我们的 NumPy 程序"): (200_000, lambda n: play(t21.deal(face_one, rounds=n), 15, 0, 1).mean()),
    "t21.simulate": (1_000_000, lambda n: t21.simulate(face_one, t21.stand_at(17), rounds=n).edge),
}
for way, (count, run) in ways.items():
    start = time.perf_counter()
    run(count)
    speed = round(count / (time.perf_counter() - start), -3)
    print(tr(f"{speed:>12,.0f} rounds a second: {way}", f"每秒 {speed:>12,.0f} 轮：{way}"))

# %% guard
assert abs(one_at_a_time(100_000) - t21.solve(face_one, t21.stand_at(17)).edge) < 0.01

# %% [markdown]
# The kit uses the same method. It is faster still, because it shuffles only the few cards that a round needs.
#
# ## 5. Common random numbers
#
# Much of the noise in a difference comes from one game being dealt better cards than the other. So deal **the same
# decks** to both; for jokers, the same decks with the jokers taken out. The rounds that you need are in proportion to
# the variance of the difference, so we can measure what this saves. Here the player stands at 17.
# --- zh
# `twentyone` 用的是同一个方法。它还要更快，因为每一轮只洗用得着的那几张牌。
#
# ## 5. 公共随机数
#
# 胜率之差的随机误差，有很大一部分是因为一种玩法碰巧抓到了更好的牌。那就给两种玩法发**同样的牌**；比较有没有王时，
# 就用同样的牌，只把王抽掉。需要的轮数和差的方差成正比，所以可以量一量这样能省多少。这里玩家到 17 点就停牌。


# %%
def wins_in(game, decks):
    return (play(decks, game.dealer_stops_at, game.jokers, game.face) == 1).astype(int)


decks, others = (t21.deal("joker", rounds=100_000, rng=seed) for seed in (1, 2))  # 54 cards each || 每副 54 张
saving = {}
for rule, (on, off) in pairs.items():
    apart = wins_in(on, decks) - wins_in(off, others)
    together = wins_in(on, decks) - wins_in(off, decks)
    saving[rule] = together.var() / apart.var()
    print(tr(f"{rule}: {saving[rule]:.0%} of the rounds", f"{rule}：轮数只需原来的 {saving[rule]:.0%}"))

# %% guard
assert points(saving.values(), 0) == [36, 73, 25]

# %% [markdown]
# With the same decks, the same precision takes only **36%** of the rounds for the stop, and **25%** for the jokers. For
# the faces it takes 73%, since they change the outcome of many more rounds. `sweep` and `compare` give all their rows
# one seed, so games with the same pack get a similar saving for nothing.
#
# ## 6. Why?
#
# `chances` answers a conditional question exactly. **Why do jokers help the player?**
# --- zh
# 发同样的牌，达到同样的精度，比较 15 点停牌所需的轮数只有原来的 **36%**，比较王只要 **25%**。
# 比较花牌要 73%，因为结果随花牌而改变的牌局多得多。`sweep` 和 `compare` 的每一行都用同一个种子，
# 所以只要用的是同样的一副牌，就自然有类似的好处。
#
# ## 6. 为什么？
#
# `chances` 能精确算出条件概率。**王为什么对玩家有利？**

# %%
with_jokers = face_one.replace(jokers=2)
by_jokers = t21.chances(with_jokers, "outcome", given="player_jokers")
chart = charts.chances(by_jokers)

# %% guard
one = by_jokers.query("player_jokers == 1").set_index("outcome")
assert (
    points(one["chance"][["win"]], 0) == [90] and "loss" not in by_jokers.query("player_jokers > 0")["outcome"].tolist()
)
assert t21.chances(with_jokers, "player_total", given={"player_jokers": [1, 2]})["player_total"].eq(21).all()
stuck = t21.chances(with_jokers, "dealer_total", given={"dealer_jokers": 1})
assert stuck["dealer_total"].min() == 15 and points([stuck.query("dealer_total < 21")["chance"].sum()], 0) == [49]

# %% [markdown]
# With one joker the player wins 90% of rounds, and **never loses**: a joker lets you draw in safety until you have 21.
# The dealer must stop at 15, and so ends below 21 in 49% of the rounds in which it holds one.
#
# **Why do faces worth 1 cost wins against a stop at 17?** See how often that dealer goes bust, given its faces.
# --- zh
# 手里有一张王，玩家 90% 的对局会赢，而且**从来不输**：有了王，就可以放心地一直抓到 21 点。
# 庄家却到 15 点就得停，所以即使抓到一张王，也有 49% 的对局停在 21 点以下。
#
# **庄家 17 点停牌时，花牌算 1 点为什么让玩家少赢？** 看看已知庄家有几张花牌时，它爆牌的概率。

# %%
figure, both = plt.subplots(1, 2, figsize=(10, 4.6), layout="constrained", sharey=True)
for face, ax in zip([10, 1], both, strict=True):
    game = face_one.replace(dealer_stops_at=17, face=face)
    busts = t21.chances(game, "dealer_bust", given={"dealer_faces": [0, 1, 2]})
    charts.chances(busts, ax=ax, title=tr(f"Dealer goes bust: faces worth {face}", f"庄家爆牌：花牌算 {face} 点"))
    ax.set_ylim(0, 0.55)

# %% guard
for face, expected in (10, [24, 33, 49]), (1, [24, 25, 27]):
    busts = t21.chances(face_one.replace(dealer_stops_at=17, face=face), "dealer_bust", given="dealer_faces")
    assert points(busts.query("dealer_bust")["chance"][:3], 0) == expected
ends = [t21.chances(face_one.replace(face=face), "dealer_total") for face in (10, 1)]
assert points([each.query("dealer_total <= 16")["chance"].sum() for each in ends], 0) == [27, 37]

# %% [markdown]
# Faces worth 10 often make the dealer bust: in 49% of rounds with two of them, against 24% with none. Faces worth 1
# hardly move that figure, so the player loses those easy wins. Against a stop at 15 something else outweighs this:
# small cards leave the dealer on a weak 15 or 16 in 37% of rounds, up from 27% with faces worth 10.
#
# **In the face-one game all three rules add wins, and the stop adds most.** Was your guess right? Next, take
# [the lessons](00_start_here.ipynb), or go deeper with [a rule-balance study](rule_balance_study.ipynb).
# --- zh
# 花牌算 10 点，庄家很容易爆牌：有两张花牌时，爆牌的概率是 49%，一张也没有时只有 24%。花牌算 1 点，这个概率几乎不变，
# 玩家也就少了这些白捡的胜局。庄家 15 点停牌时，另一个因素占了上风：小牌多了，庄家停在 15 点或 16 点这种小点数上的
# 对局从 27% 增加到 37%。
#
# **在“花牌算一点”里，三条规则都让玩家多赢，其中 15 点停牌影响最大。** 你猜对了吗？
# 接下来可以[从头学起](00_start_here.ipynb)，或者看更深入的[规则平衡研究](rule_balance_study.ipynb)。
