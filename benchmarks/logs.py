"""What it costs to save, read and review a class's rounds."""

import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from statistics import median

import pandas as pd
from measuring import cpu_seconds, naive_round, report, report_cost

import twentyone as t21

PLAYERS = 50
MOST = {"save_rounds": 400_000, "read_rounds": 1_500_000, "review": 2_000_000}


def cost(work: Callable[[], object], repeats: int = 3) -> float:
    return median(cpu_seconds(work) / naive_round() for _ in range(repeats))


def costs(rounds: int, path: Path) -> dict[str, float]:
    """Each player has a seed and a threshold of their own."""
    log = pd.concat(
        t21.record("face_one", t21.stand_at(12 + n % 7), rounds=rounds // PLAYERS, rng=n).assign(player=f"pupil {n}")
        for n in range(PLAYERS)
    )
    return {
        "save_rounds": cost(lambda: t21.save_rounds(log, path) or path.replace(path.with_stem("saved"))),
        "read_rounds": cost(lambda: t21.read_rounds(path.with_stem("saved"), progress=False)),
        "review": cost(lambda: t21.review(log, progress=False)),
    }


def run() -> None:
    print(f"Cost of 50,000 rounds of face_one by {PLAYERS} players, in rounds of the baseline")
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        path = Path(folder) / "class.csv"
        few, many = costs(5_000, path), costs(50_000, path)
        for name, most in MOST.items():
            report_cost(name, many[name], most)
            times = many[name] / few[name]
            report("  as a multiple of 5,000 rounds", f"{times:.1f}", "at most 12", times <= 12)
        t21.record("classic", rounds=30, rng=1)[["player_cards", "dealer_cards"]].to_csv(path, index=False)
        report_cost("read_rounds: a sheet of 30 rows", cost(lambda: t21.read_rounds(path, rules="classic"), 9))
