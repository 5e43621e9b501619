"""A million rounds as arrays and tables, and what questions about them cost."""

from functools import partial
from statistics import median

import matplotlib as mpl
from measuring import cpu_seconds, in_new_process, naive_round, peak_megabytes, report, report_cost

import twentyone as t21

MILLION = {"rounds": 1_000_000, "rng": 1}
MAKERS = {
    "deal": partial(t21.deal, "face_one", **MILLION),
    "sample": partial(t21.sample, "face_one", **MILLION, progress=False),
}


def cost(work: partial[object]) -> float:
    work()  # which solves the rules, and imports what it needs
    return median(cpu_seconds(work) / naive_round() for _ in range(3))


def megabytes(maker: str) -> float:
    MAKERS[maker]()
    return peak_megabytes()


def run() -> None:
    print("A million rounds of face_one: peak memory of the whole process, and cost in rounds of the baseline")
    for name in MAKERS:
        peak = in_new_process(partial(megabytes, name))
        report(name, f"{peak:.0f} MB", "under 250", peak < 250)
    for name, make in MAKERS.items():
        report_cost(name, cost(make), 300_000)
    in_new_process(questions)  # or later parts would start with its peak of memory


def questions() -> None:
    mpl.use("agg")
    rounds, log = MAKERS["sample"](), t21.record("face_one", **MILLION, progress=False)
    for name, source, most in ("a sample", rounds, 200_000), ("a log", log, 1_500_000):
        for fact, given in ("outcome", "dealer_total"), ("player_count", "dealer_count"):
            report_cost(
                f"chances from {name}: {fact} | {given}", cost(partial(t21.chances, source, fact, given=given)), most
            )
    report_cost("charts.convergence of the log", cost(partial(t21.charts.convergence, log)), 1_000_000)
