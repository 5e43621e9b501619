# ruff: noqa: B018, I001
from build import tr


# %% [markdown]
# # Lesson 4. Is this game fair?
#
# Some games of twenty-one have three unusual rules: the dealer stops at 15, there are jokers, and J, Q and K count 1.
# In this lesson you measure what each is worth, learn how to make a comparison fair, and design a fair game of your
# own.
#
# Run each cell in order with **Shift + Enter**. In an exercise, put your answer in place of `...` and run the cell: it
# tells you whether you are right. To skip an exercise, run it as it is and come back later.
# --- zh
# # 第 4 课　这个游戏公平吗？
#
# 庄家 15 点就停牌，牌里有大小王，J、Q、K 只算 1 点：这三条不起眼的规则各有多大影响？这节课用**数学期望**判断游戏是否公
# 平，用**控制变量法**比较规则，最后请你自己设计一个公平的游戏。
#
# 按 **Shift + Enter** 依次运行每个单元格。做练习时，把 `...` 换成你的答案再运行，就能看到对不对。暂时不会做的，原样运
# 行一次就可以先往下学。

# %%
from pathlib import Path

import matplotlib.pyplot as plt

import twentyone as t21
from twentyone import charts
from twentyone.exercises import check

t21.set_language(tr("en", "zh"))
plain = t21.preset("face_one", dealer_stops_at=17, face=10, order="player_first")
plain.describe()

# %% [markdown]
# ## Predict, then play
#
# That is the `plain` game, with none of the three rules. Which of them would help you most: a dealer who stops at 15,
# two jokers that count whatever suits their holder, or J, Q and K counting 1? Both sides draw from the same pack, so
# might some not help at all? Write your guess in the next cell.
# --- zh
# ## 先猜，再玩
#
# 上面是基础规则 `plain`，三条规则一条也没加。哪一条对你最有利：庄家 15 点就停牌，加入可以灵活计点的大小王，还是
# J、Q、K 算 1 点？双方用的是同一副牌，会不会有的规则根本没有影响？把你的猜测写在下一个单元格里。

# %% guess

# %% [markdown]
# Now play ten rounds with all three rules, using **Start**, **Draw** and **End round**. Does the game feel fair?
# --- zh
# 现在把三条规则都加上，用**开始游戏**、**玩家抓牌**和**本轮结束**玩十轮。你觉得公平吗？

# %%
all_three = plain.replace(dealer_stops_at=15, jokers=2, face=1)
t21.play(all_three, rng=4)

# %% [markdown]
# ## What "fair" means
#
# Score +1 for a win, 0 for a tie and −1 for a loss. Your mean score in a round is your **edge**. A game is fair if, in
# the long run, the edge is 0.
#
# **Exercise 4.1.** Finish `edge_of`, which gives the edge from the numbers of wins, ties and losses. Then try it on
# your own ten rounds, in a new cell: for example, `edge_of(5, 1, 4)`.
# --- zh
# ## 什么叫“公平”
#
# 赢得 1 分，平得 0 分，输扣 1 分。平均每轮的得分叫作**玩家优势**，长期来看它就是得分的数学期望。期望为 0，游戏就是公平
# 的。
#
# **练习 4.1**　补全 `edge_of`：由胜、平、负的轮数求平均每轮的得分。再新建一个单元格，用它算算你刚才那十
# 轮，如 `edge_of(5, 1, 4)`。


# %%
def edge_of(wins, ties, losses):
    return (wins - losses) / (wins + ties + losses)  # blank


check("4.1", edge_of)

# %% [markdown]
# ## Simulate
#
# Ten rounds say little, so let the computer play 100,000 of each game. It uses *best play*, the strategy with the
# highest edge. **In which game do the wins balance the losses?**
# --- zh
# ## 模拟
#
# 十轮说明不了问题，让计算机把两种规则各玩 10 万轮。它采用*最优策略*，也就是玩家优势最大的玩法。**哪种规则下，胜和负一
# 样多？**

# %%
table = t21.compare(
    {tr("plain", "基础规则"): plain, tr("all three rules", "加上三条规则"): all_three}, rounds=100_000, rng=2
)
charts.outcomes(table)
plt.show()

# %% [markdown] folded
# `plain` is fair. The best that you can do there is to stop at 17 like the dealer, and then the two sides are alike in
# every way. With all three rules, your edge is about +17%. Which rule did that?
# --- zh
# 基础规则是公平的：你最好的办法就是和庄家一样 17 点停牌，这时双方完全对称。加上三条规则后，玩家优势约为 +17%。是哪一条
# 造成的？

# %% [markdown]
# ## A fair comparison
#
# To find out, **change one thing at a time**.
#
# **Exercise 4.2.** Make three games, each of which differs from `plain` in just one of the three rules: the dealer's,
# the jokers, and J, Q and K. The first is done for you. For the names of the other two rules, see above how
# `all_three` was made.
# --- zh
# ## 怎样比较才公平
#
# 要找出原因，就得**每次只改变一个因素**，这就是控制变量法。
#
# **练习 4.2**　做出三套规则，每套只在 `plain` 上加三条规则中的一条，依次是庄家的停牌点数、大小王和 J、Q、K 的点数。第
# 一套已经写好，另两条规则的写法可以参考上面的 `all_three`。

# %%
only_dealer = plain.replace(dealer_stops_at=15)
only_jokers = plain.replace(jokers=2)  # blank
only_faces = plain.replace(face=1)  # blank
check("4.2", only_dealer, only_jokers, only_faces)

# %% [markdown]
# One more thing differs between two simulations: the luck of the cards. We can hold that still too. The **seed**,
# `rng`, decides the shuffles, so two runs with one seed and the same pack get the same deals.
#
# **Exercise 4.3.** Finish `paired_change`. It simulates 2,000 rounds of each of two games **on the same deals**, and
# returns the edge of the rules `after` minus the edge of the rules `before`.
# --- zh
# 两次模拟之间还有一个因素不同：牌运。它也可以控制。洗牌的结果由**随机种子** `rng` 决定，同一副牌，种子相同，洗出的顺
# 序就相同。
#
# **练习 4.3**　补全 `paired_change`：**用同样的牌**把两套规则各模拟 2000 轮，返回 `after` 的玩家优势减去 `before` 的玩
# 家优势。


# %%
def paired_change(before, after, seed):
    old = t21.simulate(before, rounds=2000, rng=seed)
    # solution
    new = t21.simulate(after, rounds=2000, rng=seed)
    return new.edge - old.edge
    # student
    # # old.edge is the first game's edge. Now simulate the other. || old.edge 是前者的玩家优势，再模拟后者。
    # return ...
    # end


check("4.3", paired_change)

# %% [markdown]
# Here is that experiment on the dealer's rule, done 60 times on the same deals and 60 times on different ones. **Which
# way comes closer to the exact answer?**
# --- zh
# 下面针对庄家的停牌点数重复这个实验：用同样的牌做 60 次，用不同的牌也做 60 次。**哪种做法更接近精确值？**

# %%
exact = t21.solve(only_dealer).edge - t21.solve(plain).edge

same, different = [], []
for seed in range(60):
    old = t21.simulate(plain, rounds=2000, rng=seed).edge
    same.append(100 * (t21.simulate(only_dealer, rounds=2000, rng=seed).edge - old))
    different.append(100 * (t21.simulate(only_dealer, rounds=2000, rng=seed + 1000).edge - old))

ax = charts.axes(xlabel=tr("Experiment", "第几次实验"), ylabel=tr("Change in edge (points)", "优势的变化（百分点）"))
ax.plot(same, "o", label=tr("same deals", "同样的牌"))
ax.plot(different, "x", label=tr("different deals", "不同的牌"))
ax.axhline(100 * exact, color="black", linestyle="--", label=tr("exact", "精确值"))
ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, fontsize="large")
plt.show()

# %% [markdown] folded
# On the same deals, a run of good cards lifts both games, and much of that drops out when you subtract. The answers
# scatter about half as much, for no more work.
# --- zh
# 用同样的牌时，牌运好，两套规则的成绩都会变好，一相减就抵消了大半。工作量没有增加，结果的波动却小了大约一半。

# %% [markdown]
# ## Explain
#
# Now for all three rules, worked out exactly. **Do their effects add up?** The chart's top row is `plain`. Each hollow
# bar is what a rule does alone. Each solid bar is its share of what they do together.
# --- zh
# ## 解释
#
# 现在精确地算出三条规则的影响。**它们的效果可以直接相加吗？** 图的第一行是基础规则，空心条是一条规则单独起的作用，实
# 心条是它在总效果中的贡献。

# %%
shares = t21.attribute(plain, {"dealer_stops_at": 15, "jokers": 2, "face": 1})
charts.attribution(shares, start=tr("plain", "基础规则"))
plt.show()

# %% [markdown] folded
# Alone, the dealer's rule is worth 3.3 percentage points, and the other two 2.3 each. That makes about 8, yet together
# they are worth 17. The rules **interact**. You beat a dealer who stops at 15 by drawing on, and small cards and
# jokers make drawing on safer. Both sides get those cards, but you gain more from them: you can draw on, and the
# dealer must stop.
#
# What a rule is worth thus depends on the other rules. Its *share* is its effect averaged over every order in which
# the three could be added.
# --- zh
# 单独看，庄家的规则值 3.3 个百分点，另外两条各值 2.3，加起来约为 8；合在一起却值 17。规则之间有**交互作用**：对付 15
# 点就停的庄家，你要靠多抓牌，而小牌和王恰好让多抓牌更安全。双方都会抓到这些牌，你得益却更多：你可以接着抓，庄家却必须
# 停。
#
# 可见一条规则的影响取决于其他规则。图中的*贡献*，是按三条规则所有可能的加入顺序求出的平均效果。

# %% [markdown]
# ## Design a house rule
#
# A toss of a coin is fair too, and nobody plays that for long. A good game also rewards thought. We measure **skill**
# as how far best play beats the best strategy of the simple kind, "stand at some total". **Is any of these six games
# both fair and skilful?**
# --- zh
# ## 设计自己的规则
#
# 抛硬币也很公平，可是没人爱玩。好的游戏还应该让动脑筋的人得到回报。我们用**技巧**来衡量这一点：最优策略比“到某个点数就
# 停”这类简单策略中最好的一个高出多少。**下面六套规则中，有既公平又讲技巧的吗？**

# %%
ranking = t21.fairest(plain, {"dealer_stops_at": [15, 16, 17], "order": ["player_first", "dealer_first"]})
charts.fairness(ranking)
plt.show()

# %% [markdown] folded
# None is. `plain` is fair but takes no skill. Seeing how many cards the dealer took gives you something to think
# about, but tips the game your way.
# --- zh
# 一个也没有。基础规则公平，但不需要技巧；能看到庄家抓了几张，就有了可以琢磨的东西，可游戏又偏向了玩家。

# %% [markdown]
# **Exercise 4.4.** Design a game whose edge is between −1 and +1 percentage points, and whose skill is at least 1
# point. There are many answers. Move the explorer's controls until the game is nearly fair, then run the cell below
# the explorer: its check tells you the skill too. Skill grows with what the player can see of the dealer's hand.
# --- zh
# **练习 4.4**　设计一套规则，使玩家优势的绝对值不超过 1 个百分点，技巧至少有 1 个百分点。答案不唯一。在下面的面板里
# 调整规则，调到接近公平后，运行面板下方的单元格，它还会告诉你技巧是多少。玩家对庄家的牌了解得越多，技巧就越高。

# %%
design = Path("my_house_rule.toml")  # this file keeps your design || 你的设计会保存在这个文件里
if earlier := globals().get("explorer"):  # this cell has been run before || 这个单元格以前运行过
    earlier.rules.save(design)

explorer = t21.explore(plain, fields=["order", "both_bust", "equal_totals", "dealer_stops_at"])
if design.exists():
    explorer.rules = t21.load_rules(design)
# solution
else:
    explorer.rules = plain.replace(order="dealer_first", both_bust="dealer")  # one of the answers || 答案之一
# student
# end
explorer

# %%
house = explorer.rules
house.save(design)
if check("4.4", house):
    print(house.describe())

# %% [markdown]
# Now play your game, or your neighbour's, with **Play these rules**.
#
# **To discuss.** Your game is fair under best play. Is it fair to a beginner?
# --- zh
# 现在点**按这套规则玩**，玩一玩你或同桌设计的游戏。
#
# **讨论**：你的游戏在最优策略下是公平的。对新手来说，它公平吗？

# %% [markdown] solved
# **Answer.** No. Let the dealer draw first, and win when both are bust. That game has an edge of +0.14% under best
# play, but a beginner who stands at 17 has −9.93%. The more a game rewards skill, the more "fair" depends on who is
# playing.
# --- zh
# **参考答案**：不公平。让庄家先抓牌、都爆牌时算庄家赢，这套规则在最优策略下的玩家优势是 +0.14%，而只会 17 点停牌的新手
# 是 −9.93%。游戏越讲技巧，“公平”与否就越取决于谁在玩。


# %% guard
def spread(changes):
    return sum(abs(change - 100 * exact) for change in changes)


assert abs(t21.solve(plain).edge) < 1e-9 and abs(t21.solve(plain, t21.stand_at(17)).edge) < 1e-9
assert f"{shares['share'].sum():+.0%}" == f"{table['edge'][1]:+.0%}" == "+17%"
assert (100 * shares["alone"]).round(1).tolist() == [3.3, 2.3, 2.3] and round(100 * shares["alone"].sum()) == 8
assert 0.35 < spread(same) / spread(different) < 0.6
assert not ((ranking["edge"].abs() <= 0.01) & (ranking["skill"] >= 0.01)).any()
assert [f"{t21.solve(house, player).edge:+.2%}" for player in [t21.best, t21.stand_at(17)]] == ["+0.14%", "-9.93%"]
