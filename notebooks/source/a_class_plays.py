# ruff: noqa: E402, I001
from build import tr


# %% [markdown]
# # Who wins in the long run?
#
# **A 45-minute lesson with no code.** You need this computer, a projector, and the pupils' phones on the same Wi-Fi.
# Print [the worksheet](worksheet.pdf) for each pupil, and [its answers](worksheet_answers.pdf) for yourself.
# The answers come with `twentyone lab --solutions`.
#
# Click here, and press **Shift + Enter** to go on, one step at a time. A grey line that starts with ▶ is a step for the
# computer: press Shift + Enter on it too, and then **scroll up** to see all that it shows. There is nothing to edit: if
# a click opens code, or turns text into symbols, just press Shift + Enter.
#
# Any step can be run again. After a restart, just run the step that you were at: the class carries on. To rehearse, go
# on without letting phones in: 45 simulated pupils play, and the board says so. If the network fails in class, press
# **Let simulated pupils play**.
# --- zh
# # 玩得久了，谁会赢？
#
# **一节不用写代码的课，45 分钟。** 需要这台电脑、投影仪，以及连在同一个无线网络上的学生手机。请给每位学生打印一份
# [学习单](worksheet.pdf)，给自己打印一份[参考答案](worksheet_answers.pdf)。
# 参考答案要运行 `twentyone lab --language zh --solutions` 才会得到。
#
# 点一下这里，然后按 **Shift + Enter** 一步一步往下走。以 ▶ 开头的灰色横条是交给电脑做的步骤，同样按 Shift + Enter，
# 再 **往上滚动**，就能看到完整的画面。全程不需要修改任何内容：如果不小心点出了代码或一堆符号，按 Shift + Enter 就行。
#
# 每一步都可以重复运行。重启之后，只要再运行刚才那一步，全班就能接着上。想先彩排，不点“允许手机加入”，直接往下走就行：
# 会有 45 名模拟学生来玩，大屏幕上会注明。上课时网络出了故障，请点 **让模拟学生来玩**。

# %% [markdown]
# ## 1. Guess, and play (10 minutes)
#
# **The game.** Get as close to 21 as you can: above 21 you are *bust*. A, J, Q and K count 1, and the other cards their
# number. The dealer draws first, face down, and stops at 15 or more. Then you draw until you choose to stop. The higher
# total wins, and a bust hand loses. If the totals are equal, or both are bust, it is a tie.
#
# **Will this class win more than half of its rounds?** Everyone gets the same 15 deals. *(Worksheet 1 and 2.)*
#
# The next step lists your classes, and shows the board. Give this class a name, and press **Let phones in**. The board
# only counts the guesses and the rounds until you press **Reveal the results**, or go on.
# --- zh
# ## 1. 先猜，再玩（10 分钟）
#
# **规则。** 点数越接近 21 越好，超过 21 就是“爆牌”。A、J、Q、K 都算 1 点，其余按牌面计点。庄家先抓牌，牌面朝下，达到
# 15 点就停。然后轮到你，想抓几张就抓几张。点数大的赢，爆牌的输；点数相同或双方都爆牌，算平局。
#
# **全班赢的轮数会超过一半吗？** 每个人拿到的 15 手牌完全相同。（学习单第 1、2 题）
#
# 下一步会列出你的班级，并显示大屏幕。给这个班起个名字，再点 **允许手机加入**。在你点 **揭晓结果** 或进入下一环节之前，
# 大屏幕只统计猜过的人数和玩过的轮数。

# %% hidden
# ▶ Open the room || ▶ 打开课堂
import twentyone as t21

t21.no_code_step(1, language=tr("en", "zh"))

# %% [markdown]
# ## 2. The deal that split us (6 minutes)
#
# Wait until the class has finished. Then set **Show** to **Draw or stand?** Everyone held these very cards. Hear one
# pupil from each side, and vote. **Where we split** then gives the answer. *(Worksheet 3.)*
# --- zh
# ## 2. 意见分歧的那手牌（6 分钟）
#
# 等全班玩完，在 **显示** 里选 **抓还是停？** 这一项。这手牌每个人都拿到过。请两边各一位同学说说理由，再举手表决。
# 然后改为 **意见分歧的牌**，揭晓答案。（学习单第 3 题）

# %% hidden
# ▶ Show the board || ▶ 显示大屏幕
import twentyone as t21

t21.no_code_step(
    2,
    language=tr("en", "zh"),
    explanation=tr(
        "A win scores +1, a tie 0 and a loss −1. A move's **worth** is its mean score over all the ways in "
        "which the unseen cards could lie: −20% is a fifth of a point lost, on average. The starred move is "
        "the better one, even if it lost this time. **Judge a choice by what was known when it was made.**",
        "赢一轮得 1 分，平局 0 分，输一轮扣 1 分。一种选择的“期望得分”，"
        "是把没看到的牌的所有可能都算上之后的平均得分：−20%就是平均每次输 0.2 分。带星号的是更好的选择，"
        "哪怕它这一次输了。**评价一个选择，要看做选择时知道什么，而不是看结果。**",
    ),
)

# %% [markdown]
# ## 3. More deals, less luck (6 minutes)
#
# The whole class has seen only 15 deals, so it may all have been lucky, or all unlucky. Now everyone gets **their own
# cards**, and a coach on the phone marks the better move.
#
# Once everyone has guessed, set **Show** to **The class's edge**, and press **Reveal the results**. The *edge* is the
# mean score of a round. Watch the band narrow, and then look at **Wins and losses**. *(Worksheet 4.)*
# --- zh
# ## 3. 玩得越多，运气越不重要（6 分钟）
#
# 刚才全班一共只见过 15 手牌，可能集体走运，也可能集体倒霉。这一次 **各人的牌不同**，手机上还有“教练”提示更好的选择。
#
# 等大家都猜过，把 **显示** 改为 **全班的优势**，再点 **揭晓结果**。“玩家优势”就是玩家平均每轮的得分。
# 看着色带一点点变窄，再看看 **胜、平、负**。（学习单第 4 题）

# %% hidden
# ▶ Deal everyone their own cards || ▶ 给每个人发不同的牌
import twentyone as t21

t21.no_code_step(
    3,
    language=tr("en", "zh"),
    explanation=tr(
        "With best play, the player wins 50.3% of rounds, ties 10.9% and loses 38.8%: an edge of +11.5%. One "
        "pupil's 15 rounds say little of that, but the class's hundreds come close. **Luck evens out as "
        "rounds add up; mistakes do not.** A class that ignores the coach, as the simulated one does, settles "
        "below the dashed line.",
        "按最优策略玩，玩家有 50.3% 的轮次赢，10.9% 平，38.8% 输，玩家优势是 +11.5%。"
        "一个人玩 15 轮看不出这一点，全班几百轮合起来就很接近了。**轮数多了，运气会互相抵消，"
        "失误却不会。** 不听教练的班级（模拟学生就不听）会稳定在虚线下方。",
    ),
)

# %% [markdown]
# ## 4. What if? (11 minutes)
#
# Which rules give one side its edge? For each question, move the slider, have the class vote on who gains,
# press **Show the answer**, and then **Back to the baseline**. *(Worksheet 5.)*
#
# 1. What if the dealer stopped at **17**?
# 2. What if the pack had **2 jokers**, each worth whatever suits its holder, from 1 to 13?
# 3. What if J, Q and K counted **10**?
#
# Then take the pupils' own ideas for **a fairer game**, with an edge near 0. Vote, and leave the sliders on the winner.
# *(Worksheet 6.)*
# --- zh
# ## 4. 如果改一改规则？（11 分钟）
#
# 优势是哪条规则带来的？每个问题都这样做：拖动滑块，让全班举手猜对谁有利，点
# **揭晓答案**，再点 **回到基准**。（学习单第 5 题）
#
# 1. 如果庄家到 **17** 点才停呢？
# 2. 如果加入 **2 张王**，每张可算 1 到 13 点，怎么有利怎么算呢？
# 3. 如果 J、Q、K 都算 **10** 点呢？
#
# 然后请同学们自己设计 **更公平的游戏**，让玩家优势接近 0。投票选出一套，把滑块留在这套规则上。（学习单第 6 题）

# %% hidden
# ▶ Open the sliders || ▶ 打开规则滑块
import twentyone as t21

t21.no_code_step(4, language=tr("en", "zh"))

# %% [markdown]
# ## 5. Play the class's game (6 minutes)
#
# The next step sends the rules on the sliders to every phone. Guess again, and play. Then set **Show** to **Every
# game**, and press **Reveal the results**. Can 15 rounds tell you that a game is fair? Can the whole class's?
# --- zh
# ## 5. 玩我们自己的游戏（6 分钟）
#
# 下一步会把滑块上的规则发到每部手机上。再猜一次，再玩一局，然后把 **显示** 改为 **各局对比**，点 **揭晓结果**。
# 只玩 15 轮，能看出一个游戏公不公平吗？全班合起来呢？

# %% hidden
# ▶ Play the rules on the sliders || ▶ 按滑块上的规则玩
import twentyone as t21

t21.no_code_step(5, language=tr("en", "zh"))

# %% [markdown]
# ## 6. A long evening (6 minutes)
#
# In classic blackjack, even best play has an edge of −1.9%: two points lost in a hundred rounds. That hardly seems to
# matter. Guess the chance of being **ahead** after 10 rounds, after 1,000 and after 10,000. *(Worksheet 7.)*
# --- zh
# ## 6. 玩上一整晚（6 分钟）
#
# 在经典二十一点里，即使按最优策略玩，玩家优势也是 −1.9%，也就是每一百轮大约输两分，听上去不算什么。猜一猜：
# 玩 10 轮、1,000 轮、10,000 轮之后，总分 **领先** 的概率各是多少？（学习单第 7 题）

# %% hidden
# ▶ Show the exact chances || ▶ 显示精确的概率
import twentyone as t21

t21.no_code_step(
    6,
    language=tr("en", "zh"),
    explanation=tr(
        "In blackjack the player is ahead 43.1% of the time after 10 rounds, 26.6% after 1,000, and 2.5% "
        "after 10,000. Play 100 times as many rounds, and the edge adds up to 100 times as much, while the "
        "swings of luck grow only 10 times. **So a small edge decides a long evening.** A casino plays "
        "millions of rounds, and needs no luck at all.",
        "在经典二十一点里，玩 10 轮后玩家领先的概率是 43.1%，1,000 轮后是 26.6%，10,000 轮后只剩 2.5%。"
        "轮数变成 100 倍，优势累积成 100 倍，运气带来的起伏却只变成 10 倍。**所以玩得久了，"
        "再小的优势也能决定输赢。**赌场要玩几百万轮，根本不靠运气。",
    ),
)

# %% guard
odds, classic = t21.solve("face_one"), t21.solve("classic")
assert [f"{each:.1%}" for each in (odds.win, odds.tie, odds.loss, odds.edge)] == ["50.3%", "10.9%", "38.8%", "11.5%"]
assert f"{classic.edge:.1%}" == "-1.9%"
evenings = t21.ahead("classic", rounds=[10, 1_000, 10_000])
assert [f"{each:.1%}" for each in evenings.ahead] == ["43.1%", "26.6%", "2.5%"]

# %% [markdown]
# ## After the lesson
#
# Run the last step, and press **End the lesson, and close the room**. Under it, choose any class and press **Look and
# download**. For your next class, start again from the top: step 1 hides every answer again. The pupils' names and
# rounds are in the files named `class-…`, beside this notebook. Delete them when you no longer need them.
# --- zh
# ## 课后
#
# 运行最后一步，点 **下课，关闭课堂**。在下方的列表里选中任何一个班，点 **查看和下载**。给下一个班上课时，从头开始就行：
# 第 1 步会把所有答案重新藏起来。学生的姓名和记录保存在本笔记本旁边以 `class-` 开头的文件里，不再需要时删除即可。

# %% hidden
# ▶ End the lesson || ▶ 下课
import twentyone as t21

t21.no_code_step(7, language=tr("en", "zh"))
