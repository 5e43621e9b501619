# ruff: noqa: I001
from build import tr


# %% [markdown]
# # Lesson 9. A long evening
#
# One round of blackjack is nearly the toss of a coin. What about a whole evening? In this lesson you describe a round
# by its **mean** and **variance**, count with the **binomial distribution**, and watch the **normal curve** appear.
#
# Run each cell in order with **Shift + Enter**. In an exercise, put your answer in place of `...` and run the cell: it
# tells you whether you are right. To skip an exercise, run it as it is and come back later. After a restart, choose
# **Run ▸ Run All Cells**.
# --- zh
# # 第 9 课　玩上一整晚
#
# 玩一轮二十一点，和抛一次硬币差不多。玩上一整晚呢？这节课用**分布列**、**均值**和**方差**描述一轮的得分，比较
# **二项分布**与**超几何分布**，最后看**正态曲线**怎样一步步出现。
#
# 按 **Shift + Enter** 依次运行每个单元格。做练习时，把 `...` 换成你的答案再运行，就能看到对不对。暂时不会做的，原样运
# 行一次就可以先往下学。重启之后，请选**运行 ▸ 运行所有单元格**。

# %%
from math import comb, sqrt
from statistics import NormalDist

import matplotlib.pyplot as plt

import twentyone as t21
from twentyone import charts
from twentyone.exercises import check

t21.set_language(tr("en", "zh"))
rules = t21.preset("classic")
rules.describe()

# %% [markdown]
# ## Predict, then play
#
# After 100 rounds, luck has typically put your total score about 10 points above or below its mean. People say that
# luck evens out. **After 400 rounds, how far off will you typically be: 5 points, 10, 20 or 40?** Write your guess in
# the next cell.
# --- zh
# ## 先猜，再玩
#
# 玩 100 轮，运气通常会让你的总分比均值高出或低出 10 分左右。人们常说，玩得久了运气会扯平。**那么玩 400 轮，
# 通常会偏离多少：5 分、10 分、20 分，还是 40 分？** 把你的猜测写在下一个单元格里。

# %% guess

# %% [markdown]
# Play ten rounds with **Start**, **Draw** and **End round**. Your total score is the rounds won minus the rounds lost,
# plus half a point for each win with a natural. How far is it from your neighbour's?
# --- zh
# 用**开始游戏**、**玩家抓牌**和**本轮结束**玩十轮。用胜的轮数减去负的轮数，就是总分；
# 靠头两张 21 点赢的，每轮再加 0.5 分。你的总分和同桌的差多少？

# %%
t21.play(rules)

# %% [markdown]
# ## One round
#
# A round's score is a **random variable** $X$. Its **probability distribution** lists each value with its chance. This
# one is exact, for a player who always chooses best.
# --- zh
# ## 一轮的得分
#
# 一轮的得分 $X$ 是一个**离散型随机变量**。列出它的每个取值和相应的概率，就是它的**分布列**。下图是按最优策略玩时的
# 精确值。

# %%
one_round = t21.chances(rules, "payoff")
scores, score_chances = list(one_round["payoff"]), list(one_round["chance"])
charts.chances(one_round)
plt.show()

# %% [markdown]
# The **mean**, or **expected value**, weighs each value by its chance:
#
# $$\mu = E(X) = x_1 p_1 + x_2 p_2 + \dots + x_n p_n$$
#
# **Exercise 9.1.** Finish `mean`. The value `values[i]` has the chance `chances[i]`.
# --- zh
# **均值**（也叫**数学期望**）是各个取值以概率为权的加权平均：
#
# $$\mu = E(X) = x_1 p_1 + x_2 p_2 + \dots + x_n p_n$$
#
# **练习 9.1**　补全 `mean`。取值 `values[i]` 的概率是 `chances[i]`。


# %%
def mean(values, chances):
    total = 0
    for i in range(len(values)):
        total = total + values[i] * chances[i]  # blank
    return total


if check("9.1", mean):
    print(tr("The mean score of a round:", "一轮得分的均值："), round(mean(scores, score_chances), 3))

# %% [markdown]
# No round scores its mean. The **variance** is the mean of the squared distance from it, and its square root is the
# **standard deviation** $\sigma$: a typical distance.
#
# $$\sigma^2 = \mathrm{Var}(X) = (x_1 - \mu)^2 p_1 + \dots + (x_n - \mu)^2 p_n$$
#
# **Exercise 9.2.** Finish `variance`. In Python a square is `** 2`.
# --- zh
# 没有哪一轮正好得到均值。与均值之差的平方，再加权平均，就是**方差**；它的算术平方根是**标准差** $\sigma$，
# 表示通常会偏离多少。
#
# $$\sigma^2 = D(X) = (x_1 - \mu)^2 p_1 + \dots + (x_n - \mu)^2 p_n$$
#
# **练习 9.2**　补全 `variance`。Python 里平方写作 `** 2`。


# %%
def variance(values, chances):
    mu = mean(values, chances)
    total = 0
    for i in range(len(values)):
        total = total + (values[i] - mu) ** 2 * chances[i]  # blank
    return total


check("9.1", mean)  # it must be right first || 这一题要先做对
if check("9.2", variance):
    print(tr("The variance of a round:", "一轮得分的方差："), round(variance(scores, score_chances), 2))

# %% [markdown]
# ## With and without replacement
#
# Of the 52 cards, 16 count ten, and 36 do not. Within a round, cards are drawn **without replacement**, so each draw
# changes the next. If you put each card back and shuffled, the draws would be **independent**.
#
# **Exercise 9.3.** You draw four cards. What is the chance that **none** counts ten, in each way of drawing? Write
# products, such as `3 / 10 * 2 / 9`.
# --- zh
# ## 有放回与不放回
#
# 52 张牌里，有 16 张算 10 点，另外 36 张不是。一轮之内是**不放回**地抽牌，每抽一张都会影响下一张。如果每次都把牌
# 放回去洗匀，各次抽取就**相互独立**。
#
# **练习 9.3**　抽四张牌，求**没有一张**算 10 点的概率，有放回和不放回各算一次。可以直接写乘积，如 `3 / 10 * 2 / 9`。

# %%
with_replacement = (36 / 52) ** 4  # blank
without_replacement = 36 / 52 * 35 / 51 * 34 / 50 * 33 / 49  # blank
check("9.3", with_replacement, without_replacement)

# %% [markdown]
# In $n$ independent trials, each with a chance $p$ of success, the number of successes has a **binomial
# distribution**. One order of $k$ successes and $n - k$ failures has the chance $p^k (1-p)^{n-k}$, and there are
# $\binom{n}{k}$ such orders:
#
# $$P(X = k) = \binom{n}{k} p^k (1-p)^{n-k}$$
#
# **Exercise 9.4.** Finish `binomial`. In Python, $\binom{n}{k}$ is `comb(n, k)`. The pack is shuffled for each round,
# so rounds are independent: your formula should give the kit's chances of going bust $k$ times in ten.
# --- zh
# 在 **$n$ 重伯努利试验**中，每次成功的概率都是 $p$，成功的次数服从**二项分布** $B(n, p)$。成功 $k$ 次、失败
# $n - k$ 次的每一种顺序，概率都是 $p^k (1-p)^{n-k}$，这样的顺序共有 $\mathrm{C}_n^k$ 种：
#
# $$P(X = k) = \mathrm{C}_n^k\, p^k (1-p)^{n-k}$$
#
# **练习 9.4**　补全 `binomial`。Python 里 $\mathrm{C}_n^k$ 写作 `comb(n, k)`。每轮都重新洗牌，各轮相互独立，
# 所以十轮中爆牌 $k$ 次的概率，你的公式应该和工具包算得一样。


# %%
def binomial(n, p, k):
    return comb(n, k) * p**k * (1 - p) ** (n - k)  # blank


bust = t21.solve(rules).player_bust
busts = t21.chances(rules, "player_bust", sum_of=10)["chance"]
if check("9.4", binomial):
    print(tr("Yours, for k = 0 to 4:", "你的公式（k = 0～4）："), [f"{binomial(10, bust, k):.1%}" for k in range(5)])
    print(tr("The kit's:", "工具包："), [f"{busts[k]:.1%}" for k in range(5)])

# %% [markdown]
# Without replacement, the count has a **hypergeometric distribution**. Draw 26 cards, and count the tens: either way
# the mean is 8. **Which way varies less? What if you drew all 52?**
# --- zh
# 不放回时，抽到的张数服从**超几何分布**。抽 26 张牌，数一数有几张算 10 点：两种抽法的均值都是 8。
# **哪一种的方差小？如果把 52 张全抽出来呢？**

# %% hidden
# ▶ Run this cell to draw both. || ▶ 运行这个单元格，画出两种分布。
tens = range(17)
put_back = [100 * comb(26, k) * (16 / 52) ** k * (36 / 52) ** (26 - k) for k in tens]
kept = [100 * comb(16, k) * comb(36, 26 - k) / comb(52, 26) for k in tens]
ax = charts.axes(xlabel=tr("Tens among 26 cards", "26 张中算 10 点的张数"), ylabel=tr("Chance (%)", "概率（%）"))
ax.bar([k - 0.2 for k in tens], put_back, 0.4, label=tr("with replacement", "有放回：二项分布"))
ax.bar([k + 0.2 for k in tens], kept, 0.4, label=tr("without replacement", "不放回：超几何分布"))
ax.set_xticks(tens)
ax.legend(fontsize=13)
plt.show()

# %% [markdown] folded
# Without replacement. A run of tens leaves fewer in the pack, so luck corrects itself, and all 52 cards hold exactly
# 16. But a new round has a full pack: **nothing corrects a run of bad rounds.**
# --- zh
# 不放回的方差小。连着抽到 10 点，剩下的就少了，运气会自己纠正；52 张全抽出来，一定正好是 16 张。
# 可是每一轮都用完整的一副牌，**连输几轮之后，并没有什么会替你补回来。**

# %% [markdown]
# ## Many rounds
#
# The total of $n$ rounds has $n$ times the mean of one. As the rounds are independent, it also has $n$ times the
# **variance**.
#
# **Exercise 9.5.** One round has the standard deviation `sigma`. Finish `spread`, the standard deviation of the total
# of `n` rounds. A square root is `sqrt(x)`.
# --- zh
# ## 许多轮的总分
#
# $n$ 轮总分的均值是一轮的 $n$ 倍。各轮相互独立，所以总分的**方差**也是一轮的 $n$ 倍。
#
# **练习 9.5**　一轮得分的标准差是 `sigma`。补全 `spread`，求 `n` 轮总分的标准差。算术平方根写作 `sqrt(x)`。


# %%
def spread(sigma, n):
    return sigma * sqrt(n)  # blank


mu, sigma = -0.0193, 0.987  # of one round || 一轮的均值和标准差
if check("9.5", spread):
    for n in [100, 400, 10_000]:
        print(n, tr("rounds:", "轮："), f"{n * mu:.0f} ± {spread(sigma, n):.0f}")

# %% [markdown] folded
# Was your first guess right? After 400 rounds you are typically **20** points off. In the total, luck does not even
# out: it grows as $\sqrt{n}$. It shrinks only *per round*. Your mean loss grows faster still, as $n$, and by 10,000
# rounds it is twice the standard deviation.
# --- zh
# 你一开始猜对了吗？玩 400 轮，通常会偏离 **20** 分。就总分而言，运气并不会扯平，而是按 $\sqrt{n}$ 增长；
# 变小的只是*平均每轮*的运气。平均输掉的分数按 $n$ 增长，比运气更快：到 10000 轮，它已经是标准差的两倍。

# %% [markdown]
# ## The normal curve
#
# The bars below are the total's exact distribution. The line is the **normal curve** with the same mean and standard
# deviation. **Change `rounds` from 10 to 1, 30 and 100**, and run the cell each time. When does the line fit?
# --- zh
# ## 正态曲线
#
# 下图的柱子是总分的精确分布，曲线是均值和标准差都与它相同的**正态曲线**。**把 `rounds` 从 10 依次改成 1、30、100**，
# 每次都重新运行。多少轮时两者才吻合？

# %%
rounds = 10
charts.chances(t21.chances(rules, "payoff", sum_of=rounds), normal=True)
plt.show()

# %% [markdown]
# Now a game with a jackpot: 21 on the first two cards scores 10. **Does it need more rounds, or fewer?** Try 10, 100
# and 1000. Then put `"face_one"`, with its quotes, in place of `jackpot` in the third line, and go back to 10 rounds.
# That game scores only +1, 0 and −1.
# --- zh
# 再看一种有大奖的玩法：头两张牌就是 21 点，得 10 分。**它需要的轮数更多还是更少？** 试试 10、100 和 1000。
# 然后把第三行的 `jackpot` 换成 `"face_one"`（要带英文引号），轮数改回 10。这种玩法的得分只有 +1、0、−1。

# %%
jackpot = rules.replace(natural_pays=10)
rounds = 10
charts.chances(t21.chances(jackpot, "payoff", sum_of=rounds), normal=True)
plt.show()

# %% [markdown] folded
# A sum of many independent rounds always comes close to a normal curve: that is the **central limit theorem**. But how
# many is many? The face-one game is close after 10 rounds. Blackjack's rare half points keep it jagged for longer. The
# jackpot game has a hump for each number of jackpots in 10 rounds, and is still lopsided after 100.
# --- zh
# 许多轮相互独立的得分加起来，总会接近正态分布，这就是**中心极限定理**。可是多少才算“许多”？“花牌算一点”10 轮就很
# 接近了；经典玩法偶尔得 1.5 分，锯齿要久一些才消失；有大奖的玩法，10 轮时中几次大奖就对应一个峰，100 轮时仍不对称。

# %% [markdown]
# A normal variable is within $\sigma$ of its mean 68% of the time, within $2\sigma$ 95% of the time, and within
# $3\sigma$ 99.7% of the time. After 10,000 rounds of blackjack, your total is about −193 ± 99. **So roughly what is
# the chance that you are ahead?** Work it out, and then run the cell.
# --- zh
# 服从正态分布 $N(\mu, \sigma^2)$ 的随机变量，与均值相差不超过 $\sigma$、$2\sigma$、$3\sigma$ 的概率分别约为
# 68%、95%、99.7%（**$3\sigma$ 原则**）。经典玩法玩 10000 轮，总分的均值约为 −193，标准差约为 99。
# **总分为正的概率大约是多少？** 先估一估，再运行。

# %%
for n in [10, 100, 10_000]:
    by_curve = 1 - NormalDist(n * mu, sigma * sqrt(n)).cdf(0)
    total = t21.chances(rules, "payoff", sum_of=n)
    exactly = total["chance"][total["payoff"] > 0].sum()
    print(
        tr(
            f"{n} rounds: normal curve {by_curve:.1%}, exact {exactly:.1%}",
            f"{n} 轮：正态近似 {by_curve:.1%}，精确值 {exactly:.1%}",
        )
    )

# %% [markdown]
# **To discuss.** You are 20 points down after 100 rounds. A friend says: "Play 100 more. It is bound to even out." What
# total do you expect at the end? And why can a casino count on its profit, when you cannot count on your loss?
# --- zh
# **讨论**：玩了 100 轮，你输了 20 分。同学说：“再玩 100 轮，总会扯平的。”你预计最后的总分是多少？
# 为什么你一晚上的输赢说不准，赌场的盈利却很有把握？

# %% [markdown] solved
# **Answer.** About −22, give or take 10: the next 100 rounds know nothing of the first, and have their own mean of −2.
# Over your 100 rounds, the standard deviation is five times the size of the mean. Over a casino's million, the mean is
# about 20 standard deviations.
# --- zh
# **参考答案**：大约 −22 分，标准差约 10 分：后 100 轮与前 100 轮相互独立，它自己的均值是 −2 分。你只玩 100 轮，
# 标准差是均值绝对值的 5 倍；赌场要玩上百万轮，均值的绝对值约是标准差的 20 倍。

# %% guard
assert (round(mean(scores, score_chances), 4), round(sqrt(variance(scores, score_chances)), 3)) == (mu, sigma)
assert round(variance(scores, score_chances), 2) == 0.97
assert [f"{with_replacement:.1%}", f"{without_replacement:.1%}"] == ["23.0%", "21.8%"]
assert all(abs(binomial(10, bust, k) - busts[k]) < 1e-9 for k in range(11))
shares = [[each / 100 for each in way] for way in (kept, put_back)]
assert [round(mean(tens, way), 1) for way in shares] == [8, 8] and variance(tens, shares[0]) < variance(tens, shares[1])
assert [(round(n * mu), round(spread(sigma, n))) for n in (100, 400, 10_000)] == [(-2, 10), (-8, 20), (-193, 99)]
assert round(spread(sigma, 100) / (100 * mu)) == -5 and round(10**6 * mu / spread(sigma, 10**6)) == -20
within = [2 * NormalDist().cdf(k) - 1 for k in (1, 2, 3)]
assert [f"{within[0]:.0%}", f"{within[1]:.0%}", f"{within[2]:.1%}"] == ["68%", "95%", "99.7%"]
assert f"{by_curve:.1%}" == f"{exactly:.1%}" == "2.5%"


def misfit(game, n):
    table = t21.chances(game, "payoff", sum_of=n)
    x, p = table["payoff"].tolist(), table["chance"].tolist()
    curve, step = NormalDist(mean(x, p), sqrt(variance(x, p))), table["payoff"].diff().min()
    return sum(abs(chance - step * curve.pdf(value)) for value, chance in zip(x, p, strict=True))


assert misfit("face_one", 10) < 0.12 and min(misfit(rules, 10), misfit(jackpot, 10)) > 0.35
assert misfit(rules, 100) < 0.02 and misfit(jackpot, 100) > 0.06
