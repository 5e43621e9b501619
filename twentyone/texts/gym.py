"""What the environment for reinforcement learning says about bad input."""

from twentyone.texts import Text

NO_GYMNASIUM = Text(
    "twentyone.gym needs Gymnasium. Install it with: pip install gymnasium",
    "twentyone.gym 需要 Gymnasium。请这样安装：pip install gymnasium",
)
NOT_AN_ACTION = Text(
    "{given} is not an action. Give 1 to hit, or 0 to stand.", "{given} 不是动作。抓牌请给 1，停牌请给 0。"
)
NOT_ACTIONS = Text(
    "{given} is not {count:,} actions. Give one for each environment: 1 to hit, or 0 to stand.",
    "{given} 不是 {count:,} 个动作。请给每个环境一个动作：抓牌是 1，停牌是 0。",
)
RESET_NEEDED = Text(
    "No round is being played. Call reset() to deal one.", "现在没有正在进行的一轮。请先调用 reset() 发牌。"
)
NOT_A_POLICY = Text(
    "{given} is not a policy. Give a function from one observation to an action, such as "
    "lambda observation: table[tuple(observation)].",
    "{given} 不是策略函数。请给出一个由观测得到动作的函数，如 lambda observation: table[tuple(observation)]。",
)
