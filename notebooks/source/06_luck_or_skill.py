# ruff: noqa: B018, I001
from build import tr


# %% [markdown]
# # Lesson 6. Luck or skill?
#
# Everyone plays 20 rounds, and someone comes top. Did they play best, or were they dealt the best cards? In this
# lesson you pool the class's rounds and take each score apart. With no class at hand, it uses simulated players.
#
# Run each cell in order with **Shift + Enter**. In an exercise, put your answer in place of `...` and run the cell: it
# tells you whether you are right. To skip an exercise, run it as it is and come back later.
# --- zh
# # 第 6 课　靠运气还是靠水平？
#
# 每人玩 20 轮，总会有人得第一。是他玩得最好，还是他的牌最好？这节课把全班的记录汇总起来，把每个人的成绩分解开，体
# 会**样本的随机性**。没有全班的数据也没关系，可以用模拟玩家代替。
#
# 按 **Shift + Enter** 依次运行每个单元格。做练习时，把 `...` 换成你的答案再运行，就能看到对不对。暂时不会做的，原样运
# 行一次就可以先往下学。

# %%
from pathlib import Path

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
# Will the top scorer be the one who chose best: surely, probably, or probably not? Write your guess in the next cell.
# --- zh
# ## 先猜，再玩
#
# 得分最高的人，就是选择做得最好的人吗：一定是，多半是，还是多半不是？把你的猜测写在下一个单元格里。

# %% guess

# %% [markdown]
# Play **20 rounds** as well as you can, with the coach off. If your teacher opens a room, scan its code or type its
# address, and play there. The next cell is for the teacher: with `True` in place of `False`, it opens the room. Then
# press **Let phones in** and, when all have played, **Reveal the results**.
# --- zh
# 不要打开教练，认真玩 **20 轮**。如果老师开了在线课堂，就扫码或输入网址，在手机上玩。下一个单元格供老师使用：把 `False`
# 改成 `True`，就会打开在线课堂，再点**允许手机加入**；大家都玩完后，点**揭晓结果**。

# %%
open_a_room = False

room = None
if open_a_room:
    room = t21.open_room(rules, file="class.sqlite", deals="own", rounds=20)
room

# %% [markdown]
# With no room, play here:
#
# 1. On the panel's **Class** page, type your name. Leave the class code as it is, so that your deals are your own.
# 2. Play with **Start**, **Draw** and **End round**.
# 3. On the **Class** page, click **Download rounds**, and hand the file in.
# --- zh
# 没有开在线课堂的话，就在这里玩：
#
# 1. 在面板的**班级**页填上姓名。不要改班级码，这样每个人的牌都不一样。
# 2. 用**开始游戏**、**玩家抓牌**和**本轮结束**玩牌。
# 3. 在**班级**页点**下载我的记录**，把文件交给老师。

# %%
t21.play(rules, log="my_rounds.csv")  # this file keeps your rounds || 你的记录会保存在这个文件里

# %% [markdown]
# ## Pool the rounds
#
# The rounds come from the room, and from any files in a folder named `class`, beside this notebook. The kit plays each
# file's rounds again to check them, and tells you of any that it had to leave out. If there are no rounds, you join
# twelve simulated players. Each draws until reaching a total of their own, a *threshold* from 14 to 19.
# --- zh
# ## 汇总数据
#
# 数据来自在线课堂，以及本笔记本旁边名为 `class` 的文件夹。工具包会把文件里的每一轮重放一遍来核对，不能用的会告诉你。
# 如果没有记录，就把你和十二名模拟玩家放在一起比，他们的停牌点数从 14 到 19，每种两人。


# %%
def simulated_class(rounds, seed):
    logs = []
    for number, total in enumerate([14, 14, 15, 15, 16, 16, 17, 17, 18, 18, 19, 19], start=1):
        name = tr(f"simulated {number} (at {total})", f"模拟玩家 {number}（{total} 点停）")
        logs.append(t21.record(rules, t21.stand_at(total), rounds=rounds, rng=100 * seed + number).assign(player=name))
    return pd.concat(logs, ignore_index=True)


# %%
logs = [room.history] if room else []
if any(Path("class").glob("*")):
    logs.append(t21.read_rounds("class", on_error="skip"))
if not any(len(each) for each in logs):
    print(tr("There are no rounds from a room, or in", "在线课堂里和这个文件夹里都没有记录："), Path("class").resolve())
    print(tr("Your classmates are simulated.", "下面用模拟玩家代替同学。"))
    logs = [simulated_class(rounds=20, seed=1)]
    if Path("my_rounds.csv").exists():
        played_here = t21.read_rounds("my_rounds.csv", on_error="skip")
        names = played_here["player"].fillna("")  # others may have used this computer || 别人也可能用过这台电脑
        logs.append(played_here[names.isin(names.tail(1))].assign(player=tr("you", "你")))
log = pd.concat([each for each in logs if len(each)], ignore_index=True)
first = log[["player", "deck", "outcome", "payoff"]].head()
t21.in_words(tr(first, first.set_axis(["玩家", "发出的牌", "胜负", "得分"], axis=1)))

# %% [markdown]
# Each row of `log` is one round. In code, these columns are `player`, `deck`, `outcome` and `payoff`. The `payoff` is
# +1 for a win, 0 for a tie and −1 for a loss, and a player's mean payoff is their **edge**.
#
# **Exercise 6.1.** Finish `edge_of`, which gives one player's edge. Two tools: `log[log["outcome"] == "win"]` keeps
# the rows that were won, and `log["payoff"].mean()` is the mean of a column.
# --- zh
# `log` 的每一行是一轮。在代码里，这几列的名字是英文的：`player` 是玩家，`deck` 是发出的牌，`outcome` 是胜负
# （win 是胜，tie 是平，loss 是负），`payoff` 是得分（赢得 1 分，平得 0 分，输扣 1 分）。
# 一个人平均每轮的得分就是他的**玩家优势**（edge）。
#
# **练习 6.1**　补全 `edge_of`，求一位玩家的平均得分。提示：`log[log["outcome"] == "win"]` 可以挑出获胜的
# 行，`log["payoff"].mean()` 可以求一列的平均数。


# %%
def edge_of(log, player):
    return log[log["player"] == player]["payoff"].mean()  # blank


check("6.1", edge_of)

# %% [markdown]
# ## Take a score apart
#
# The kit knows exactly what each choice was worth, whatever card came next. So it can split an edge in three:
#
# $$\text{edge} = \text{best} + \text{mistakes} + \text{luck}$$
#
# - `best` is what the best strategy earns in the long run. Here it is +11.5%, for everyone.
# - `mistakes` is what your choices gave up against the best ones. It is 0 if you chose perfectly, and otherwise
#   **below 0**. A bad choice that happened to win is still a mistake.
# - `luck` is the rest.
#
# **Exercise 6.2.** Finish `luck_of`, which finds the luck from the other three.
# --- zh
# ## 分解成绩
#
# 不管后来抓到什么牌，工具包都能精确算出每次选择的得分期望。于是成绩可以分成三部分：
#
# $$\text{edge} = \text{best} + \text{mistakes} + \text{luck}$$
#
# - `best` 是最优策略的得分期望，由规则决定，这里对每个人都是 +11.5%。
# - `mistakes` 是失误造成的损失。每次都选对时为 0，否则是**负数**。选错了却碰巧赢了，仍然算失误。
# - `luck` 是剩下的部分，也就是运气。
#
# **练习 6.2**　补全 `luck_of`，由其余三个量求出运气。


# %%
def luck_of(edge, best, mistakes):
    return edge - best - mistakes  # blank


check("6.2", luck_of)

# %% [markdown]
# `t21.review` does that for everyone. Rounds with the coach on or under other rules are no fair contest, and nor are
# fewer than ten rounds, so we mark those players with a †. **Which differs more from player to player: mistakes or
# luck?**
# --- zh
# `t21.review` 会为每个人做这样的分解。开着教练玩的、用别的规则玩的，以及不到十轮的，都不能公平地比较，所以给这些
# 玩家标上 †。**人与人之间，差别更大的是失误，还是运气？**

# %%
about = log.reindex(columns=["player", "session", "coach"])
pupil = about["player"].fillna(
    about["session"]
)  # with no name, a pupil is known by their panel || 没写姓名的按面板区分
coached = pupil.isin(pupil[about["coach"].isin([True])])
other_rules = pupil.isin(pupil[log["rules"] != "face_one"])

marked = log.fillna({"player": ""})
marked.loc[coached, "player"] += tr(" † coach on", " † 开了教练")
marked.loc[other_rules, "player"] += tr(" † other rules", " † 规则不同")
table = t21.review(marked)
table.loc[table["rounds"] < 10, "player"] += tr(" † few rounds", " † 轮数太少")

charts.review(table)
plt.show()
t21.in_words(table[["player", "rounds", "edge", "best", "mistakes", "luck"]])

# %% [markdown] folded
# Over 20 rounds it is usually the luck, so the top score may well not be the best play.
# --- zh
# 只玩 20 轮时，通常是运气的差别更大，所以得分最高的人未必玩得最好。

# %% [markdown]
# **Exercise 6.3.** Finish `best_player`, which returns the name of the one who *chose* best. In code, the table's
# columns are `player`, `rounds`, `edge`, `best`, `mistakes` and `luck`. For example,
# `table.set_index("player")["rounds"].idxmax()` is the name of the one who played the most rounds.
# --- zh
# **练习 6.3**　补全 `best_player`，返回*选择*做得最好的玩家的名字。在代码里，上表的各列依次是
# `player`、`rounds`、`edge`、`best`、`mistakes` 和 `luck`。例如，`table.set_index("player")["rounds"].idxmax()` 给出的
# 是玩的轮数最多的人。


# %%
def best_player(table):
    return table.set_index("player")["mistakes"].idxmax()  # blank


contest = table[~table["player"].str.contains("†")].round(9)
if check("6.3", best_player) and len(contest):
    # Several may tie, so we name all who did as well as the winner. || 可能有并列，所以列出和第一名一样好的所有人。
    as_well = contest["mistakes"] == contest["mistakes"].max()
    print(tr("Chose best:", "选择最好："), tr(", ", "、").join(contest["player"][as_well]))
    as_much = contest["edge"] == contest["edge"].max()
    print(tr("Scored most:", "得分最高："), tr(", ", "、").join(contest["player"][as_much]))

# %% [markdown]
# One player's 20 rounds say little. **How much does the whole class's pool say?** Beside each edge is its
# 95% interval: the long-run edges that fit what was seen. Compare the class's width with one player's.
# --- zh
# 一个人的 20 轮说明不了什么。**把全班的数据合在一起呢？** 玩家优势后面是它的 95% 置信区间，即与数据相符的
# 得分期望的范围。比一比一个人和全班的区间长度。

# %%
pooled = t21.review(log, pooled=True)
both = pd.concat([table.head(1), pooled])
t21.in_words(both[["player", "rounds", "edge", "edge_low", "edge_high", "luck"]])

# %% [markdown]
# ## Simulate
#
# More rounds make the interval narrower. Your class has no time for 500 rounds each, but simulated players do.
# **If they play that long, does the order of the scores follow the mistakes?** In this game the best threshold is 17.
# --- zh
# ## 模拟
#
# 轮数越多，区间越窄。课堂上没有时间每人玩 500 轮，模拟玩家却可以。**玩这么多轮，成绩的排名会和失误的多少一致吗？** 在
# 这个游戏里，最好的停牌点数是 17。

# %%
long_run = t21.review(simulated_class(rounds=500, seed=1))
charts.review(long_run)
plt.show()

# %% [markdown]
# ## Explain
#
# A habit costs as much in the five hundredth round as in the first, so the mistakes stay. A run
# of good or bad cards is spread over more and more rounds, so the luck in the mean shrinks. Over $n$ rounds, about
# 95% of players have luck within
#
# $$\pm \frac{1.96}{\sqrt{n}}$$
#
# For 20 rounds that is ±0.44, far more than most players' mistakes cost.
#
# **Exercise 6.4.** Your mistakes cost you `gap` in each round. After how many rounds has that range of luck shrunk to
# `gap`? Solve $1.96 / \sqrt{n} = \text{gap}$ for $n$. In Python a square is `** 2`.
# --- zh
# ## 解释
#
# 坏习惯在第五百轮的代价和第一轮一样，所以失误不会变小；一时的好运或坏运却会被越来越多的轮数冲淡，所以
# 运气对平均得分的影响越来越小。每轮得分的标准差接近 1，玩 $n$ 轮时，约 95% 的人的运气在这个范围内：
#
# $$\pm \frac{1.96}{\sqrt{n}}$$
#
# 20 轮时是 ±0.44，比大多数人失误的代价大得多。
#
# **练习 6.4**　假设失误使你每轮少得 `gap` 分。玩多少轮，运气的范围才会缩小到 `gap`？请由
# $1.96 / \sqrt{n} = \text{gap}$ 解出 $n$。Python 里平方写作 `** 2`。


# %%
def rounds_to_tell(gap):
    return (1.96 / gap) ** 2  # blank


if check("6.4", rounds_to_tell):
    for total in [14, 16]:
        gap = t21.solve(rules).edge - t21.solve(rules, t21.stand_at(total)).edge
        rounds = round(rounds_to_tell(gap))
        print(
            tr(
                f"Standing at {total} costs {gap:.2f}, and luck shrinks to that in {rounds} rounds.",
                f"{total} 点停牌每轮少得 {gap:.2f} 分，要玩 {rounds} 轮，运气的范围才缩小到这么大。",
            )
        )

# %% [markdown]
# That is only where a habit *begins* to show. After that many rounds, about half of the players who have it still
# score within luck's range of `best`.
#
# **To discuss.** The top scorer plays another 20 rounds. What score do you expect? And if there is a prize, how should
# it be given?
# --- zh
# 玩到这么多轮，坏习惯才*开始*显现：有这个习惯的人里，仍有大约一半的成绩与 `best` 的差距没有超出运气的范围。
#
# **讨论**：得分最高的同学再玩 20 轮，你预计成绩会怎样？如果要发奖，按什么评才合理？

# %% [markdown] solved
# **Answer.** About `best + mistakes`, which is most likely far below the first score: the habits come along, and the
# luck does not. This is called *regression to the mean*. A prize for skill should go by `mistakes`. Giving everyone
# the same deals, with one class code, also takes away much of the luck.
# --- zh
# **参考答案**：大约是 `best + mistakes`，多半比第一次低得多：习惯会保留，运气却不会。这叫作*均值回归*。奖励水平应该按
# `mistakes` 来评；让全班用同一个班级码、玩同样的牌，也能去掉相当一部分运气。

# %% guard
short_run = t21.review(simulated_class(rounds=20, seed=1))
by_name = short_run.set_index("player")
assert f"{short_run['best'].mean():+.1%}" == "+11.5%" and round(1.96 / 20**0.5, 2) == 0.44
assert short_run["luck"].std() > 1.5 * short_run["mistakes"].std()
assert long_run["mistakes"].std() > 2 * long_run["luck"].std()
assert by_name["mistakes"][by_name["edge"].idxmax()] < by_name["mistakes"].max() - 0.01
assert "17" in best_player(long_run) and long_run["edge"].corr(long_run["mistakes"]) > 0.9
assert 0.9 < simulated_class(rounds=500, seed=1)["payoff"].std() < 1
gaps = [t21.solve(rules).edge - t21.solve(rules, t21.stand_at(total)).edge for total in [14, 16]]
assert [round(gap, 2) for gap in gaps] == [0.24, 0.02]
assert round(rounds_to_tell(gaps[0]), -1) == 70 and round(rounds_to_tell(gaps[1]), -3) == 10_000
habit = t21.record(rules, t21.stand_at(14), rounds=66 * 300, rng=1)["payoff"].to_numpy().reshape(300, 66).mean(axis=1)
assert round(rounds_to_tell(gaps[0])) == 66 and 0.4 < (abs(habit - t21.solve(rules).edge) < gaps[0]).mean() < 0.6
