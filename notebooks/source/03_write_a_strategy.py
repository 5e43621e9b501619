# ruff: noqa: I001, SIM108
from build import tr


# %% [markdown]
# # Lesson 3. Write a strategy
#
# A strategy says when to draw. In this lesson you write some, score them exactly, see what your mistakes cost, and
# find out how a computer works out the best one.
#
# Run each cell in order with **Shift + Enter**. In an exercise, put your answer in place of `...` and run the cell: it
# tells you whether you are right. To skip an exercise, run it as it is and come back later.
# --- zh
# # 第 3 课　写一个策略
#
# 策略就是“什么时候抓牌”的规定。这节课你要自己写策略，用**数学期望**给它打分，看看每个失误的代价，再弄清计算机是怎
# 样**倒推**出最优策略的。
#
# 按 **Shift + Enter** 依次运行每个单元格。做练习时，把 `...` 换成你的答案再运行，就能看到对不对。暂时不会做的，原样运
# 行一次就可以先往下学。

# %%
import matplotlib.pyplot as plt
import pandas as pd

import twentyone as t21
from twentyone import charts
from twentyone.exercises import check, trying

t21.set_language(tr("en", "zh"))
face_one = t21.preset("face_one")
face_one.describe()

# %% [markdown]
# ## Predict, then play
#
# This is the face-one game, `face_one` in code. The simplest strategy is a **threshold**: draw below some total, and
# *stand*, or stop drawing, from there on. Which threshold is best in this game? Write your guess in the next cell, then
# try it for five rounds with **Start**, **Draw** and **End round**.
# --- zh
# ## 先猜，再玩
#
# 这种玩法叫“花牌算一点”，代码里写作 `face_one`。最简单的策略是定一个**停牌点数**：不到这个点数就抓牌，到了就停。在这个
# 游戏里，停牌点数定为多少最好？写下你的猜测，再用**开始游戏**、**玩家抓牌**和**本轮结束**照着玩五轮。

# %% guess

# %%
t21.play(face_one, rng=3)

# %% [markdown]
# ## A strategy is a function
#
# It is given a `view` of what you can see, and returns `True` to draw (to *hit*) or `False` to stand. `t21.solve`
# weighs every possible round, so its figures are exact. Look at the **edge**: your mean score, with +1 for a win, 0
# for a tie and −1 for a loss. An edge of +10% means that you gain 10 in 100 rounds, on average.
# --- zh
# ## 策略就是一个函数
#
# 它的参数 `view` 是你能看到的局面，返回 `True` 表示抓牌，`False` 表示停牌。`t21.solve` 会穷举所有情况，给出精确值。请
# 留意**玩家优势**：赢得 1 分，平得 0 分，输扣 1 分，每轮得分的数学期望就是玩家优势。+10% 表示平均每 100 轮净赢 10 分。


# %%
def bold(view):
    return view.total < 19


t21.solve(face_one, bold)

# %% [markdown]
# **Exercise 3.1.** `bold` goes bust too often. Write `careful`, which draws exactly when no card could bust you. The
# biggest card counts 10. Will it do better?
# --- zh
# **练习 3.1**　`bold` 爆牌太多了。写一个 `careful`：只要抓任何牌都不会爆就抓，否则就停。最大的牌是 10 点。它的成绩会更
# 好吗？


# %%
def careful(view):
    return view.total <= 11  # blank


check("3.1", careful)

# %% [markdown]
# **Exercise 3.2.** `t21.stand_at(n)` is the strategy with threshold `n`, and `t21.solve(rules, t21.stand_at(n)).edge`
# is its edge. Finish `best_threshold`, which tries each `n` from 12 to 20 and returns the `n` with the highest edge.
# It remembers the best so far, as you would when looking for the tallest person in a queue.
# --- zh
# **练习 3.2**　`t21.stand_at(n)` 是停牌点数为 `n` 的策略，`t21.solve(rules, t21.stand_at(n)).edge` 是它的玩家优势。补
# 全 `best_threshold`：把 12 到 20 的 `n` 都试一遍，返回玩家优势最大的那个 `n`。办法是“打擂台”：
# 记住到目前为止最好的，遇到更好的就换。


# %%
def best_threshold(rules):
    best_n = 12
    best_edge = -1  # any threshold beats this || 任何停牌点数都比它好
    for n in range(12, 21):  # 12, 13, up to 20 || 12、13，一直到 20
        edge = t21.solve(rules, t21.stand_at(n)).edge  # blank
        # Is it better than the best so far? Then remember both. || 比目前最好的还好吗？是就把两个数都记下来。
        if edge > best_edge:  # blank
            best_n = n  # blank
            best_edge = edge  # blank
    return best_n


check("3.2", best_threshold)

# %% [markdown]
# Here is a second game, `classic`, which is casino blackjack with only hit and stand. You see one of the dealer's
# cards, and an ace may count 11.
# --- zh
# 再看另一套规则 `classic`，也就是只有抓牌和停牌两种选择的经典 21 点。你能看到庄家的一张明牌，A 还可以算 11 点。

# %%
classic = t21.preset("classic")
classic.describe()

# %% [markdown]
# **Best play** is the strategy with the highest edge of all. It may use anything that you can see. **In each game, how
# near to best play does a threshold come?**
# --- zh
# 所有策略中玩家优势最大的叫**最优策略**，它可以利用你能看到的一切信息。**在这两套规则下，只靠一个停牌点数，离最优策略
# 还差多少？**

# %%
gaps = pd.DataFrame(index=range(14, 20))
games = {tr("Face-one game", "花牌算一点"): face_one, tr("Classic blackjack", "经典二十一点"): classic}
for name, game in games.items():
    gaps[name] = [100 * (t21.solve(game).edge - t21.solve(game, t21.stand_at(n)).edge) for n in gaps.index]

ax = charts.axes(xlabel=tr("Threshold", "停牌点数"), ylabel=tr("Points behind best play", "比最优策略低（百分点）"))
gaps.plot(ax=ax, style=["o-", "s-"]).legend(fontsize="large")
plt.show()

# %% [markdown] folded
# In `face_one`, standing at 17 earns +11.51% and best play +11.54%: a threshold is nearly enough. In `classic` the
# best threshold, 15, earns −5.00%, and best play −1.93%.
# --- zh
# 在 `face_one` 中，17 点停牌的玩家优势是 +11.51%，最优策略是 +11.54%，一个停牌点数几乎就够了。而在 `classic` 中，最好
# 的停牌点数 15 只有 −5.00%，最优策略却有 −1.93%。

# %% [markdown]
# **Where does a threshold go wrong in `classic`?**
# In the chart, each square is one situation. Its letter is what the strategy does there: H for hit, S for stand.
# **Only the framed squares are mistakes.** The darker a square, the more the choice matters. A hand is *soft* when an
# ace in it counts 11 and could drop to 1; any other is *hard*.
# --- zh
# **在 `classic` 中，固定的停牌点数错在哪些地方？** 图中每一格是一种局面。格子里的字是策略在这时的选择，**只有带框的格子
# 才是选错了的**。颜色越深，这个选择越要紧。手里有一张 A 正算作 11 点、必要时还能改算 1 点，这样的点数叫*软点数*，否则
# 叫*硬点数*。

# %%
charts.strategy(classic, t21.stand_at(15))
plt.show()

# %% [markdown]
# What does one such mistake cost? You hold an ace and a 5, a soft 16, and the dealer shows a 6. A threshold of 15
# says to stand. Compare the edges of the two moves.
# --- zh
# 一次失误的代价有多大？你拿着 A 和 5（软 16 点），庄家的明牌是 6。“15 点停牌”的策略这时会停牌。比一比两种选择的玩家优
# 势。

# %%
game = t21.Game(classic, deck="A 6 5", rng=1)  # your card, the dealer's, yours || 依次发给你、庄家、你
t21.advise(game.view)

# %% [markdown]
# **Exercise 3.3.** Improve `my_strategy` until its edge in `classic` is within 0.5 percentage points of best play's,
# which means −2.43% or better. Three short rules are enough: look at where the frames bunch together. After each
# change, run this cell and the chart below it. You can use:
#
# | | |
# | --- | --- |
# | `view.total` | your total |
# | `view.soft` | `True` if your hand is soft |
# | `view.dealer_cards[0]` | the dealer's face-up card, as text: `"A"`, `"2"` … `"10"`, `"J"`, `"Q"`, `"K"` |
#
# For example, `view.dealer_cards[0] in ["7", "8"]` asks whether the dealer shows a 7 or an 8. A rule looks like this,
# and goes above the last `return`:
#
# ```python
#     if view.dealer_cards[0] in ["7", "8"]:
#         return view.total < 16
# ```
# --- zh
# **练习 3.3**　改进 `my_strategy`，使它在 `classic` 中的玩家优势与最优策略相差不超过 0.5 个百分点，也就是达
# 到 −2.43% 以上。三条简短的规则就够了，看看带框的格子集中在哪几片。每改一次，就运行这个单元格和下面的图。可以用的信息
# 有：
#
# | | |
# | --- | --- |
# | `view.total` | 你的点数 |
# | `view.soft` | 是软点数时为 `True` |
# | `view.dealer_cards[0]` | 庄家的明牌，是字符串：`"A"`、`"2"` … `"10"`、`"J"`、`"Q"`、`"K"` |
#
# 例如，`view.dealer_cards[0] in ["7", "8"]` 判断庄家的明牌是不是 7 或 8。一条规则可以写成下面这样，
# 放在最后的 `return` 之前：
#
# ```python
#     if view.dealer_cards[0] in ["7", "8"]:
#         return view.total < 16
# ```


# %%
def my_strategy(view):
    # solution
    if view.soft:
        return view.total < 18
    if view.dealer_cards[0] in ["2", "3", "4", "5", "6"]:
        return view.total < 13
    return view.total < 17
    # student
    # return view.total < 15
    # end


check("3.3", my_strategy)

# %% [markdown]
# **Which framed squares are left?**
# --- zh
# **还剩哪些带框的格子？**

# %%
with trying(my_strategy):  # if it fails or never ends, you get a hint || 它出错或停不下来时，会给出提示
    charts.strategy(classic, my_strategy)
    plt.show()

# %% [markdown]
# ## Simulate
#
# The exact figures say that best play beats the threshold in `classic`. Your strategy races them both.
# **Would you notice the differences in 1,000 rounds?** Each
# bar is the edge in the simulation. Its black line is a 95% interval: the true edges that could well have given that
# result. Then try `rounds=1_000_000`.
# --- zh
# ## 模拟
#
# 精确计算表明，在 `classic` 中最优策略胜过固定的停牌点数。让你的策略和它们一起比一比。
# **只玩 1000 轮，你能察觉差别吗？** 图中的横条是模拟得到的玩家优
# 势，黑线是 95% 置信区间，表示真实值大致所在的范围。看完再改成 `rounds=1_000_000` 试试。

# %% guess

# %%
racers = {
    tr("stand at 15", "15 点停牌"): t21.stand_at(15),
    tr("my strategy", "我的策略"): my_strategy,
    tr("best play", "最优策略"): t21.best,
}
with trying(my_strategy):
    table = t21.compare(classic, racers, rounds=1000, rng=1)
    charts.edges(table)
    plt.show()

# %% [markdown] folded
# The intervals overlap widely: in 1,000 rounds, luck hides the difference. That is why we score strategies exactly.
# --- zh
# 几个区间大部分重叠：1000 轮里，运气盖过了策略的差别。所以我们才用精确值给策略打分。

# %% [markdown]
# ## Explain: best play is worked out backwards
#
# Whether to draw on 12 depends on what you will do on 13, 14 and so on. So start at the end, where there is nothing
# left to decide, and work down.
#
# We take a simpler game, in which only your total matters: `face_one` with an endless deck, where you draw first and
# always lose if you go bust. The kit tells us what standing on each total is worth: your mean score if you stop there.
# --- zh
# ## 解释：最优策略是倒推出来的
#
# 12 点要不要抓，取决于抓到 13 点、14 点……之后怎么办。所以要从不必再做决定的终点出发，一步步往回推。
#
# 我们用一个只有点数起作用的简化游戏：在 `face_one` 的基础上，牌有无穷多副，你先抓牌，爆牌一律算输。先让工具包算出在每
# 个点数停牌的价值，也就是得分的期望。

# %%
simple = face_one.replace(decks=None, order="player_first", both_bust="dealer")
points = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 1, 1, 1]  # A to K, all equally likely || A 到 K，抓到每种的可能性相同

advice = {}
game = t21.Game(simple, deck=["A"] * 22, rng=1)  # aces lead through every total || 一直抓 A，就能经过每个点数
for total in range(22):
    advice[total] = t21.advise(game.view)
    game.hit()

for total in [21, 20, 19]:
    print(tr(f"Standing on {total} is worth", f"在 {total} 点停牌的价值："), round(advice[total].stand.edge, 2))

# %% [markdown]
# - On **21** every card busts you, so you stand. The *value* of 21 is 0.93.
# - On **20**, four of the 13 ranks take you to 21, and nine bust you. Drawing is worth (4 × 0.93 + 9 × (−1)) / 13,
#   about −0.4. Standing is worth more, so the value of 20 is 0.78.
# - On **19** you can use the values of 20 and 21. And so on, down to 0.
#
# **Exercise 3.4.** Finish `hit_value`: what drawing on `total` is worth. `value` is a dict of the values found so
# far, such as `{21: 0.93, 20: 0.78}`. `value[21]` looks one up, and gives 0.93. Take the mean over the 13 cards in
# `points`. A card that busts you is worth -1, and any other is worth the value of the total that it takes you to.
# --- zh
# - **21 点**：抓任何牌都会爆，只能停牌。21 点的*价值*是 0.93。
# - **20 点**：13 种牌里有 4 种能到 21 点，9 种会爆。抓牌的期望是 (4 × 0.93 + 9 × (−1)) / 13，约为 −0.4，不如停牌。所以
#   20 点的价值是 0.78。
# - **19 点**：可以利用 20 点和 21 点的价值来算。依此类推，直到 0 点。
#
# **练习 3.4**　补全 `hit_value`，求在 `total` 点抓牌的期望。`value` 是字典，存着已经算出的价
# 值，如 `{21: 0.93, 20: 0.78}`，用 `value[21]` 可以查到 0.93。对 `points` 里的 13 种牌取平均：
# 爆牌记 -1，否则记抓牌后那个点数的价值。


# %%
def hit_value(total, value):
    worth = 0  # of all 13 cards together || 13 种牌的价值之和
    for card in points:
        # Does this card bust you? || 这张牌会让你爆牌吗？
        if total + card > 21:  # blank
            result = -1  # blank
        else:
            result = value[total + card]  # blank
        worth += result
    return worth / len(points)  # blank


if check("3.4", hit_value):
    value = {}
    for total in range(21, -1, -1):  # 21, 20, 19, down to 0 || 21、20、19，一直到 0
        value[total] = max(advice[total].stand.edge, hit_value(total, value))
    print(tr("Your value of an empty hand:", "你倒推出的 0 点的价值："), round(value[0], 6))
    print(tr("The kit's edge for best play:", "工具包算出的最优策略的玩家优势："), round(t21.solve(simple).edge, 6))

# %% [markdown]
# Best play takes whichever move is worth more. **At which total does standing overtake drawing?**
# --- zh
# 最优策略总是选期望更大的那一个。**从多少点起，停牌比抓牌更好？**

# %%
moves = pd.DataFrame(index=range(8, 22))
moves[tr("stand", "停牌")] = [advice[total].stand.edge for total in moves.index]
moves[tr("draw, then play best", "抓牌，之后按最优策略")] = [advice[total].hit.edge for total in moves.index]

ax = charts.axes(xlabel=tr("Your total", "你的点数"), ylabel=tr("Mean score", "得分的期望"))
moves.plot(ax=ax, style=["s-", "o-"], xticks=moves.index).legend(fontsize="large")
plt.show()

# %% [markdown] folded
# The lines cross once, between 16 and 17, so in this game best play *is* a threshold. The kit does the same for
# `classic`, but with a value for every hand against every card of the dealer's.
# --- zh
# 两条线只在 16 点和 17 点之间相交一次，所以在这个游戏里，最优策略恰好就是一个停牌点数。工具包求解 `classic` 用的是同样
# 的方法（叫作**动态规划**），只是要为每种手牌和庄家明牌的组合各算一个价值。

# %% [markdown]
# **To discuss.** On 16 both moves lose on average. Is drawing still a good choice? And why does a threshold do so much
# better in `face_one` than in `classic`?
# --- zh
# **讨论**：16 点时两种选择的期望都是负数，抓牌还算好的选择吗？为什么固定的停牌点数在 `face_one` 中很好用，在 `classic`
# 中却不行？

# %% [markdown] solved
# **Answer.** Yes: drawing is worth −0.15 and standing −0.21, and the best choice is the one that loses less. In
# `face_one` your total is almost all that you know. In `classic` you also see a card of the dealer's and whether your
# hand is soft, and a threshold throws both away.
# --- zh
# **参考答案**：算。抓牌的期望是 −0.15，停牌是 −0.21，输得少的就是好选择。在 `face_one` 中，你掌握的信息几乎只有自己的
# 点数；在 `classic` 中，你还知道庄家的明牌和自己是不是软点数，固定的停牌点数把这两条信息都浪费了。

# %% guard
assert (best_threshold(face_one), best_threshold(classic)) == (17, 15)
games = [(face_one, t21.stand_at(17)), (face_one, t21.best), (classic, t21.stand_at(15)), (classic, t21.best)]
edges = [t21.solve(*pair).edge for pair in [*games, (classic, my_strategy), (face_one, careful)]]
assert [f"{edge:+.2%}" for edge in edges[:5]] == ["+11.51%", "+11.54%", "-5.00%", "-1.93%", "-2.08%"]
assert [f"{edges[5]:.1%}", f"{edges[3] - 0.005:.2%}"] == ["-36.4%", "-2.43%"]
assert edges[3] - edges[2] > 0.03 > 50 * (edges[1] - edges[0])
assert table["edge_low"].max() < table["edge_high"].min()
assert [round(value[total], 2) for total in [21, 20, 16]] == [0.93, 0.78, -0.15]
assert (round(hit_value(20, value), 1), round(advice[16].stand.edge, 2)) == (-0.4, -0.21)
assert abs(value[0] - t21.solve(simple).edge) < 1e-12 and f"{value[0]:.2%}" == "9.58%"
assert [total for total in advice if advice[total].should_hit] == list(range(17))
