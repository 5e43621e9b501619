"""Draw docs/images/outcomes.png."""

import matplotlib.pyplot as plt
from places import ROOT

import twentyone as t21
from twentyone import charts

RULES = {"dealer_stops_at": [15, 17], "jokers": [0, 2], "face": [1, 10]}


def main() -> None:
    charts.outcomes(t21.sweep("face_one", RULES, rng=21))
    file = ROOT / "docs" / "images" / "outcomes.png"
    file.parent.mkdir(exist_ok=True)
    plt.savefig(file, dpi=130)


if __name__ == "__main__":
    main()
