# ruff: noqa: E402, I001
from build import tr


# %% [markdown]
# # Is this pack rigged?
#
# **A 45-minute lesson with real cards, and no code or phones.** Each pair needs a numbered pack without jokers, and
# [a tally sheet](tally_sheet.pdf). [Your own sheet](tally_sheet_answers.pdf) says how to prepare the packs
# (`twentyone lab --solutions` copies it).
#
# Click here, and press **Shift + Enter** to go on. A grey line that starts with ▶ is a step for the computer: press
# Shift + Enter on it too. There is nothing to edit. Any step can be run again, after a restart too. To rehearse, type
# no tallies: simulated pairs stand in, and are marked as such. For your next class, run step 1 again and press **Start
# a new class**, which hides every answer again.
# --- zh
# # 这副牌做过手脚吗？
#
# **一节用真牌上的课，不写代码，不用手机，45 分钟。** 两人一组，每组一副编了号、去掉大小王的牌，和一张
# [记录单](tally_sheet.pdf)。怎样准备这些牌，请看[教师用的那一张](tally_sheet_answers.pdf)
# （运行 `twentyone lab` 时加上 `--solutions` 才有）。
#
# 点一下这里，然后按 **Shift + Enter** 往下走。以 ▶ 开头的灰色横条是交给电脑做的步骤，同样按 Shift + Enter。
# 全程不需要修改任何内容。每一步都可以重复运行，重启之后也一样。想先彩排，不输入数据就行：模拟的小组会顶上，并有注明。
# 给下一个班上课时，再运行第 1 步，点 **开始新的班级**，所有答案都会重新藏起来。

# %% [markdown]
# ## 1. Spot the cheat (4 minutes)
#
# A dealer turns up cards until they make **15 or more**. A, J, Q and K count 1, and the other cards their number. We
# note **how many cards** that took. Here are 30 such hands from each of four packs. **Which pack is rigged?** Vote.
# *(Sheet, question 1.)*
# --- zh
# ## 1. 找出有问题的牌（4 分钟）
#
# 庄家一张一张地翻牌，**达到 15 点**就停。A、J、Q、K 都算 1 点，其余按牌面计点。我们只记一共翻了**几张**。
# 下面是四副牌各发 30 手的结果。**哪一副做过手脚？** 举手表决。（记录单第 1 题）

# %% hidden
# ▶ Show four packs || ▶ 显示四副牌
import twentyone as t21

t21.rigged_pack_step(
    1,
    language=tr("en", "zh"),
    explanation=tr(
        '**None of them.** All four are fair, and the differences are luck. So "it looks odd" is not enough. '
        "Some packs in this room really have been altered: how can we accuse them, without accusing the fair "
        "ones?",
        "**哪一副都没有。** 四副都是正常的牌，差别全是随机波动。可见“看着不对劲”不能算证据。"
        "今天教室里真有几副牌做过手脚，怎样才能把它们找出来，又不冤枉正常的牌？",
    ),
)

# %% [markdown]
# ## 2. Deal (16 minutes)
#
# **Do not look through your pack.** One of you deals a hand, and the other tallies its number of cards. Put the cards
# back, and **shuffle before every hand**. Change places after 15 hands, and stop at 30. *(Question 2.)*
#
# Our **null hypothesis** is that your pack is fair. Then these are the chances, and 30 times each is its **expected
# count**.
# --- zh
# ## 2. 发牌（16 分钟）
#
# **不许翻看整副牌。** 一人发牌，一人画“正”字，记下这一手有几张。把牌放回去，**每一手之前都要洗牌**。
# 发完 15 手两人交换，一共发 30 手。（第 2 题）
#
# 先提出**零假设** $H_0$：这副牌是正常的。这时牌数的分布列如下图，每个概率乘以 30 就是**期望频数**。

# %% hidden
# ▶ Show what a fair pack does || ▶ 显示正常的牌的分布
import twentyone as t21

t21.rigged_pack_step(2, language=tr("en", "zh"))

# %% [markdown]
# ## 3. Collect the tallies (5 minutes)
#
# As each pair finishes, it reads out its pack's number and its row of counts, and then makes its guess. *(Question 3.)*
# Above the form are your classes: give this one a name, or look at an earlier one and download it.
# --- zh
# ## 3. 汇总（5 分钟）
#
# 哪一组发完了，就报出编号和“频数”那一行，再写下自己的判断。（第 3 题）
# 汇总表上方是你的班级列表：可以给这个班起个名字，也可以查看和下载以前的班级。

# %% hidden
# ▶ Open the form || ▶ 打开汇总表
import twentyone as t21

t21.rigged_pack_step(3, language=tr("en", "zh"))

# %% [markdown]
# ## 4. How odd is too odd? (7 minutes)
#
# The **chi-square statistic** adds up how far each count is from what a fair pack would give. Work out its first term
# for your pack. *(Question 4.)*
#
# $$\chi^2 = \sum \frac{(\text{count} - \text{expected})^2}{\text{expected}}$$
#
# Even a fair pack's $\chi^2$ is not 0. **Here is what luck alone does. Is 10 unusual? Is 25?**
# --- zh
# ## 4. 偏离多大才算不正常？（7 分钟）
#
# **卡方统计量**把每一栏与期望频数的偏离加在一起。请算出你们这副牌的第一项。（第 4 题）
#
# $$\chi^2 = \sum \frac{(\text{观测频数} - \text{期望频数})^2}{\text{期望频数}}$$
#
# 正常的牌，$\chi^2$ 也不会是 0。**下图是单凭运气得到的结果。10 算不算反常？25 呢？**

# %% hidden
# ▶ Show what luck does || ▶ 显示随机波动有多大
import twentyone as t21

t21.rigged_pack_step(
    4,
    language=tr("en", "zh"),
    explanation=tr(
        "Your pack's **p-value** is the share of fair packs whose χ² is at least as large as yours. We will "
        "accuse a pack if that is below 0.05, the **significance level**. With 30 hands, that takes a χ² of "
        "about 19.",
        "正常的牌里，χ² 不小于你们这个值的所占的比例，叫做 **p 值**。我们取**显著性水平** α = 0.05："
        "p 值小于它，就拒绝零假设，判这副牌有问题。发 30 手时，相应的**临界值**约为 19。",
    ),
)

# %% [markdown]
# ## 5. Test every pack (4 minutes)
#
# This is a **chi-square goodness-of-fit test**. Find your pack, and copy its $\chi^2$ and p-value. Does the test agree
# with your guess? **Does p = 0.03 mean that the pack is fair with a chance of 3%?** *(Question 5.)*
# --- zh
# ## 5. 逐副检验（4 分钟）
#
# 这就是**卡方拟合优度检验**。找到你们的牌，抄下它的 $\chi^2$ 和 p 值。检验的结论和你们的判断一致吗？
# **p = 0.03 是不是说，这副牌正常的概率是 3%？**（第 5 题）

# %% hidden
# ▶ Test the packs || ▶ 检验每一副牌
import twentyone as t21

t21.rigged_pack_step(
    5,
    language=tr("en", "zh"),
    explanation=tr(
        "No. It says that **if** the pack is fair, 3% of tallies are this far off or further. Whether it is "
        "fair also depends on how many packs were altered, which the test does not know. Nor does a large "
        "p-value prove that a pack is fair.\n\n"
        "Is a pack accused although its bars look right? One very long hand can do that: its expected count "
        "is tiny.",
        "不是。它的意思是：**如果**牌是正常的，偏离这么大或更大的概率是 3%。这副牌到底正不正常，"
        "还与一共有几副做过手脚有关，而检验并不知道这一点。反过来，p 值大也只是证据不足，"
        "不能证明牌是正常的。\n\n"
        "有的牌柱子看着正常，却被判为有问题？只要有一手张数特别多就可能这样，因为那一栏的期望频数极小。",
    ),
)

# %% [markdown]
# ## 6. The truth (5 minutes)
#
# Now look through your pack. **What is missing?** The teacher types the numbers of the altered packs. Where the class
# made no error of one kind, a simulated pair shows one. *(Question 6.)*
# --- zh
# ## 6. 揭晓（5 分钟）
#
# 现在把整副牌翻开看看。**少了什么？** 老师输入做过手脚的牌的编号。如果有一类错误全班都没有犯，
# 就由一个模拟的小组来演示。（第 6 题）

# %% hidden
# ▶ Compare the verdicts with the truth || ▶ 对照结论与真相
import twentyone as t21

t21.rigged_pack_step(
    6,
    language=tr("en", "zh"),
    explanation=tr(
        "In an altered pack, 8s, 9s and 10s have replaced all 12 face cards. The test accuses one fair pack "
        "in 20: a **Type I error**. It catches about four altered packs in five, which is its **power**, and "
        "the fifth is a **Type II error**. A stricter level gives fewer false alarms, and more misses. With "
        "60 hands, hardly any altered pack would escape.",
        "做过手脚的牌里，12 张 J、Q、K 全换成了 8、9、10。正常的牌每 20 副约有 1 副被冤枉，"
        "这是**第一类错误**（弃真）。做过手脚的牌每 5 副约能查出 4 副，这是检验的**功效**；"
        "漏掉的那一副是**第二类错误**（取伪）。把 α 定得更小，误报少了，漏报却多了。如果发 60 手，"
        "做过手脚的牌就几乎都跑不掉。",
    ),
)

# %% [markdown]
# ## 7. What to count (4 minutes)
#
# The game is decided by totals. **Would we have caught more packs if we had tallied the dealer's final total?**
# *(Question 7.)*
# --- zh
# ## 7. 该统计什么？（4 分钟）
#
# 决定输赢的是点数。**如果我们记的是庄家最后的点数，能查出更多吗？**（第 7 题）

# %% hidden
# ▶ Compare a fair pack with an altered one || ▶ 比较两种牌
import twentyone as t21

t21.rigged_pack_step(
    7,
    language=tr("en", "zh"),
    explanation=tr(
        "Far fewer: about one in eight. With bigger cards the dealer gets to 15 sooner, but ends on much the "
        "same totals. **A test sees only what you choose to count.** Choose before you look: try enough "
        "tests, and one will accuse any pack.",
        "反而少得多，8 副里大约只能查出 1 副。牌大了，庄家更快到 15 点，最后的点数却差不多。"
        "**检验只看得见你选来统计的量。** 而且要在看数据之前选好：检验做得够多，什么牌都能被判为有问题。",
    ),
)
