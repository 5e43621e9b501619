"""`Game`, round after round, against Gymnasium's Blackjack."""

from collections.abc import Callable
from functools import partial
from itertools import count
from statistics import median
from typing import Any

import gymnasium
from measuring import cpu_seconds, report

import twentyone as t21

ROUNDS = 3_000
_seeds = count(1)


def gymnasium_loop(rounds: int) -> None:
    table = gymnasium.make("Blackjack-v1", sab=True)
    for _ in range(rounds):
        (total, *_), _ = table.reset()
        over = False
        while not over:
            (total, *_), _, over, *_ = table.step(int(total < 17))


def loop(strategy: Callable[[t21.View], float], fresh: bool = False, **how: Any) -> None:
    seed = next(_seeds)
    for number in range(1, ROUNDS + 1):
        deal: dict[str, Any] = {"rng": next(_seeds)} if fresh else {"rng": seed, "round": number}
        t21.Game("sutton_barto" if not how else "classic", **deal, **how).play(strategy)


def run() -> None:
    print("Rounds a second of a loop over Game, as a multiple of Gymnasium's Blackjack-v1")
    seventeen = t21.stand_at(17)
    for what, play, target in [
        ("one seed", partial(loop, seventeen), 1),
        ("a strategy that returns a chance", partial(loop, lambda view: 0.9 if view.total < 17 else 0.1), 1),
        ("swap_shuffle(52)", partial(loop, seventeen, shuffle=t21.swap_shuffle(52)), 1),
        ("a student's shuffle", partial(loop, seventeen, shuffle=lambda decks, rng: rng.permuted(decks, axis=1)), 1),
        ("a fresh seed for each game", partial(loop, seventeen, fresh=True), None),
    ]:
        ratio = median(cpu_seconds(partial(gymnasium_loop, ROUNDS)) / cpu_seconds(play) for _ in range(5))
        report(what, f"{ratio:.2f}", *((f"at least {target}", ratio >= target) if target else ()))
