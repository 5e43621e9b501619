"""Lessons 8 and 9: right answers of several shapes pass, and each usual slip gets its own hint."""

from math import comb, sqrt

import pytest
from scipy.stats import binom, hypergeom, rv_discrete

from twentyone.exercises import check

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
    ("9.2", around_the_mean(lambda x, mu, p: (x - mu) ^ 2 * p), "`** 2`"),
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
