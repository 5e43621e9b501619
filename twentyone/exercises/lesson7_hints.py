"""The hints of lesson 7, Can a machine learn it?"""

from twentyone.texts import Text

A_PAIR = Text(
    "That is a pair of numbers, one for each action. Pick one of them, as in `means[0]`.",
    "这是一对数，每个动作一个。请取出其中一个，如 `means[0]`。",
)
SQUARE_BRACKETS = Text(
    "Look things up with square brackets, as in `means[0]` or `worth[situation]`.",
    "取值要用方括号，如 `means[0]`、`worth[situation]`。",
)
NOT_THE_OBSERVATION = Text(
    "The memory's keys are tuples. Look up `situation`, not `observation`.",
    "记忆的键是元组。请用 `situation` 来查，不要用 `observation`。",
)
EARLIER = Text(
    "This uses your answer to exercise {exercise}. Finish that one and run its cell, then run this one again.",
    "这里要用到练习 {exercise} 的答案。请先做完那道题并运行，再重新运行这个单元格。",
)

FROM_ZERO = Text(
    "Python counts from 0: the two means are `means[0]` and `means[1]`.",
    "Python 从 0 开始数：两个平均得分是 `means[0]` 和 `means[1]`。",
)
THE_MEAN = Text(
    "It returned the mean `{given}`. Return the action that has it: 1 to hit, or 0 to stand.",
    "它返回的是平均得分 `{given}`。请返回对应的动作：抓牌是 1，停牌是 0。",
)
NO_ACTION = Text(
    "It returned `{given}`. Return 1 to hit or 0 to stand, without quotes.",
    "它返回了 `{given}`。抓牌请返回 1，停牌请返回 0，不加引号。",
)
A_NUMBER = Text("An action is a number: 1 to hit, or 0 to stand.", "动作要用数字表示：抓牌是 1，停牌是 0。")
BACKWARDS = Text(
    "It picks the worse move. `means[1]` is for hitting, which is action 1, and −0.5 is higher than −0.6.",
    "它选的是更差的动作。`means[1]` 对应抓牌，也就是动作 1；注意 −0.5 比 −0.6 大。",
)
EQUAL = Text("Where the means are equal, stand.", "两个平均得分相等时，应该停牌。")
COMPARE = Text(
    "Compare the two means with each other. The better move may still have a mean below 0.",
    "请把两个平均得分互相比较。更好的动作，平均得分也可能是负数。",
)
CHOOSING = Text(
    "Always taking the move that looks best so far is called being greedy.",
    "总是选目前看来最好的动作，这叫作“贪心”。",
)

FIVE_THINGS = Text(
    "The five names on the left take what `env.step(action)` gives.",
    "等号左边的五个名字，接收的是 `env.step(action)` 的返回值。",
)
ONE_SITUATION = Text(
    "`better_move` takes the pair of means for this one situation: `worth[situation]`.",
    "`better_move` 需要的是当前局面的那一对平均得分：`worth[situation]`。",
)
AN_ARGUMENT = Text(
    "Something is missing between the brackets: `better_move` needs the means, and `env.step` the action.",
    "括号里少了东西：`better_move` 需要一对平均得分，`env.step` 需要动作。",
)
RESET_AGAIN = Text(
    "`env.reset()` deals a new round. To make a move in this one, use `env.step`.",
    "`env.reset()` 会重新发牌。要在这一轮里走一步，请用 `env.step`。",
)
STEP_AFTER_THE_END = Text(
    "It made a move after the round was over. Call `env.step` once for each move, and keep the `over` that it gives.",
    "这一轮已经结束，它却还在走。每一步只调用一次 `env.step`，并记下它返回的 `over`。",
)
STEP_NEEDS_ACTION = Text(
    "`env.step` was given `{given}`, and needs an action: 0 or 1. Give it `action`, and call `better_move` to "
    "choose that.",
    "`env.step` 收到的是 `{given}`，而它需要一个动作：0 或 1。请调用 `better_move` 选出 `action`，再把它传进去。",
)
TWO_THINGS = Text(
    "It returned `{given}`. Return two things: first the list `moves`, and then `score`.",
    "它返回了 `{given}`。请返回两样东西：先是列表 `moves`，再是 `score`。",
)
NOT_TO_THE_END = Text(
    "It returned before the round was over. Go on until `env.step` says that it is.",
    "这一轮还没结束，它就返回了。要一直走到 `env.step` 说结束为止。",
)
OTHER_MOVES = Text(
    "It noted the moves `{given}`, but made `{right}`. Give `env.step` the same `action` that goes into `moves`.",
    "它记下的是 `{given}`，实际走的却是 `{right}`。传给 `env.step` 的，应该就是记入 `moves` 的那个 `action`。",
)
NOT_THE_BETTER_MOVE = Text(
    "After the first move it did not take the better one. Use `better_move` on `worth[situation]`, and see that "
    "exercise 7.1 is right.",
    "第一步之后，它没有选更好的动作。请对 `worth[situation]` 使用 `better_move`，并确认练习 7.1 已经做对。",
)
OTHER_SCORE = Text(
    "It returned the score `{given}`, and the round's was {right}. Return the `score` of the last step.",
    "它返回的得分是 `{given}`，而这一轮的得分是 {right}。请返回最后一步的 `score`。",
)
NO_EXPLORING = Text(
    "Its first move is always the same. Keep the coin toss, or the other move is never tried.",
    "它的第一步总是一样。请保留抛硬币，否则另一个动作永远试不到。",
)
PLAYING = Text(
    "One round, from the deal to the score, is called an episode.",
    "在强化学习里，从发牌到得分的完整一轮叫作一个“回合”（episode）。",
)

BRACKETS = Text(
    "Python divides before it subtracts. Put brackets round the difference.",
    "Python 先算除法再算减法，请把相减的部分用括号括起来。",
)
ONLY_THE_STEP = Text(
    "That is how far the mean moves. Add it to the old mean.", "这只是平均数的变化量，还要加上原来的平均数。"
)
COUNTED_TWICE = Text("`count` includes the new score already.", "`count` 已经把新的得分算在内了，不用再加 1。")
HALFWAY = Text(
    "That gives the new score as much weight as all the others together. It is only one of `count`.",
    "这样算，新得分的分量就和以前所有得分加起来一样重了。它只是 `count` 个得分中的一个。",
)
WRONG_WAY = Text(
    "The mean moves away from the score. Subtract the other way round.", "平均数离新得分更远了，减法写反了。"
)
NO_DIFFERENCE = Text(
    "Divide the difference between the score and the mean, not the score itself.",
    "要除以 `count` 的是得分与平均数之差，而不是得分本身。",
)
MOVE_THE_MEAN = Text(
    "Find how far the score is above the mean, divide that by `count`, and add it to the mean.",
    "先求得分比平均数高多少，除以 `count`，再加到平均数上。",
)
AVERAGING = Text(
    "The more scores there are, the less the next one moves the mean.", "得分越多，新的得分对平均数的影响就越小。"
)

ONE_MORE_TRY = Text(
    "`count` is one more than this action's tries so far, which are `tries[situation][action]`.",
    "`count` 应该比这个动作已有的尝试次数多 1，已有的次数是 `tries[situation][action]`。",
)
TWO_LOOKUPS = Text(
    "To get one number from `tries` or `worth`, look up the situation and then the action: `[situation][action]`.",
    "要从 `tries` 或 `worth` 里取出一个数，得先查局面，再查动作：`[situation][action]`。",
)
THE_OLD_MEAN = Text(
    "`mean` has no value yet. Look up this action's old mean in `worth`.",
    "`mean` 还没有值。请从 `worth` 里查出这个动作原来的平均得分。",
)
UNCHANGED = Text(
    "The mean in `worth` did not change. Store what `new_mean` gives, not the old mean.",
    "`worth` 里的平均得分没有变。要存进去的是 `new_mean` 算出的结果，而不是原来的平均得分。",
)
EVERY_MOVE = Text(
    "It learned from the first move only. Every move gets the score.", "它只学了第一步。每一步都要记上这个得分。"
)
THREE_ARGUMENTS = Text(
    "`new_mean` takes the old mean, which is `worth[situation][action]`, then the count, and then the score. "
    "See that exercise 7.3 is right, too.",
    "`new_mean` 的参数依次是：原来的平均得分 `worth[situation][action]`、次数、得分。也请确认练习 7.3 已经做对。",
)
ONLY_THE_LAST = Text(
    "It keeps the last score and forgets the others. Use `new_mean`.",
    "它只记住了最后一个得分，以前的都忘了。请用 `new_mean`。",
)
MEAN_SHOULD_BE = Text(
    "A fourth hit scored 1, so the means `[-0.5, 0.2]` should become `[-0.5, 0.4]`. They became `{given}`.",
    "第四次抓牌得了 1 分，平均得分 `[-0.5, 0.2]` 应该变成 `[-0.5, 0.4]`，实际却变成了 `{given}`。",
)
LEARNING = Text("The machine has all that it needs.", "机器需要的东西都齐了。")
