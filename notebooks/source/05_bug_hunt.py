# ruff: noqa: I001
from build import tr


# %% [markdown]
# # Lesson 5. Bug hunt
#
# This kit grew from two Java games written for programming courses. One is played in a window, and we call it the
# Swing game, after Java's toolkit for windows. It does not do what its description says. It never crashes, and its
# rounds look normal. In this lesson you find two bugs in it from data alone, measure what each does, and test the way
# that the other game deals.
#
# Run each cell in order with **Shift + Enter**. In an exercise, put your answer in place of `...` and run the cell: it
# tells you whether you are right. To skip an exercise, run it as it is and come back later.
#
# Here is what the game is supposed to do:
# --- zh
# # 第 5 课　用数据找程序的错
#
# 这个工具包源自编程课上的两个 Java 游戏。其中图形界面版（Swing 版）的实际行为与说明并不一致，可它从不崩溃，每一轮看起
# 来也很正常。这节课你要不看源代码，只凭数据找出它的两个错误，测出各自的影响，再用同样的**假设检验**考一考控制台版的发
# 牌方法。
#
# 按 **Shift + Enter** 依次运行每个单元格。做练习时，把 `...` 换成你的答案再运行，就能看到对不对。暂时不会做的，原样运
# 行一次就可以先往下学。
#
# 按照说明，游戏规则应该是这样的：

# %%
import matplotlib.pyplot as plt
import numpy as np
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
# Could you spot a bug just by playing? Write in the next cell how many rounds you think it would take.
# --- zh
# ## 先猜，再玩
#
# 光靠玩，能发现程序有错吗？写下你觉得需要玩多少轮。

# %% guess

# %% [markdown]
# The panel below counts cards as the Swing game's code does. Play five rounds with **Start**, **Draw** and **End
# round**, and after each one add up both hands yourself. (Stay out of its Rules and About pages, which give the first
# bug away.)
# --- zh
# 下面的面板按 Swing 版的实际代码计点。用**开始游戏**、**玩家抓牌**和**本轮结束**玩五轮，每轮结束后自己把双方的点数加一
# 遍。（先别打开面板里的“规则”和“关于”，那里会泄露第一个错误。）

# %%
t21.play("face_one_java", rng=5)

# %% [markdown]
# ## Simulate
#
# A hunch is not evidence. The kit can imitate the Swing game, bugs and all, so let us record 5,000 rounds of it,
# in which the player draws until reaching 17. The log has the cards in the order dealt, the dealer's first,
# and how many of them the player drew. H, S, D and C are hearts, spades, diamonds and clubs.
# --- zh
# ## 模拟
#
# 怀疑不等于证据。工具包可以原样模仿 Swing 版，连错误也一样。让它按“17 点停牌”玩 5000 轮并记录下来。记录中有
# 依次发出的牌（庄家的在前）、玩家抓的张数、双方的点数和胜负（win 是胜，tie 是平，loss 是负）。
# H、S、D、C 分别是红桃、黑桃、方块、梅花。

# %%
player = t21.stand_at(17)
log = t21.record("face_one_java", player, rounds=5000, rng=1, shuffle=t21.swap_shuffle(52))
first = log[["deck", "hits", "player_total", "dealer_total", "outcome"]].head()
t21.in_words(tr(first, first.set_axis(["发出的牌", "玩家抓的张数", "玩家的点数", "庄家的点数", "胜负"], axis=1)))

# %% [markdown]
# We can work out exactly what the description promises. **Does the dealer go bust as often as promised?**
# --- zh
# 如果程序符合说明，各种概率都能精确算出来。**庄家爆牌的频率与理论值相符吗？**

# %%
described = t21.solve(rules, player)
charts.convergence(
    log, measure="dealer_bust", exact=described, title=tr("The log against the description", "实际记录与理论值")
)
plt.show()

# %% [markdown] folded
# The description says 9.9%, and the log about 22%. The band shows how far luck could move our estimate, and 9.9% is
# far outside it.
# --- zh
# 理论值是 9.9%，记录中却约有 22%。色带表示随机波动可能造成的误差，9.9% 远在色带之外，不能用运气来解释。

# %% [markdown]
# ## The first bug
#
# Let us add up each dealer's hand by the rules, and compare that with the total that the program gave. **Which cards
# are in the hands that it gets wrong?**
# --- zh
# ## 第一个错误
#
# 按规则把庄家的每手牌重新加一遍，和程序给出的点数对照。**算错的那些手牌里，都有什么牌？**

# %%
rows = []
for deck, hits, total in zip(log["deck"], log["hits"], log["dealer_total"], strict=True):
    cards = [card[:-1] for card in deck.split()[:-hits]]  # the dealer's cards, without suits || 庄家的牌，去掉花色
    rows.append({"cards": cards, "by_rules": rules.total(cards), "by_program": total})
hands = pd.DataFrame(rows)
hands["wrong"] = hands["by_rules"] != hands["by_program"]

# %%
ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
wrong_with = hands.explode("cards").groupby("cards")["wrong"].mean()[ranks]

ax = charts.axes(xlabel=tr("A rank in the hand", "手里有这种牌"), ylabel=tr("Wrong totals (%)", "点数算错的比例（%）"))
ax.bar(ranks, 100 * wrong_with)
plt.show()

# %% [markdown]
# Four ranks stand out. The others go wrong only when one of those four is in the same hand. Here are some hands that
# hold just one of the suspects. Compare the right total with the program's:
# --- zh
# 有四种牌格外可疑，其余的只是碰巧和它们在同一手牌里。下面这些手牌各只含一张可疑的牌，比一比按规则算的点数和程序算的点
# 数：

# %%
suspects = ["10", "J", "Q", "K"]
clues = hands[[sum(card in suspects for card in cards) == 1 for cards in hands["cards"]]].head(12)
headings = tr(["The dealer's cards", "By the rules", "By the program"], ["庄家的牌", "按规则算", "程序算的"])
clues[["cards", "by_rules", "by_program"]].set_axis(headings, axis=1)

# %% [markdown]
# **Exercise 5.1.** How many points does the program give each of the four ranks, in the dealer's hand? Answer with a
# dict from rank to value. If it counted a 7 as 3 and an ace as 11, you would write `{"7": 3, "A": 11}`.
# --- zh
# **练习 5.1**　在庄家手里，程序把这四种牌各算成了几点？用字典作答。比如它把 7 算成 3 点、把 A 算成 11 点，就写
# `{"7": 3, "A": 11}`。

# %%
dealer_counts = {"10": 1, "J": 11, "Q": 12, "K": 13}  # blank
check("5.1", dealer_counts)

# %% [markdown]
# ## The second bug
#
# The Swing game shuffles a new pack by swapping two random cards, 52 times over. That sounds like plenty. If it is,
# each card should come first about 5,000 / 52 times, which is 96. **Does it?**
# --- zh
# ## 第二个错误
#
# Swing 版的洗牌方法是：拿一副新牌，随机选两张交换位置，重复 52 次。听起来足够了。如果真的洗匀了，每张牌排在第一的次数
# 都应在 5000 / 52 ≈ 96 次左右。**是这样吗？**

# %%
pack = [rank + suit for suit in "HSDC" for rank in ranks]  # in the order of a new pack || 一副新牌的顺序


def counts_at(log, place):
    # How often each card lay at this place, from 0 at the top. || 每张牌出现在这个位置的次数，最上面是 0。
    cards = [deck.split()[place] for deck in log["deck"]]
    return np.array([cards.count(card) for card in pack])


ax = charts.axes(xlabel=tr("The first card dealt", "发出的第一张牌"), ylabel=tr("Times", "频数"))
ax.bar(pack, counts_at(log, 0))
ax.set_xticks([0, 13, 26, 39, 51])
plt.show()

# %% [markdown]
# The ace of hearts, `AH`, starts on top, and far too often it is still there. That one is plain to see, but even a
# fair shuffle's bars are uneven. To tell a bug from luck in general, we need one number for how uneven they are:
#
# $$\text{surprise} = \text{the sum over the cards of } \frac{(\text{count} - \text{expected})^2}{\text{expected}}$$
#
# **Exercise 5.2.** Write it in Python. `counts` is a NumPy array of any length, and every count is expected to equal
# their mean. For `[12, 8]` the mean is 10, and the surprise is 0.4 + 0.4. Arithmetic on an array works on every
# number in it: `counts - 1` takes 1 from each, `counts ** 2` squares each, and `sum(counts)` adds them up.
# --- zh
# 红桃 A（`AH`）原本在最上面，洗完后仍在最上面的次数多得离谱。不过，即使洗匀了，柱子也会有高有低。一般情况下要分清是错
# 误还是随机波动，需要用一个数来衡量整体的偏离程度，和独立性检验中的 $\chi^2$ 是同一个思路：
#
# $$\chi^2 = \sum \frac{(\text{观测频数} - \text{期望频数})^2}{\text{期望频数}}$$
#
# **练习 5.2**　补全函数 `surprise`，计算这个数。`counts` 是任意长度的 NumPy 数组，期望频数都等于它们的平均数。比如
# `[12, 8]` 的平均数是 10，结果是 0.4 + 0.4。对数组做运算，就是对其中每个数做运算：`counts - 1` 把每个数
# 减 1，`counts ** 2` 把每个数平方；求和用 `sum(counts)`。


# %%
def surprise(counts):
    expected = counts.mean()
    return ((counts - expected) ** 2 / expected).sum()  # blank


if check("5.2", surprise):
    # The counts of 2,000 logs with a fair shuffle. || 2000 份洗匀时的频数。
    fair = np.random.default_rng(1).multinomial(len(log), [1 / 52] * 52, size=2000)
    limit = np.percentile([surprise(counts) for counts in fair], 99)
    print(tr("In 99 of 100 fair logs, the surprise is below", "如果洗匀了，100 次里有 99 次，这个数小于"), round(limit))
    print(tr("In the Swing game's log it is", "而 Swing 版的这个数是"), round(surprise(counts_at(log, 0))))

# %% [markdown]
# That is a **statistical test**: suppose that the shuffle is fair, see what luck alone would give, and ask whether
# your data lie far beyond it. With 52 cards, a fair shuffle's surprise is nearly always below 80. This one's is in
# the thousands.
#
# Textbooks call the surprise $\chi^2$, and this the **chi-square goodness-of-fit test**. The kit has it too: try
# `t21.goodness_of_fit(log, "dealer_total", rules=rules)`. Its **p-value** is how often luck alone is as surprising.
#
# ## Explain
#
# Each swap picks two places, so 52 swaps make 104 picks. Each pick misses the top card with a chance of 51/52. **How
# often is it never touched at all?**
# --- zh
# 这就是**假设检验**：先假设牌洗匀了（零假设），看看单凭随机波动能有多大的偏离，再看实际数据是否远远超出。52 张牌洗匀
# 时，这个数几乎总是小于 80，而这里有好几千，所以我们拒绝零假设。
#
# 这种检验叫做**卡方拟合优度检验**。工具包里也有，试试 `t21.goodness_of_fit(log, "dealer_total", rules=rules)`。
# 它给出的 **p 值**，就是单凭随机波动偏离这么大或更大的概率。
#
# ## 解释
#
# 每次交换选两个位置，52 次交换共选 104 次，各次相互独立，每次没选中最上面那张的概率是 51/52。**它自始至终没被碰过的概
# 率是多少？**

# %%
untouched = (51 / 52) ** 104
print(tr(f"Never touched: {untouched:.1%}", f"从未被碰过的概率：{untouched:.1%}"))
print(tr("AH came first in our log:", "记录中红桃 A 排第一的频率："), f"{counts_at(log, 0)[0] / len(log):.1%}")

# %% [markdown] folded
# It stays put 13.3% of the time, and now and then it is swapped back. A fair shuffle would leave it on top 1.9% of the
# time.
# --- zh
# 它有 13.3% 的概率原地不动，偶尔还会被换走又换回来。而洗匀时，它排第一的概率只有 1.9%。

# %% [markdown]
# ## What does each bug do?
#
# Measure one bug at a time, by the player's **edge**: the mean score, with +1 for a win, 0 for a tie and −1 for a
# loss. `described.edge` is the edge with no bugs. **Predict** whom each bug helps.
# --- zh
# ## 每个错误的影响有多大？
#
# 每次只保留一个错误，看**玩家优势**（赢得 1 分，平得 0 分，输扣 1 分，平均每轮的得分）变化多少。`described.edge` 是没
# 有错误时的玩家优势。**猜一猜**：两个错误分别对谁有利？

# %% guess

# %% [markdown]
# **Exercise 5.3.** Find each bug's effect: the edge with that bug alone, minus `described.edge`. Use the strategy
# `player` throughout.
#
# - The rules `"face_one_java"` have the miscounting, and `t21.solve` always supposes a fair shuffle. See above how
#   `described` was made.
# - For the shuffle, use `t21.simulate(rules, player, rounds=200_000, rng=1, shuffle=t21.swap_shuffle(52))`. Its result
#   has an `.edge` too.
# --- zh
# **练习 5.3**　求每个错误的影响：只有这个错误时的玩家优势，减去 `described.edge`。策略都用 `player`。
#
# - 规则 `"face_one_java"` 含有计点错误；`t21.solve` 总是假定牌已洗匀，用法可以参考上面的 `described`。
# - 洗牌错误用 `t21.simulate(rules, player, rounds=200_000, rng=1, shuffle=t21.swap_shuffle(52))` 来模拟，它的结果也有
#   `.edge`。

# %%
# solution
counting_effect = t21.solve("face_one_java", player).edge - described.edge
swapped = t21.simulate(rules, player, rounds=200_000, rng=1, shuffle=t21.swap_shuffle(52))
shuffle_effect = swapped.edge - described.edge
# student
# counting_effect = ...
# shuffle_effect = ...
# end
check("5.3", counting_effect, shuffle_effect)

# %% [markdown]
# **With both bugs at once, do they cancel?**
# --- zh
# **两个错误同时存在时，会互相抵消吗？**

# %%
fairly = {tr("no bug", "没有错误"): rules, tr("miscounting", "只有计点错误"): "face_one_java"}
badly = {tr("bad shuffle", "只有洗牌错误"): rules, tr("both bugs", "两个错误都有"): "face_one_java"}
table = pd.concat(
    [
        t21.compare(fairly, player, rounds=200_000, rng=1),
        t21.compare(badly, player, rounds=200_000, rng=1, shuffle=t21.swap_shuffle(52)),
    ],
    ignore_index=True,
)
charts.edges(table.drop(columns="shuffle"))
plt.show()

# %% [markdown] folded
# Alone, the miscounting gives you about 4 percentage points and the shuffle costs you about 3. You might expect the
# two together to give you 4 − 3 = 1, but they give you more than 3: what one bug does depends on the other.
# --- zh
# 单独看，计点错误让玩家优势增加约 4 个百分点，洗牌错误让它减少约 3 个。两个都有时，并不是增加 4 − 3 = 1 个百分点，而
# 是 3 个多：一个错误的影响与另一个有关。

# %% [markdown]
# ## The other game
#
# The other Java game, the console game, is played by typing. It does not shuffle at all. To deal, it picks any card;
# if that one is used, it picks again, by calling itself, which is called **recursion**. Is that fair?
#
# **Exercise 5.4.** Finish `draw`. Cards are the numbers 0 to 51, and `used` is the set of those already dealt. If the
# pick is in `used`, return a fresh `draw(used, rng)`. Otherwise note it with `used.add(card)`, and return it.
# --- zh
# ## 另一个游戏
#
# 控制台版根本不洗牌。发牌时它随机选一张，如果已经发过，就调用自己再选一次，也就是**递归**。这样公平吗？
#
# **练习 5.4**　补全 `draw`。牌用 0 到 51 的整数表示，`used` 是已发出的牌的集合。如果选到的牌在 `used` 里，就返回
# `draw(used, rng)` 重选的结果；否则用 `used.add(card)` 记下它，再返回它。


# %%
def draw(used, rng):
    card = rng.integers(52)  # a random one of 0 to 51 || 从 0 到 51 中随机取一个
    # solution
    if card in used:
        return draw(used, rng)
    used.add(card)
    return card
    # student
    # return ...
    # end


check("5.4", draw)

# %% [markdown]
# Now put it to the same test, at each of the first four places in the deck. This runs once your `surprise` and `draw`
# are right. **Does it stay below 80?**
# --- zh
# 现在用同样的方法检验它，前四个位置各检验一次。`surprise` 和 `draw` 都写对后，下面的代码才会运行。**结果都小于 80
# 吗？**


# %%
def console_shuffle(decks, rng):
    for deck in decks:
        used = set()
        deck[:] = [draw(used, rng) for _ in deck]
    return decks


if check("5.2", surprise) and check("5.4", draw):
    console = t21.record(rules, player, rounds=2000, rng=1, shuffle=console_shuffle)
    for name, rounds in [
        (tr("Swing game:", "Swing 版："), log.head(2000)),
        (tr("Console game:", "控制台版："), console),
    ]:
        print(name, [round(surprise(counts_at(rounds, place))) for place in range(4)])

# %% [markdown]
# **To discuss.** Does passing the test prove that a way of dealing is fair? And how many swaps would the Swing game
# need? Try `t21.swap_shuffle(200)` in a log of your own.
# --- zh
# **讨论**：通过了检验，就能证明发牌方法公平吗？Swing 版要交换多少次才够？用 `t21.swap_shuffle(200)` 另做一份记录试试。

# %% [markdown] solved
# **Answer.** No: passing means only that this test found no fault. Cutting a new pack at a random place puts each
# card in each place equally often, yet the first card tells you all the rest. What proves the console game's draw
# fair is an argument: every try treats all the unused cards alike. With 200 swaps the top card is untouched only
# 0.04% of the time, which 5,000 rounds cannot detect. The real cure is a correct shuffle, such as `random.shuffle`.
# --- zh
# **参考答案**：不能，检验只能说明“没有发现问题”。比如把新牌在随机位置切一次，每张牌出现在每个位置的概率都相同，可是看
# 到第一张就知道了其余所有的牌。控制台版的公平要靠推理来证明：每次尝试对所有没用过的牌都一视同仁。交换 200 次时，最上面
# 的牌没被碰过的概率只有 0.04%，5000 轮已经查不出来。根本的办法是改用正确的洗牌算法，如 `random.shuffle`。

# %% guard
assert [f"{described.dealer_bust:.1%}", f"{(log['dealer_total'] > 21).mean():.0%}"] == ["9.9%", "22%"]
assert set(wrong_with.nlargest(4).index) == set(dealer_counts)
assert wrong_with.nlargest(5).iloc[3] > wrong_with.nlargest(5).iloc[4] + 0.1
assert not any(wrong for cards, wrong in hands[["cards", "wrong"]].to_numpy() if not set(cards) & set(suspects))
assert surprise(np.array([12, 8])) == 0.4 + 0.4
assert all(any(rank in cards for cards in clues["cards"]) for rank in suspects)
assert [f"{untouched:.1%}", f"{1 / 52:.1%}", f"{(51 / 52) ** 400:.2%}"] == ["13.3%", "1.9%", "0.04%"]
assert t21.goodness_of_fit(log, "dealer_total", rules=rules).p_value < 0.001
assert 70 < limit < 80 and 2000 < surprise(counts_at(log, 0)) < 10_000
assert all(
    surprise(counts_at(console, place)) < 80 < 1000 < surprise(counts_at(log.head(2000), place)) for place in range(4)
)
assert [round(100 * effect) for effect in [counting_effect, shuffle_effect]] == [4, -3]
assert 0.03 < table["edge"][3] - described.edge < 0.04
assert surprise(counts_at(t21.record(rules, player, rounds=5000, rng=1, shuffle=t21.swap_shuffle(200)), 0)) < 80
