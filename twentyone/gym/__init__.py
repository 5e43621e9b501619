"""The game as a Gymnasium environment. `docs/gym.md` describes it.

env = gymnasium.make("twentyone.gym:TwentyOne-v0", rules="joker")
"""

from twentyone.texts import gym as say

try:
    import gymnasium
except ModuleNotFoundError:
    raise ModuleNotFoundError(say.NO_GYMNASIUM(), name="gymnasium") from None

from twentyone.gym.observing import as_strategy

__all__ = ["as_strategy"]

gymnasium.register(
    "TwentyOne-v0",
    entry_point="twentyone.gym.environments:TwentyOneEnv",
    vector_entry_point="twentyone.gym.environments:TwentyOneVectorEnv",
)
