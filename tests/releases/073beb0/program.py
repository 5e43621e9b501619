"""A user's program: every example of the release's docs, and the figures that each leaves. It writes files here."""

import ast
import itertools
import json
import os
import re
from pathlib import Path
from unittest import mock

import matplotlib.pyplot as plt
import pandas as pd

import twentyone as t21

MEASURES = ["win", "tie", "loss", "edge", "player_bust", "dealer_bust"]
EXAMPLES = Path(__file__).with_name("examples.txt").read_text(encoding="utf-8")


def figures(thing):
    if isinstance(thing, pd.DataFrame):
        numbers = thing.select_dtypes("number").astype(float).fillna(-99).head(12)
        return {"columns": sorted(thing), **{name: numbers[name].tolist() for name in numbers}}
    return {name: getattr(thing, name) for name in MEASURES} if hasattr(thing, "payoffs") else None


def run(page, code):
    """The figures of each statement. Where an example gives no seed, the system's is made to count 1, 2, 3."""
    found, names, seeds = {}, {"t21": t21}, itertools.count(1)
    with mock.patch("secrets.randbits", lambda bits: next(seeds)):
        for step in ast.parse(code).body:
            if isinstance(step, ast.Expr):
                value = eval(ast.unparse(step), names)
            else:
                exec(ast.unparse(step), names)
                value = names.get(ast.unparse(step.targets[0])) if isinstance(step, ast.Assign) else None
            if "room" not in page and (numbers := figures(value)):  # pupils' deals are not promised
                found[ast.unparse(step)] = numbers
    plt.close("all")
    return found


def examples():
    found, home = {}, Path.cwd()
    for page, code in re.findall(r"(?ms)^# (\S+\.md)\n(.*?)(?=^# \S+\.md\n|\Z)", EXAMPLES):
        (folder := home / Path(page).stem).mkdir()
        os.chdir(folder)
        found[page] = run(page, code)
        os.chdir(home)
    return found


def seeded_rounds():
    def rounds(rules, strategy, **how):
        log = t21.record(rules, strategy, rounds=65_540, rng=2026, **how)
        return [log.payoff.sum(), *log.deck.iloc[[0, 1, 20_480, 65_535, 65_536]]]

    strategies = {"best": t21.best, "near_best": t21.near_best, "chance": lambda view: 0.6}
    found = {f"{game}, {name}": rounds(game, strategies[name]) for game in t21.PRESETS for name in strategies}
    return found | {"swaps": rounds("pontoon", t21.copy_dealer, shuffle=t21.swap_shuffle(9))}


def dealers_who_choose():
    def wary(view):
        return 0.5 if view.total == 16 else view.total < (17 if view.player_count < 3 else 16)

    games = ["face_one", "ochko", "pontoon", "ten_and_a_half"]
    return {game: figures(t21.simulate(game, dealer=wary, rounds=600_000, rng=7)) for game in games}


def long_runs():
    return {game: figures(t21.simulate(game, rng=2026)) for game in t21.PRESETS}


def written_rules():
    games = [rules.replace(**change) for rules in t21.PRESETS.values() for change in ({}, {"decks": 2, "charlie": 6})]
    table = t21.compare(games, t21.stand_at(5), method="exact")
    return {"rules": table.rules.tolist(), "specs": table.rules_spec.tolist(), "edges": table.edge.tolist()}


def main():
    t21.set_language("en")
    parts = examples, seeded_rounds, dealers_who_choose, long_runs, written_rules
    return {part.__name__: part() for part in parts}


if __name__ == "__main__":
    print(json.dumps(main(), ensure_ascii=False))
