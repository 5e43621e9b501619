"""Draw docs/images/outcomes.png."""

import matplotlib.pyplot as plt
from places import ROOT

import twentyone as t21
from twentyone import charts

GAMES = ["face_one", "joker", "classic"]


def main() -> None:
    charts.outcomes(t21.compare(GAMES, rounds=200_000, rng=21), exact=t21.compare(GAMES, method="exact"))
    file = ROOT / "docs" / "images" / "outcomes.png"
    file.parent.mkdir(exist_ok=True)
    plt.savefig(file, dpi=130)


if __name__ == "__main__":
    main()
