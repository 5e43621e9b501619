"""Lesson 4, Is this game fair?"""

from math import isclose

from twentyone.engine import PRESETS, Rules, TooLarge, as_arguments, differences, preset, simulate, solve
from twentyone.exercises import hints
from twentyone.exercises import lesson4_hints as say
from twentyone.exercises.feedback import Blank, Hint
from twentyone.exercises.marking import mark_function
from twentyone.helpers.checks import brief
from twentyone.helpers.display import percent
from twentyone.studies import fairest

PLAIN = preset("face_one", dealer_stops_at=17, face=10, order="player_first")
EARLY = PLAIN.replace(dealer_stops_at=15)
ROUNDS = 2_000
FAIR_ENOUGH = SKILL_ENOUGH = 0.01


def mean_score(edge_of: object) -> str:
    mark_function(
        edge_of,
        "wins ties losses",
        [(9, 4, 7), (3, 1, 6), (5, 0, 5), (45, 30, 25)],
        lambda wins, ties, losses: (wins - losses) / (wins + ties + losses),
        {
            say.WIN_RATE: lambda wins, ties, losses: wins / (wins + ties + losses),
            say.TIES_COUNT: lambda wins, ties, losses: (wins - losses) / (wins + losses),
            say.A_TOTAL: lambda wins, ties, losses: wins - losses,
            say.DEALERS_EDGE: lambda wins, ties, losses: (losses - wins) / (wins + ties + losses),
            say.BRACKETS: lambda wins, ties, losses: wins - losses / (wins + ties + losses),
            hints.PERCENT: lambda wins, ties, losses: 100 * (wins - losses) / (wins + ties + losses),
        },
        say.SCORE_THEM,
    )
    return say.MEAN_SCORE()


def _rules(given: object) -> Rules:
    if isinstance(given, str) and given in PRESETS:
        return PRESETS[given]
    if not isinstance(given, Rules):
        raise Hint(say.NOT_RULES(given=brief(given)))
    return given


def one_at_a_time(only_dealer: object, only_jokers: object, only_faces: object) -> str:
    for name, given, right in [
        ("only_dealer", only_dealer, EARLY),
        ("only_jokers", only_jokers, PLAIN.replace(jokers=2)),
        ("only_faces", only_faces, PLAIN.replace(face=1)),
    ]:
        if (rules := _rules(given)) != right:
            changes = differences(rules, PLAIN)
            hint = say.NO_CHANGE if not changes else say.OTHER_CHANGE if len(changes) == 1 else say.SEVERAL_CHANGES
            raise Hint(hints.ABOUT(name=name) + hint(changes=as_arguments(changes)))
    return say.ONE_AT_A_TIME()


def same_deals(paired_change: object) -> str:
    def edge(rules: Rules, seed: int) -> float:
        return simulate(rules, rounds=ROUNDS, rng=seed).edge

    names = {PLAIN: "plain", EARLY: "only_dealer", PLAIN.replace(face=1): "only_faces"}
    mark_function(
        paired_change,
        "before after seed",
        [(PLAIN, EARLY, 1), (PLAIN, EARLY, 2), (EARLY, PLAIN.replace(face=1), 3)],
        lambda before, after, seed: edge(after, seed) - edge(before, seed),
        {
            say.WRONG_WAY: lambda before, after, seed: edge(before, seed) - edge(after, seed),
            say.ONLY_AFTER: lambda before, after, seed: edge(after, seed),
            say.SOLVED: lambda before, after, seed: solve(after).edge - solve(before).edge,
        },
        say.SAME_SEED,
        quote=lambda before, after, seed: f"{names[before]}, {names[after]}, {seed}",
        close=lambda given, right: isclose(given, right, abs_tol=1e-4),
    )
    return say.SAME_DEALS()


def design(house: object) -> str:
    rules = _rules(house)
    if rules == PLAIN:
        raise Blank(say.STILL_PLAIN())
    try:
        row = fairest(rules, {"target": [rules.target]}).iloc[0]
    except TooLarge:
        raise Hint(say.TOO_LARGE()) from None
    figures = {"edge": percent(row["edge"], signed=True), "skill": 100 * row["skill"], "total": row["stand_at"]}
    if abs(row["edge"]) > FAIR_ENOUGH:
        raise Hint((say.FAVOURS_PLAYER if row["edge"] > 0 else say.FAVOURS_DEALER)(**figures))
    if row["skill"] < SKILL_ENOUGH:
        raise Hint(say.NO_SKILL(**figures))
    return say.DESIGN(**figures)


EXERCISES = (mean_score, one_at_a_time, same_deals, design)
