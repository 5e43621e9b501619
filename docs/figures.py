"""Draw the README's chart: `python docs/figures.py` writes `docs/images/outcomes.png`."""

from pathlib import Path

import matplotlib.pyplot as plt

import twentyone as t21
from twentyone import charts

GAMES = ["face_one", "joker", "classic"]


def main() -> None:
    charts.outcomes(t21.compare(GAMES, rounds=200_000, rng=21), exact=t21.compare(GAMES, method="exact"))
    file = Path(__file__).resolve().parent / "images" / "outcomes.png"
    file.parent.mkdir(exist_ok=True)
    plt.savefig(file, dpi=130)


if __name__ == "__main__":
    main()
