"""Steps a second of the environment, as a multiple of those of Gymnasium's own Blackjack."""

import time
from statistics import median

import gymnasium
from measuring import report

ID = "twentyone.gym:TwentyOne-v0"
ENVS = 4096


def one_at_a_time(env: gymnasium.Env, steps: int = 10_000) -> float:
    """Steps a CPU second, standing at 17."""
    start = time.process_time()
    observation, _ = env.reset(seed=1)
    for _ in range(steps):
        observation, _, over, _, _ = env.step(int(observation[0] < 17))
        if over:
            observation, _ = env.reset()
    return steps / (time.process_time() - start)


def many_at_once(rules: str, steps: int = 1000) -> float:
    """The same. A step that only deals a new round is not counted, as `reset` is not."""
    envs, dealing = gymnasium.make_vec(ID, num_envs=ENVS, rules=rules), 0
    start = time.process_time()
    observations, _ = envs.reset(seed=1)
    for _ in range(steps):
        observations, _, over, _, _ = envs.step(observations[:, 0] < 17)
        dealing += over.sum()
    return (steps * ENVS - dealing) / (time.process_time() - start)


def run() -> None:
    print("Steps a second, as a multiple of those of Gymnasium's Blackjack-v1")
    theirs = gymnasium.make("Blackjack-v1", sab=True)
    for rules in ("sutton_barto", "joker", "face_one"):
        ratio = median(many_at_once(rules) / one_at_a_time(theirs) for _ in range(3))
        report(f"{rules}, {ENVS:,} environments", f"{ratio:.3g}", "at least 100", bool(ratio >= 100))
    ours = gymnasium.make(ID, rules="sutton_barto")
    report(
        "sutton_barto, one environment", f"{median(one_at_a_time(ours) / one_at_a_time(theirs) for _ in range(3)):.3g}"
    )
