# ruff: noqa: I001, SIM108
from build import tr


# %% [markdown]
# # Lesson 7. Can a machine learn it?
#
# In lesson 3, best play was worked out from the rules. Today's player is never told the rules. It sees a few numbers,
# picks a move, and is given a score. You write the few lines that let it learn from that alone, and then measure
# exactly how good it has become. This is **reinforcement learning**.
#
# Run each cell in order with **Shift + Enter**. In an exercise, put your answer in place of `...` and run the cell: it
# tells you whether you are right. The machine starts to learn once all four exercises are right.
# --- zh
# # 第 7 课　机器能学会吗？
#
# 第 3 课的最优策略是根据规则算出来的。今天的玩家却不知道规则：它只能看到几个数，选一个动作，然后得到一个分数。你要写
# 几行代码，让它只凭这些就学会打牌，再精确地量一量它学得有多好。这就是**强化学习**。
#
# 按 **Shift + Enter** 依次运行每个单元格。做练习时，把 `...` 换成你的答案再运行，就能看到对不对。四道练习都做对以后，
# 机器才会开始学习。

# %%
import random
from collections import defaultdict
from copy import deepcopy

import gymnasium
import matplotlib.pyplot as plt

import twentyone as t21
from twentyone import charts
from twentyone.exercises import check
from twentyone.gym import as_strategy

t21.set_language(tr("en", "zh"))
rules = t21.preset("sutton_barto")
rules.describe()

# %% [markdown]
# These are the rules in Sutton and Barto's textbook, *Reinforcement Learning: An Introduction*.
#
# **Predict.** How many rounds will the machine need to come within half a percentage point of best play's edge: a
# hundred, ten thousand, a million? How many would you need?
# --- zh
# 这套规则出自 Sutton 和 Barto 的教材《强化学习》。
#
# **先猜一猜**：机器要玩多少轮，才能把玩家优势练到只比最优策略低半个百分点？一百轮、一万轮，还是一百万轮？换成你呢？

# %% guess

# %% [markdown]
# ## What the machine sees
#
# It plays in an **environment**. `env.reset()` deals a round, and gives an **observation** of three numbers:
#
# - your total;
# - 1 if an ace in it counts 11 (a *soft* total), or else 0;
# - the dealer's face-up card, with 11 for an ace.
#
# `env.step(action)` makes a move. The **action** is a number: **1 draws** (a *hit*), and **0 stands**. It gives five
# things, so five names stand before the `=`. We need three: the next observation, the score, and whether the round is
# over. `_` is a name for something we do not need.
# --- zh
# ## 机器看到了什么
#
# 它在一个**环境**里打牌。`env.reset()` 发一轮新牌，并给出一个**观测**，里面有三个数：
#
# - 你的点数；
# - 手里有 A 按 11 点算（*软点数*）时是 1，否则是 0；
# - 庄家的明牌，A 记作 11。
#
# `env.step(action)` 执行一个动作：**1 是抓牌，0 是停牌**。它返回五样东西，所以等号左边有五个名字。我们只用前三样：
# 新的观测、得分、这一轮是否已经结束。用不到的东西可以取名为 `_`。

# %%
env = gymnasium.make("twentyone.gym:TwentyOne-v0", rules=rules)

observation, _ = env.reset(seed=3)  # try other seeds || 换个种子试试
print(tr("Dealt:", "发牌："), observation)
observation, score, over, _, _ = env.step(1)
print(tr("After a hit:", "抓牌后："), observation, tr("score:", "得分："), score, tr("over:", "结束："), over)

# %% [markdown]
# The score is 0 until the round is over. Then it is +1 for a win, 0 for a tie and −1 for a loss.
#
# ## A memory, and a choice
#
# The machine's whole memory is two dicts. Their keys are **situations**, such as `(16, 0, 10)`: a hard 16 against
# a 10. That is an observation as a *tuple*, which is like a list but can be a key.
#
# | | holds | for example |
# | --- | --- | --- |
# | `worth[situation]` | the mean score so far after standing, and after hitting | `[-0.6, -0.5]` |
# | `tries[situation]` | how often each has been tried | `[10, 4]` |
#
# A situation that is new starts with `[0, 0]` in both.
#
# **Exercise 7.1.** Finish `better_move`. `means` is a pair such as `[-0.6, -0.5]`: `means[0]` is for standing, and
# `means[1]` for hitting. Return the action with the higher mean. If they are equal, stand.
# --- zh
# 一轮结束之前，得分都是 0。结束时，赢了是 +1，平局是 0，输了是 −1。
#
# ## 记忆与选择
#
# 机器的全部记忆就是两个字典。字典的键是**局面**，如 `(16, 0, 10)` 表示你是硬 16 点，庄家的明牌是 10。
# 局面就是写成*元组*的观测；元组和列表差不多，但可以当字典的键。
#
# | | 内容 | 例子 |
# | --- | --- | --- |
# | `worth[situation]` | 到目前为止，停牌后的平均得分和抓牌后的平均得分 | `[-0.6, -0.5]` |
# | `tries[situation]` | 两个动作各试过多少次 | `[10, 4]` |
#
# 没见过的局面，在两个字典里都从 `[0, 0]` 开始。
#
# **练习 7.1**　补全 `better_move`。`means` 是 `[-0.6, -0.5]` 这样的一对数：`means[0]` 是停牌的平均得分，`means[1]` 是
# 抓牌的平均得分。请返回平均得分更高的那个动作；两者相等时停牌。


# %%
def better_move(means):
    # Has hitting done better than standing? || 抓牌的成绩比停牌好吗？
    if means[1] > means[0]:  # blank
        return 1  # blank
    return 0  # blank


done_1 = check("7.1", better_move)

# %% [markdown]
# A machine that always made its better move would never find out about the other one. So it **explores**: the first
# move of each round is a coin toss. After that it uses what it knows.
#
# **Exercise 7.2.** Finish `play_round`. After the first move, let your `better_move` choose the action, from the means
# that `worth` holds for this situation. Make that action with `env.step`. At the end, return two things with a comma
# between: the moves, and the score.
# --- zh
# 如果总是选目前更好的动作，机器就永远不知道另一个动作怎么样。所以它要**探索**：每轮的第一步靠抛硬币决定，之后再按已有
# 的经验来选。
#
# **练习 7.2**　补全 `play_round`。从第二步起，从 `worth` 里查出当前局面的那一对平均得分，交给你写的 `better_move`
# 去选动作，再用 `env.step` 执行这个动作。最后返回两样东西，中间用逗号隔开：走过的各步，以及得分。


# %%
def play_round(env, worth):
    observation, _ = env.reset()
    moves = []  # each situation, and the action taken in it || 每个局面，以及当时的动作
    over = False
    while not over:
        situation = tuple(observation.tolist())  # such as (16, 0, 10) || 如 (16, 0, 10)
        if len(moves) == 0:
            action = random.choice([0, 1])  # explore || 探索
        else:
            action = better_move(worth[situation])  # blank
        moves.append((situation, action))
        observation, score, over, _, _ = env.step(action)  # blank
    return moves, score  # blank


done_2 = check("7.2", play_round)

# %% [markdown]
# ## Learning from a score
#
# A mean can be kept up to date without keeping the scores. Say that three scores have the mean 0.2, and the fourth
# is 1. It is 0.8 above the mean, and it is one score in four, so the mean moves up by 0.8 / 4, to 0.4.
#
# **Exercise 7.3.** Finish `new_mean`. `mean` is the old mean, `score` is the new score, and `count` is the number of
# scores, the new one included. So `new_mean(0.2, 4, 1)` should give 0.4.
# --- zh
# ## 从得分中学习
#
# 不必记下每一个得分，也能随时更新平均数。比如前三个得分的平均数是 0.2，第四个得分是 1。它比平均数高 0.8，又只占四个得分
# 中的一个，所以平均数上升 0.8 / 4，变成 0.4。
#
# **练习 7.3**　补全 `new_mean`。`mean` 是原来的平均数，`score` 是新的得分，`count` 是得分的个数，新的这个也算在内。
# 所以 `new_mean(0.2, 4, 1)` 应该得到 0.4。


# %%
def new_mean(mean, count, score):
    return mean + (score - mean) / count  # blank


done_3 = check("7.3", new_mean)

# %% [markdown]
# Which move of a round earned its score? The machine cannot know, so it gives the score to every one of them. Over many
# rounds the luck cancels out.
#
# **Exercise 7.4.** Finish `learn`. For each move, count one more try, and then bring its mean up to date with
# `new_mean`. `worth[situation][action]` is the mean of one action in one situation, and `tries[situation][action]` is
# its count.
# --- zh
# 一轮的得分该归功于哪一步？机器无从知道，于是把这个得分记到每一步的头上。轮数多了，运气的影响就会相互抵消。
#
# **练习 7.4**　补全 `learn`。对每一步，先把尝试次数加 1，再用 `new_mean` 更新平均得分。`worth[situation][action]` 是某
# 个局面下某个动作的平均得分，`tries[situation][action]` 是它的尝试次数。


# %%
def learn(worth, tries, moves, score):
    for situation, action in moves:
        # Its tries, with this one. || 尝试次数，算上这一次。
        count = tries[situation][action] + 1  # blank
        # Its mean before this round. || 这一轮之前的平均得分。
        mean = worth[situation][action]  # blank
        tries[situation][action] = count
        worth[situation][action] = new_mean(mean, count, score)  # blank


done_4 = check("7.4", learn)

# %% [markdown]
# ## Let it learn
#
# Play, learn, and play again with what was learned: that is all of **Monte Carlo control**. To mark the result, we
# make a strategy of the memory, and ask `t21.solve` for its **gap**: how many percentage points its exact edge is below
# best play's. The machine never sees that figure.
# --- zh
# ## 让它学起来
#
# 玩一轮，学一次，再用学到的去玩下一轮：这就是**蒙特卡洛控制**的全部。为了给它打分，我们把记忆变成一个策略，用
# `t21.solve` 算出**差距**，也就是它的玩家优势比最优策略低多少个百分点。机器自己看不到这个数。


# %% hidden
# ▶ Run this: tools for the memory and the gap. No need to read it. || ▶ 请运行：建立记忆、计算差距的工具，不必细读。
def empty_memory():
    return defaultdict(lambda: [0, 0]), defaultdict(lambda: [0, 0])


def old_memory():
    return deepcopy((worth, tries))


def learned(worth):
    hits = frozenset(situation for situation, (stand, hit) in worth.items() if hit > stand)
    return as_strategy(lambda observation: tuple(observation.tolist()) in hits)


def gap(rules, worth):
    return 100 * (t21.solve(rules).edge - t21.solve(rules, learned(worth)).edge)


def ready():
    done = {"7.1": done_1, "7.2": done_2, "7.3": done_3, "7.4": done_4}
    left = tr(", ", "、").join(exercise for exercise in done if not done[exercise])
    if left:
        print(tr("It cannot learn yet, so it always stands.", "机器还不会学习，所以只会停牌。"))
        print(tr(f"Finish and run {left}, then run this cell again.", f"请做完并运行练习 {left}，再运行这个单元格。"))
    return not left


# %%
early_worth, early_tries = empty_memory()
random.seed(1)
env.reset(seed=1)

if ready():
    for _ in range(5000):
        moves, score = play_round(env, early_worth)
        learn(early_worth, early_tries, moves, score)

early_gap = gap(rules, early_worth)
print(tr(f"The gap is {early_gap:.2f} points.", f"差距是 {early_gap:.2f} 个百分点。"))

# %% [markdown]
# Here is its strategy after 5,000 rounds. Each square is a situation, with H for hit and S for stand. **Framed squares
# are mistakes**, and the darker a square, the more the choice matters. **Where are most of the mistakes, and why?**
# --- zh
# 这是它玩了 5000 轮之后的策略。每一格是一种局面，格子里的字是它的选择。**带框的格子是选错了的**；颜色越深，这个选择越
# 要紧。**错误主要出在哪些地方？为什么？**

# %%
charts.strategy(rules, learned(early_worth), title=tr("The first try", "初学时的策略"))
plt.show()

# %% [markdown] folded
# Among the soft totals and the very low ones, which seldom come up, and in the pale squares, where the two moves are
# worth nearly the same. A mean of a few scores is mostly luck.
# --- zh
# 一是软点数和很小的点数，它们很少出现；二是浅色的格子，那里两个动作的价值差不多。只有几个得分时，平均数主要反映
# 的是运气。

# %% [markdown]
# ## Half a million rounds
#
# `practise` is the same loop at 500 tables at once, which is far faster. It calls your `better_move` and your `learn`.
# It takes a few seconds. In the chart, ten times the rounds is always the same step to the right. **Does the gap fall
# as far from 20,000 rounds to 200,000 as from 2,000 to 20,000?**
# --- zh
# ## 五十万轮
#
# `practise` 做的是同样的循环，只是同时在 500 张牌桌上进行，所以快得多。它调用你写的 `better_move` 和 `learn`，
# 运行需要几秒钟。图中，轮数每乘以 10，就向右移动同样的距离。**从 2000 轮到 2 万轮，再从 2 万轮到 20 万轮，差距会缩小
# 得一样多吗？**


# %% hidden
# ▶ Run this: it defines practise. No need to read it. || ▶ 请运行：这里定义了 practise，不必细读。
def practise(rules, worth, tries, rounds):
    tables = gymnasium.make_vec("twentyone.gym:TwentyOne-v0", num_envs=500, rules=rules)
    observations, _ = tables.reset(seed=random.getrandbits(32))
    moves = [[] for _ in range(500)]
    while rounds > 0:
        actions = [0] * 500
        for table, situation in enumerate(map(tuple, observations.tolist())):
            if moves[table] is None:  # this step only deals a new round || 这一步只是发新牌
                moves[table] = []
            else:
                means = worth[situation]
                actions[table] = better_move(means) if moves[table] else random.choice([0, 1])
                moves[table].append((situation, actions[table]))
        observations, scores, over, _, _ = tables.step(actions)
        for table, score in zip(over.nonzero()[0].tolist(), scores[over].tolist(), strict=True):
            learn(worth, tries, moves[table], score)
            moves[table] = None
            rounds -= 1


# %%
worth, tries = empty_memory()
random.seed(1)
gaps, played, can_learn = {}, 0, ready()
for rounds in [2_000, 5_000, 20_000, 50_000, 200_000, 500_000]:
    if can_learn:
        practise(rules, worth, tries, rounds - played)
    gaps[rounds], played = gap(rules, worth), rounds

ax = charts.axes(
    xlabel=tr("Rounds played", "已玩的轮数"), ylabel=tr("Points behind best play", "比最优策略低（百分点）")
)
ax.semilogx(gaps.keys(), gaps.values(), "o-")
ax.set_xticks(list(gaps), [f"{rounds:,}" for rounds in gaps])
ax.set_ylim(bottom=0)
plt.show()
print(tr(f"The last gap is {gaps[played]:.2f} points.", f"最后的差距是 {gaps[played]:.2f} 个百分点。"))

# %% [markdown] folded
# No: the big mistakes go first, and what is left is ever harder to find. The machine needs between 50,000 and
# 200,000 rounds to come within half a point, and it ends within 0.3.
# --- zh
# 不会。大错最先被改掉，剩下的错误越来越难发现。机器要玩 5 万到 20 万轮，差距才能缩小到半个百分点；
# 到最后，差距不到 0.3 个百分点。

# %% [markdown]
# The first chart below is what it has learned. The second is best play. From a total of 12 up, it is figure 5.2 of
# Sutton and Barto's book, turned on its side. They found it by a method much like yours. **Which squares still
# differ?**
# --- zh
# 下面第一张图是机器学到的策略。第二张是最优策略，其中 12 点及以上的部分就是 Sutton 和 Barto 书中的图 5.2（这里把
# 点数画在横轴上），他们用的方法和你的很像。**还有哪些格子不一样？**

# %%
charts.strategy(rules, learned(worth), title=tr("What the machine has learned", "机器学到的策略"))
plt.show()

# %%
charts.strategy(rules, title=tr("Best play: Sutton and Barto's figure 5.2", "最优策略：Sutton 和 Barto 书中的图 5.2"))
plt.show()

# %% [markdown] folded
# Only a few: close calls, and hands that hardly ever come up. Mistakes there cost almost nothing in the long run, and
# that is just why they are the last to go.
# --- zh
# 只剩几格：有的是两个动作难分高下，有的是极少出现的局面。长期来看，在这些地方选错几乎没有损失；也正因为如此，它们
# 最难学会。

# %% [markdown]
# ## Change a rule
#
# Now the dealer stops at 15, not 17, and nobody tells the machine. **Predict:** does its old strategy lose a tenth of a
# point against best play, or one point, or five? Should it now draw more often, or less?
# --- zh
# ## 改一条规则
#
# 现在庄家到 15 点就停牌，而不是 17 点，但没有人告诉机器。**先猜一猜**：它的老策略会比最优策略低多少？0.1 个、1 个，
# 还是 5 个百分点？它应该比原来多抓牌，还是少抓牌？

# %% guess

# %%
# Later, try replace(face=1): J, Q and K count 1. || 之后再试试 replace(face=1)：J、Q、K 都算 1 点。
new_rules = rules.replace(dealer_stops_at=15)
if not worth:
    print(tr('It has learned nothing yet: run "Half a million rounds".', "机器还什么都没学：请先运行“五十万轮”一节。"))
old_gap = gap(new_rules, worth)
print(tr(f"The old strategy's gap is {old_gap:.2f} points.", f"老策略的差距是 {old_gap:.2f} 个百分点。"))
charts.strategy(new_rules, learned(worth), title=tr("The old strategy in the new game", "老策略遇上新规则"))
plt.show()

# %% [markdown] folded
# About five points. The frames show what must be learned again. Against a small card it stood early, and
# waited for the dealer to go bust. A dealer who stops at 15 goes bust far less often, so now it must draw there.
#
# With `face=1` it also meets situations that it has never seen, such as a dealer's card worth 1. There it stands.
# --- zh
# 低五个百分点左右。带框的格子就是需要重新学的地方。原来看到庄家的明牌小，它就早早停牌，等着庄家爆牌；可是 15 点就停牌的
# 庄家很少爆牌，所以现在这些地方应该抓牌。
#
# 改成 `face=1` 后，它还会遇到从没见过的局面，比如庄家的明牌只算 1 点。这时它一律停牌。

# %% [markdown]
# Your code says nothing about the rules, so it can learn the new game without a change.
# --- zh
# 你的代码里没有一句提到规则，所以一个字也不用改，就能学会新的玩法。

# %%
new_worth, new_tries = empty_memory()
random.seed(1)
if ready():
    practise(new_rules, new_worth, new_tries, 200_000)
new_gap = gap(new_rules, new_worth)
print(tr(f"The new strategy's gap is {new_gap:.2f} points.", f"新策略的差距是 {new_gap:.2f} 个百分点。"))

# %% [markdown]
# **To discuss.** We gave the machine an empty memory for the new game. Would it have learned faster with its old one?
# Look at `new_mean`, then try `old_memory()` in place of `empty_memory()` in the cell above. And when is
# learning of use, if `t21.solve` finds best play in a moment?
# --- zh
# **讨论**：学新规则时，我们给了机器一份空白的记忆。如果保留原来的记忆，它会学得更快吗？先看看 `new_mean`，再把
# 上面单元格里的 `empty_memory()` 换成 `old_memory()` 试试。另外，既然 `t21.solve` 一下子就能算出
# 最优策略，学习还有什么用？

# %% [markdown] solved
# **Answer.** Its old memory holds it back. A score moves a mean by one part in `count`, and the counts are now in the
# hundreds and thousands, so the old game outvotes the new one for a long time. A machine in a changing world must
# forget: it can cap `count`, for example. Solving needs the rules, and a game small enough to list. Learning needs only
# to play.
# --- zh
# **参考答案**：原来的记忆反而会拖后腿。每个新得分只能让平均数移动差值的 `count` 分之一，而 `count` 已经成百上千，所以在
# 很长时间里，旧经验都会压过新经验。环境会变，机器就得学会遗忘，比如给 `count` 设一个上限。精确求解必须知道规则，而且局
# 面不能多到列不完；学习则只要能玩就行。

# %% guard
assert gaps[50_000] > 0.5 > gaps[200_000] and 0 < gaps[500_000] < 0.3 and early_gap > 2
assert gaps[2_000] - gaps[20_000] > gaps[20_000] - gaps[200_000] > 0
assert round(old_gap) == 5 and new_gap < 0.5
assert t21.solve(new_rules).dealer_bust < 0.6 * t21.solve(rules).dealer_bust
squares = [(total, soft, card) for total in range(12, 22) for soft in (0, 1) for card in range(2, 12)]
assert max(sum(tries[square]) for square in squares) > 1000 and min(sum(tries[square]) for square in squares) > 100
assert round(new_mean(0.2, 4, 1), 9) == 0.4
if tr(True, False):  # once is enough || 验证一次就够了
    kept_worth, kept_tries = old_memory()
    practise(new_rules, kept_worth, kept_tries, 200_000)
    assert gap(new_rules, kept_worth) > 2 * new_gap and gap(new_rules, worth) == old_gap
