"""Lessons 8 and 9: right answers of several shapes pass, and each usual slip gets its own hint."""

import linecache
from math import comb, sqrt

import pytest
from scipy.stats import binom, hypergeom, rv_discrete

import twentyone as t21
from twentyone.exercises import check
from twentyone.exercises.slips import advice_on

PUT_BACK, KEPT = binom.pmf(0, 4, 16 / 52), hypergeom.pmf(0, 52, 16, 4)


def summing(term):
    return lambda first, second: sum(term(one, other) for one, other in zip(first, second, strict=True))


def around_the_mean(term):
    return lambda values, chances: summing(lambda x, p: term(x, total(values, chances), p))(values, chances)


total = summing(lambda one, other: one * other)
RIGHT = [
    *[("8.1", answer) for answer in (218 / 1283, 0.17, 0.1699)],
    *[("8.2", answer) for answer in (0.463 * 0.876, 4057 / 10000, 0.41)],
    ("8.3", total),
    ("8.4", lambda priors, likelihoods, i: priors[i] * likelihoods[i] / total(priors, likelihoods)),
    *[("8.5", answer) for answer in (35 / 263, 0.13)],
    ("9.1", lambda values, chances: rv_discrete(values=(values, chances)).mean()),
    ("9.2", lambda values, chances: rv_discrete(values=(values, chances)).var()),
    ("9.3", PUT_BACK, KEPT),
    ("9.3", 0.23, 0.22),
    ("9.4", lambda n, p, k: binom.pmf(k, n, p)),
    ("9.5", lambda sigma, n: (n * sigma**2) ** 0.5),
]
WRONG = [
    ("8.1", 218 / 10000, "divide by its total"),
    ("8.1", 218 / 994, "other way round"),
    ("8.1", 218 / 1065, "the bust ones too"),
    ("8.1", 1283 / 218, "upside down"),
    ("8.1", 994 / 10000, "before you count"),
    ("8.1", 17, "not a percentage"),
    ("8.1", 0.5, "Look at the row"),
    ("8.2", 0.463 * 0.124, "ends in a bust"),
    ("8.2", 0.463 * 1 - 0.124, "in brackets"),
    ("8.2", 0.876, "Multiply by the chance"),
    ("8.3", lambda priors, likelihoods: priors[-1] * likelihoods[-1], "Only the last term"),
    ("8.3", lambda priors, likelihoods: sum(likelihoods), "not equally likely"),
    ("8.3", summing(lambda one, other: one + other), "Do not add"),
    ("8.3", lambda priors, likelihoods: priors * likelihoods, "a whole list"),
    ("8.3", lambda priors, likelihoods: priors(0), "square brackets"),
    ("8.4", lambda priors, likelihoods, i: priors[i] * likelihoods[i], "one path"),
    ("8.4", lambda priors, likelihoods, i: likelihoods[i] / total(priors, likelihoods), "prior is missing"),
    ("8.4", lambda priors, likelihoods, i: priors[i] * likelihoods[i] / total, "Give it the two lists"),
    ("8.4", lambda priors, likelihoods, i: [0.41, 0.46, 0.13][i] * [0.05, 0.12, 0.17][i] / 0.099, "not `cards`"),
    ("8.5", 0.35, "other way round"),
    ("8.5", 0.74, "half of all dealers"),
    ("8.5", 0.0175, "one path"),
    ("8.5", 0.867, "number 0"),
    ("8.5", 0.05 * 0.35 / 0.05 * 0.35 + 0.95 * 0.12, "brackets"),
    ("9.1", lambda values, chances: sum(values), "not equally likely"),
    ("9.1", lambda values, chances: total(values, chances) / len(values), "nothing to divide by"),
    ("9.2", around_the_mean(lambda x, mu, p: (x - mu) * p), "cancel"),
    ("9.2", around_the_mean(lambda x, mu, p: (x - mu) ** 2), "not equally likely"),
    ("9.2", around_the_mean(lambda x, mu, p: x - mu**2 * p), "in brackets"),
    ("9.2", around_the_mean(lambda x, mu, p: (x - mu) ^ 2 * p), "`x ** 2`"),
    ("9.3", KEPT, PUT_BACK, "goes back"),
    ("9.3", 36 / 52 * 4, KEPT, "`** 4`"),
    ("9.3", PUT_BACK, PUT_BACK, "`without_replacement`. The cards stay out"),
    ("9.3", PUT_BACK, 36 * 35 * 34 * 33 / 52**4, "shrinks too"),
    ("9.3", PUT_BACK, ..., "still a `...`"),
    ("9.4", lambda n, p, k: p**k * (1 - p) ** (n - k), "one order"),
    ("9.4", lambda n, p, k: comb(n, k) * p**k * (1 - p) ** n - k, "in brackets"),
    ("9.5", lambda sigma, n: sigma * n, "variances that add"),
    ("9.5", lambda sigma, n: sigma / sqrt(n), "about the total"),
    ("9.5", lambda sigma, n: sqrt(sigma * n), "`sigma ** 2`"),
]


@pytest.mark.parametrize("case", RIGHT, ids=lambda case: case[0])
def test_a_right_answer_passes(case):
    assert check(*case).status == "right"


@pytest.mark.parametrize("case", WRONG, ids=lambda case: case[0])
def test_a_slip_gets_its_own_hint(case):
    feedback = check(*case[:-1])
    assert feedback.status == "wrong" and case[-1] in feedback.message


SOLVED = """
from math import comb
cards, busts, scores, score_chances, bust = [0.4, 0.5, 0.1], [0.05, 0.12, 0.17], [-1, 0, 1], [0.5, 0.1, 0.4], 0.2

def total_chance(priors, likelihoods):
    total = 0
    for i in range(len(priors)):
        total = total + priors[i] * likelihoods[i]
    return total

def posterior(priors, likelihoods, i):
    return priors[i] * likelihoods[i] / total_chance(priors, likelihoods)

def mean(values, chances):
    return sum(values[i] * chances[i] for i in range(len(values)))

def variance(values, chances):
    mu = mean(values, chances)
    return sum((values[i] - mu) ** 2 * chances[i] for i in range(len(values)))

def binomial(n, p, k):
    return comb(n, k) * p**k * (1 - p) ** (n - k)
"""
ANSWERS = {"8.3": "total_chance", "8.4": "posterior", "9.1": "mean", "9.2": "variance", "9.4": "binomial"}


def notebook(old="", new=""):
    """The names of a notebook whose cell was edited and run, and the feedback on each exercise."""
    code, names = SOLVED.replace(old, new), {"__name__": "__main__"}
    file = f"cell-{abs(hash(code))}"
    linecache.cache[file] = len(code), None, code.splitlines(True), file
    exec(compile(code, file, "exec"), names)
    return names, {exercise: check(exercise, names[name]) for exercise, name in ANSWERS.items()}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("exercise", "old", "new", "words"),
    [
        ("8.3", "+ priors[i] * likelihoods[i]", "+ cards[i] * busts[i]", "`cards` is from outside"),
        ("8.3", "+ priors[i] * likelihoods[i]", "+ priors[i] * busts[i]", "`busts` is from outside"),
        ("8.4", "/ total_chance(priors, likelihoods)", "/ total_chance(priors[i], likelihoods[i])", "a whole list"),
        ("8.4", "/ total_chance(priors, likelihoods)", "/ total_chance(priors, i)", "list for `likelihoods`"),
        ("8.4", "/ total_chance(priors, likelihoods)", "/ total_chance(priors, 'likelihoods')", "passed its check"),
        ("8.4", "/ total_chance(priors, likelihoods)", "/ total_chance(cards, busts)", "`cards` is from outside"),
        ("8.4", "/ total_chance(priors, likelihoods)", "/ total_chance(priors)", "too few"),
        ("9.1", "values[i] * chances[i]", "scores[i] * score_chances[i]", "`scores` is from outside"),
        ("9.2", "- mu)", "- mean)", "is in `mu`"),
        ("9.2", "- mu)", "- mu[i])", "not a list"),
        ("9.2", "- mu)", "- mean(values[i], chances[i]))", "`mean` needs a whole list"),
        ("9.4", "p**k", "p^k", "a power is `**`, not `^`"),
        ("9.4", "p**k", "bust**k", "`bust` is from outside"),
    ],
)
def test_a_hint_names_the_slip_and_quotes_only_the_line_that_has_it(exercise, old, new, words, language):
    t21.set_language(language)
    feedback = notebook(old, new)[1][exercise]
    lines = [line.strip() for line in SOLVED.replace(old, new).splitlines() if line.startswith(" ")]
    [quoted] = [line for line in lines if f"`{line}`" in feedback.message]
    assert feedback.status == "wrong" and new in quoted
    assert (words in feedback.message) == (language == "en")


def test_a_slip_in_a_function_that_is_called_is_still_found_there():
    message = notebook("+ priors[i] *", "+ prior[i] *")[1]["8.4"].message
    assert "inside `total_chance`, at `total = total + prior[i]" in message and "passed" not in message


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("posterior(0.05, 0.35, 0)", "`posterior` needs a whole list for `priors`"),
        ("posterior([0.05, 0.95], 0.35, 0)", "list for `likelihoods`"),
        ("posterior(0.05, 0.95, 0.35, 0.12, 0)", "square brackets"),
        ("posterior([0.05], [0.35], 1)", "look at what it was given: `posterior([0.05], [0.35], 1)`"),
    ],
)
def test_a_cell_that_calls_a_right_answer_wrongly_is_told_how(cell, words):
    names, _ = notebook()
    with pytest.raises((TypeError, IndexError)) as raised:
        exec(cell, names)
    assert words in advice_on(raised.value)
