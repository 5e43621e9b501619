# ruff: noqa: I001
from build import tr


# %% [markdown]
# # Lesson 2. How many rounds are enough?
#
# You draw until you have 17 or more. Do you win more than half of your rounds? In this lesson you write a simulator to
# find out, make it fast, and learn how far to trust its answer.
#
# Run each cell in order with **Shift + Enter**. In an exercise, put your answer in place of `...` and run the cell: it
# tells you whether you are right. To skip an exercise, run it as it is and come back later.
# --- zh
# # 第 2 课　玩多少轮才够？
#
# 不到 17 点就抓牌，到了就停。这样玩，胜率能超过一半吗？这节课你要自己写一个模拟程序，**用频率估计概率**，再让它跑得更
# 快，并弄清这个估计有多可靠。
#
# 按 **Shift + Enter** 依次运行每个单元格。做练习时，把 `...` 换成你的答案再运行，就能看到对不对。暂时不会做的，原样运
# 行一次就可以先往下学。

# %%
import random
import time

import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import SelectionSlider, interact

import twentyone as t21
from twentyone import charts
from twentyone.exercises import check

t21.set_language(tr("en", "zh"))
rules = t21.preset("face_one")
rules.describe()

# %% [markdown]
# ## Predict, then play
#
# How many rounds would it take to know your share of wins to within one percentage point, that is, one win in a
# hundred rounds: 100, 1,000, or 10,000? Write your guess in the next cell.
# --- zh
# ## 先猜，再玩
#
# 要把胜率估计到误差不超过 1 个百分点，需要玩多少轮：100 轮，1000 轮，还是 10000 轮？把你的猜测写在下一个单元格里。

# %% guess

# %% [markdown]
# Then play ten rounds. Click **Start**, **Draw** until you have 17 or more, and **End round**. Compare your wins with
# your neighbour's. You played the same way, so why do they differ?
# --- zh
# 然后玩十轮：点**开始游戏**，不到 17 点就点**玩家抓牌**，到了就点**本轮结束**。和同桌比一比各赢了几轮。玩法完全一样，
# 为什么结果不同？

# %%
t21.play(rules)

# %% [markdown]
# ## Simulate with a loop
#
# Only a card's points matter, so our deck is a list of 52 numbers. `deck.pop()` takes a card out of the list and gives
# it to you. A `while` loop goes round for as long as its test is true:
# --- zh
# ## 用循环模拟
#
# 胜负只取决于点数，所以一副牌可以用 52 个数组成的列表表示。`deck.pop()` 会从列表中取走一张牌，并返回它。`while` 循环会
# 在条件成立时一直重复：

# %%
deck = [4, 9, 7, 2]
while len(deck) > 2:
    card = deck.pop()
    print(tr("Drew", "抓到"), card, tr("and left", "还剩"), deck)

# %% [markdown]
# **Exercise 2.1.** Finish `draw_to`. It draws cards until their total is `limit` or more, and returns that total.
# --- zh
# **练习 2.1**　补全 `draw_to`：不断抓牌，直到点数之和达到或超过 `limit`，返回这个点数。

# %%
points = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 1, 1, 1] * 4  # A to 10, then J, Q and K || A 到 10，然后是 J、Q、K


def draw_to(deck, limit):
    total = 0
    # solution
    while total < limit:
        total += deck.pop()
    return total
    # student
    # # Write a while loop here. || 在这里写一个 while 循环。
    # return ...
    # end


check("2.1", draw_to)

# %% [markdown]
# **Exercise 2.2.** Finish `score`. From the two totals, it returns 1 if the player wins, 0 for a tie and -1 for a
# loss. The rules are at the top of this page. The first `return` that is reached ends the function, so the order of the
# tests matters. Join two tests with `and` or `or`, as in `player > 5 and player < 10`.
# --- zh
# **练习 2.2**　补全 `score`：根据双方的点数，玩家赢返回 1，平局返回 0，输返回 -1。规则见本页开头。函数遇到第一个
# `return` 就结束，所以判断的顺序很重要。两个条件可以用 `and`（且）或 `or`（或）连接，如 `player > 5 and player < 10`。


# %%
def score(player, dealer):
    # Both are bust. || 双方都爆牌。
    if player > 21 and dealer > 21:  # blank
        return 0  # blank
    # Only the player is bust. || 只有玩家爆牌。
    if player > 21:  # blank
        return -1
    # The dealer is bust, or the player has more. || 庄家爆牌，或者玩家的点数更大。
    if dealer > 21 or player > dealer:  # blank
        return 1
    # The totals are equal. || 点数相同。
    if player == dealer:  # blank
        return 0
    return -1


check("2.2", score)

# %% [markdown]
# Those two pieces make a simulator. It runs once both are right. The **seed** decides the shuffles: the same seed
# always gives the same ones. Change `seed=1` in the last line, and run it again: how many digits of the answer stay
# the same?
# --- zh
# 有了这两个函数，就能拼出模拟程序。两道练习都答对后它才会运行。**随机种子**（seed）决定洗牌的结果：种子相同，洗出的牌
# 就相同。把最后一行的 `seed=1` 换个数再运行，结果中有几位数字没变？


# %%
def with_a_loop(rounds, seed):
    shuffler = random.Random(seed)
    wins = 0
    for _ in range(rounds):
        deck = points.copy()
        shuffler.shuffle(deck)
        dealer = draw_to(deck, 15)
        player = draw_to(deck, 17)
        if score(player, dealer) == 1:
            wins += 1
    return wins / rounds


if check("2.1", draw_to) and check("2.2", score):
    print(tr("Share of wins:", "获胜的频率："), with_a_loop(rounds=1000, seed=1))

# %% [markdown]
# ## Simulate with arrays
#
# A loop plays one round at a time. NumPy can play them all at once, in a table with one deck in each row. Here are its
# tools, on two short decks. `axis=1` means "along each row".
# --- zh
# ## 用数组模拟
#
# 循环一次只玩一轮。NumPy 可以把所有牌排成一张表，每行一副，同时玩完所有轮。先用两副很短的牌看看要用的工具，其中
# `axis=1` 表示“按行计算”。

# %%
decks = np.array([[7, 6, 5, 4], [10, 5, 1, 9]])
running = decks.cumsum(axis=1)
print(tr("Running totals:", "累计点数："), running, sep="\n")
print(tr("Those of 10 or more, and 99 for the rest:", "保留不小于 10 的，其余换成 99："))
print(np.where(running >= 10, running, 99))
print(tr("The smallest in each row of decks:", "decks 每一行的最小值："), decks.min(axis=1))

# %% [markdown]
# **Exercise 2.3.** Finish `totals_at`, with no loop. For each row of `decks`, it gives the first running total that is
# `limit` or more. For the two decks above and a limit of 15, that is `[18, 15]`.
# --- zh
# **练习 2.3**　不用循环，补全 `totals_at`：对 `decks` 的每一行，求出第一个达到或超过 `limit` 的累计点数。比如上面的两
# 副牌，`limit` 为 15 时结果是 `[18, 15]`。


# %%
def totals_at(decks, limit):
    running = decks.cumsum(axis=1)
    # The running totals that are `limit` or more, and 99 for the rest. || 保留不小于 limit 的累计点数，其余换成 99。
    reached = np.where(running >= limit, running, 99)  # blank
    # The smallest in each row of `reached`. || reached 每一行的最小值。
    return reached.min(axis=1)  # blank


check("2.3", totals_at)

# %% [markdown]
# Here is the whole simulator with arrays. The dealer draws from one end of each deck and you from the other, which is
# as good as taking turns from the top. **Predict:** how many times faster than the loop is it? The race starts when
# all three exercises are right.
# --- zh
# 下面是用数组写的完整模拟程序。庄家从每副牌的一头抓，你从另一头抓；牌是洗匀的，这和先后从顶上抓没有区
# 别。**猜一猜**：它比循环快几倍？三道练习都答对后，比赛就会开始。

# %% guess


# %%
def with_arrays(rounds, seed):
    new_decks = np.tile(points, (rounds, 1))  # a row for each round || 每轮一行
    decks = np.random.default_rng(seed).permuted(new_decks, axis=1)
    dealer = totals_at(decks, 15)
    player = totals_at(decks[:, ::-1], 17)  # each row backwards || 每行倒过来
    wins = (player <= 21) & ((dealer > 21) | (player > dealer))  # & is and, | is or || & 是“且”，| 是“或”
    return wins.mean()


def with_the_kit(rounds, seed):
    return t21.simulate(rules, t21.stand_at(17), rounds=rounds, rng=seed).win


if check("2.1", draw_to) and check("2.2", score) and check("2.3", totals_at):
    for simulator in [with_a_loop, with_arrays, with_the_kit]:
        start = time.perf_counter()
        share = simulator(rounds=50_000, seed=1)
        seconds = time.perf_counter() - start
        print(
            simulator.__name__,
            tr(f"wins {share:.2%}, in {seconds:.3f} s", f"获胜频率 {share:.2%}，用时 {seconds:.3f} 秒"),
        )

# %% [markdown]
# ## How good is the answer?
#
# Each simulator shuffles in its own way, so each gives a slightly different answer. For this game the kit can also
# work out the exact chance, by weighing every possible round. **Does a simulation's share of wins settle on that
# chance?** (The shaded band is explained further down.)
# --- zh
# ## 估计得有多准？
#
# 每个模拟程序洗出的牌不同，结果也就略有不同。对这个游戏，工具包还能穷举所有情况，算出精确的概率。**随着轮数增加，获胜
# 的频率会稳定在这个概率附近吗？**（图中色带的含义稍后再讲。）

# %%
exact = t21.solve(rules, t21.stand_at(17)).win
log = t21.record(rules, t21.stand_at(17), rounds=10_000, rng=1)
charts.convergence(log, measure="win", exact=exact)
plt.show()

# %% [markdown] folded
# It does, on 50.3%. That is the **law of large numbers**. Bad luck is not paid back by good luck later; it is only
# outnumbered by all the other rounds.
# --- zh
# 会，它稳定在 50.3% 附近。这就是频率的稳定性，也叫**大数定律**。开头的坏运气并不会被后来的好运气“补回来”，只是被大量的
# 试验冲淡了。

# %% [markdown]
# Each round is like the toss of a coin that lands on "win" with that chance, so NumPy's `binomial` can tell us the
# wins in a whole run at once. Let 300 imaginary students each play a run. The *typical error* says
# how far their answers scatter. **With four times the rounds, are their answers four times as close?**
# --- zh
# 各轮相互独立，获胜的概率相同，所以获胜的轮数服从**二项分布**，可以用 NumPy 的 `binomial` 直接生成。假想有 300 名同
# 学，每人各玩若干轮。标准差衡量他们的结果有多分散。**轮数变为 4 倍，误差会缩小到四分之一吗？**

# %% guess

# %%
rng = np.random.default_rng(1)
ax = charts.axes(xlabel=tr("Share of wins (%)", "获胜的频率（%）"), ylabel=tr("Students", "人数"))
for rounds in [100, 400, 1600]:
    shares = 100 * rng.binomial(rounds, exact, size=300) / rounds
    label = tr(f"{rounds} rounds: typical error {shares.std():.1f}", f"{rounds} 轮：标准差 {shares.std():.1f}")
    ax.hist(shares, bins=np.arange(34.5, 67), histtype="step", linewidth=3, label=label)
ax.legend(fontsize="large")
plt.show()

# %% [markdown] folded
# Only twice as close. The error shrinks with the **square root** of the number of rounds, $\sqrt{n}$.
# --- zh
# 只缩小到一半。误差与轮数的**算术平方根** $\sqrt{n}$ 成反比。

# %% [markdown]
# ## Explain
#
# About 95% of runs land within this **margin** of the true chance:
#
# $$\text{margin} = 1.96 \times \sqrt{\frac{\text{rate} \times (1 - \text{rate})}{\text{rounds}}}$$
#
# The 1.96 is what makes it 95%: a bigger number would take in more of the runs.
#
# **Exercise 2.4.** Write the formula in Python. `rate` is the share of wins, from 0 to 1, and `np.sqrt` takes a square
# root.
# --- zh
# ## 解释
#
# 轮数较多时，频率近似服从正态分布，它与真实概率之差约
# 有 95% 的可能不超过下面的**误差范围**（margin）：
#
# $$\text{margin} = 1.96 \times \sqrt{\frac{\text{rate} \times (1 - \text{rate})}{\text{rounds}}}$$
#
# 其中的 1.96 与 95% 对应：这个系数越大，落在范围内的概率就越大。
#
# **练习 2.4**　把公式写成 Python。`rate` 是获胜的频率（0 到 1），`rounds` 是轮数，开平方用 `np.sqrt`。


# %%
def margin(rate, rounds):
    return 1.96 * np.sqrt(rate * (1 - rate) / rounds)  # blank


check("2.4", margin)

# %% [markdown]
# The range from `rate - margin` to `rate + margin` is a **95% confidence interval**. The 95% is its *level*, and the
# shaded band above was such an interval after each round. Below are the intervals of 100 imaginary students, who
# each play 100 rounds. The dashed line is the true chance.
# --- zh
# 从“频率减误差范围”到“频率加误差范围”的区间，叫作 **95% 置信区间**，95% 是它的*置信水平*。前面图中的色带，就是每一轮
# 之后的置信区间。下面画出假想的 100 名同学各玩 100 轮得到的区间，虚线是真实概率。

# %%
factors = {50: 0.674, 80: 1.282, 95: 1.96, 99: 2.576}  # for each level, in place of 1.96 || 各置信水平对应的系数


def intervals(rounds, level):
    wins = np.random.default_rng([80, rounds]).random((100, rounds)) < exact  # a row for each student || 每人一行
    rates, margins = wins.mean(axis=1), factors[level] * wins.std(axis=1) / rounds**0.5
    missed = abs(rates - exact) > margins
    title = tr(f"{missed.sum()} of 100 intervals miss", f"100 个区间中有 {missed.sum()} 个没盖住")
    ax = charts.axes(title=title, xlabel=tr("Student", "同学的编号"), ylabel=tr("Share of wins", "获胜的频率"))
    ax.vlines(range(100), rates - margins, rates + margins, np.where(missed, "red", "skyblue"), lw=2 + 2 * missed)
    ax.axhline(exact, color="black", linestyle="--")
    ax.set_ylim(0, 1)
    plt.show()


intervals(rounds=100, level=95)

# %% [markdown]
# **If each plays more rounds, do fewer intervals miss the true chance?** Predict, then move the sliders.
# --- zh
# **每人玩的轮数越多，没盖住真实概率的区间就越少吗？** 先猜，再拖动滑块。

# %% guess

# %%
sliders = interact(
    intervals,
    rounds=SelectionSlider(options=[25, 100, 400, 1600], value=25, description=tr("Rounds", "轮数")),
    level=SelectionSlider(options=list(factors), value=95, description=tr("Level (%)", "置信水平 %")),
)

# %% [markdown] folded
# More rounds make the intervals narrower, but about 5 in 100 still miss. That is all that "95%" promises: the method
# catches the truth in about 95 runs of 100. It cannot tell you whether yours is one of them. A higher level misses
# less often, at the price of wider intervals.
# --- zh
# 轮数越多，区间越窄，但 100 个里仍有 5 个左右没盖住。“95%”保证的只是：用这种方法构造区间，100 次里大约有 95 次包含真实
# 概率；至于你手上这一个是否包含，它无法告诉你。提高置信水平可以少出错，代价是区间变宽。

# %% [markdown]
# **Exercise 2.5.** Back to your prediction. With a rate near 0.5, how many rounds bring the margin down to 0.01, which
# is one percentage point? Solve the formula, or try numbers in your `margin`, in the next cell. Write
# numbers with no comma in them.
# --- zh
# **练习 2.5**　回到开头的猜测。频率约为 0.5 时，要让误差范围缩小到 0.01（1 个百分点），需要多少轮？可以解方程，也可以
# 在下一个单元格里用你的 `margin` 试数。

# %%
if check("2.4", margin):
    print(margin(0.5, 100))  # try other numbers in place of 100 || 把 100 换成别的轮数试试

# %%
rounds_needed = 1.96**2 * 0.5 * 0.5 / 0.01**2  # blank
check("2.5", rounds_needed)

# %% [markdown]
# **To discuss.** How many rounds would show that you win *more than half* of yours? Look at the interval in the row
# "win". Try your answer to 2.5 for `rounds`, and then `1_000_000`.
# --- zh
# **讨论**：要多少轮才能说明胜率*超过一半*？看看下表“胜”这一行的置信区间。把 `rounds` 改成练习 2.5 的答案，再改成
# `1_000_000` 试试。

# %%
t21.simulate(rules, t21.stand_at(17), rounds=500, rng=1)

# %% [markdown] solved
# **Answer.** With 10,000 rounds the interval still includes 50%. The true chance is only 0.3 points above a half, and
# the margin is not that small until about 100,000 rounds. With a million, the whole interval lies above 50%. How
# many rounds are enough depends on how small a difference you want to see.
# --- zh
# **参考答案**：一万轮时区间仍然包含 50%。真实概率只比一半多 0.3 个百分点，误差范围要到 10 万轮左右才有这么小。
# 模拟 100 万轮时，整个区间都在 50% 以上。多少轮才够，取决于你想分辨多小的差别。

# %% guard
assert f"{exact:.1%}" == "50.3%" and round(rounds_needed) == 9604
assert round(margin(exact, 100_000), 3) == round(exact - 0.5, 3) == 0.003
errors = [float(label.split()[-1]) for label in ax.get_legend_handles_labels()[1]]
assert all(1.7 < errors[place] / errors[place + 1] < 2.3 for place in range(2))
assert all(abs(simulator(20_000, 1) - exact) < 0.01 for simulator in [with_a_loop, with_arrays, with_the_kit])
assert abs((log["outcome"] == "win").mean() - exact) < margin(exact, len(log))
for rounds in [25, 100, 400, 1600]:
    rates = (np.random.default_rng([80, rounds]).random((100, rounds)) < exact).mean(axis=1)
    assert 4 <= (abs(rates - exact) > margin(rates, rounds)).sum() <= 6
short, long = (t21.simulate(rules, t21.stand_at(17), rounds=n, rng=1).interval("win") for n in [10_000, 1_000_000])
assert short[0] < 0.5 < short[1] and long[0] > 0.5
