"""`goodness_of_fit`, against SciPy and against its own promise of few false alarms."""

from bisect import bisect_left
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import twentyone as t21

AT_17 = t21.stand_at(17)
SMALL = t21.preset("classic", target=12, dealer_stops_at=9)
TALLIES = {"win": 12, "tie": 3, "loss": 15}


def fair_tallies(rules, fact, rounds, samples):
    table = t21.chances(rules, fact, strategy=AT_17)
    for counts in np.random.default_rng(1).multinomial(rounds, table["chance"], samples):
        yield dict(zip(table[fact], counts, strict=True))


def of_outcomes(tallies):
    return t21.goodness_of_fit(tallies, "outcome", rules="face_one", strategy=AT_17)


@pytest.mark.parametrize(("fact", "rounds"), [("outcome", 5_000), ("dealer_total", 2_000), ("dealer_bust", 1_000_000)])
def test_with_large_counts_it_is_the_textbooks_test(fact, rounds):
    for tallies in fair_tallies("classic", fact, rounds, 12):
        fit = t21.goodness_of_fit(tallies, fact, rules="classic", strategy=AT_17)
        textbook = stats.chisquare(fit.table["count"], fit.table["expected"])
        assert (fit.rounds, fit.df) == (rounds, len(tallies) - 1)
        assert fit.chi_square == pytest.approx(textbook.statistic)
        assert fit.p_value == pytest.approx(textbook.pvalue, abs=0.01)


def test_with_ten_rounds_it_is_the_exact_test():
    shares = t21.chances("face_one", "outcome", strategy=AT_17)["chance"]
    counts = [(loss, tie, 10 - loss - tie) for loss in range(11) for tie in range(11 - loss)]
    fits = [of_outcomes(dict(zip(["loss", "tie", "win"], each, strict=True))) for each in counts]
    chance = stats.multinomial.pmf(counts, 10, shares)
    sums, p_values = np.array([(fit.chi_square, fit.p_value) for fit in fits]).T
    assert p_values == pytest.approx([chance[sums >= each].sum() for each in sums], abs=0.005)
    assert chance[p_values < 0.05].sum() <= 0.05


@pytest.mark.long
@pytest.mark.parametrize("rounds", [10, 30, 1_000, 1_000_000])
def test_false_alarms_where_some_values_are_very_rare(rounds):
    def fit(tallies):
        return t21.goodness_of_fit(tallies, "dealer_count", rules="face_one")

    # The p-value falls as the sum rises, so halving finds how many of these samples raise the alarm.
    table = t21.chances("face_one", "dealer_count")
    counts, expected = np.random.default_rng(1).multinomial(rounds, table["chance"], 20_000), rounds * table["chance"]
    counts = counts[stats.chisquare(counts, expected.to_numpy(), axis=1).statistic.argsort()]
    first = bisect_left(
        counts, True, key=lambda row: fit(dict(zip(table["dealer_count"], row, strict=True))).p_value < 0.05
    )
    assert 0.03 < 1 - first / len(counts) <= 0.06


def test_false_alarms_where_a_class_shares_its_deals():
    classes, strategies = 50, [t21.stand_at(total) for total in (5, 8, 8, 11, 11, 11)]
    played = pd.concat(t21.record(SMALL, strategy, rounds=20 * classes, rng=1) for strategy in strategies)
    logs = played.groupby((played["round"] - 1).to_numpy() // 20)
    fits = [t21.goodness_of_fit(log, "dealer_total", rng=number) for number, log in logs]
    assert {fit.rounds for fit in fits} == {20}
    assert stats.kstest([fit.p_value for fit in fits], "uniform").pvalue > 0.01
    alarms = sum(fit.p_value < 0.05 for fit in fits)
    assert stats.binomtest(alarms, classes, 0.05, alternative="greater").pvalue > 0.05


def test_the_round_of_each_deal_is_chosen_by_the_seed_and_not_by_its_result():
    log = t21.record("classic", rounds=2_000, rng=1)
    both = pd.concat([log.assign(outcome="win"), log.assign(outcome="loss")])
    fit = t21.goodness_of_fit(both, "outcome", strategy=t21.best)
    assert abs(fit.table["count"][0] - 1_000) < 150
    assert f"rng={fit.seed}" in str(fit)
    assert t21.goodness_of_fit(both, "outcome", strategy=t21.best, rng=fit.seed).table.equals(fit.table)
    assert t21.goodness_of_fit(log, "dealer_total").seed is None


def test_an_altered_pack_is_caught():
    log = t21.record(t21.preset("face_one", face=10), AT_17, rounds=100, rng=1)
    fit = t21.goodness_of_fit(log, "dealer_count", rules="face_one")
    assert 0 < fit.p_value < 0.01 < t21.goodness_of_fit(log, "dealer_count").p_value
    assert "no proof" in str(fit)


def test_a_value_that_cannot_happen_is_named():
    fit = t21.goodness_of_fit({14: 1, 13: 0, 17: 20}, "dealer_total", rules="face_one")
    assert (fit.p_value, fit.chi_square, fit.df) == (0, np.inf, 10)
    assert "cannot happen in the game that was tested: dealer's total 14." in str(fit)


def test_a_certainty_fits():
    fit = t21.goodness_of_fit({0: 7}, "dealer_up", rules="face_one")
    assert (fit.p_value, fit.chi_square, fit.df) == (1, 0, 0)


def test_it_says_what_the_p_value_means():
    fit = of_outcomes(TALLIES)
    assert f"{fit.p_value:.1%} of samples" in str(fit)
    assert "not the chance that the game is fair" in fit._repr_html_()
    t21.set_language("zh")
    assert "并不是“牌局公平”的概率" in str(fit)


@pytest.mark.parametrize(
    "tallies", [Counter(TALLIES), pd.Series(TALLIES), {"Win ": 12.0, "平": 3, t21.Outcome.LOSS: 10, "负": np.int8(5)}]
)
def test_tallies_as_people_keep_them(tallies):
    assert of_outcomes(tallies).table.equals(of_outcomes(TALLIES).table)


@pytest.mark.parametrize(
    ("observed", "of", "options", "cure"),
    [
        (TALLIES, "outcome", {"rules": None}, "rules="),
        (TALLIES, "outcome", {"strategy": None}, "strategy="),
        ({17: 3}, "dealer_total", {"rules": "joker_java", "strategy": None}, "strategy="),
        ({17: 3}, "dealer_total", {"dealer": AT_17, "strategy": None}, "strategy="),
        ({17: 3}, "dealer_total", {"dealer": t21.best, "strategy": None}, "strategy="),
        (TALLIES, ["outcome", "payoff"], {}, "one fact"),
        ({"lose": 3}, "outcome", {}, "Did you mean 'loss'"),
        ({17: 3, "bust": 2}, "dealer_total", {}, "real total"),
        ({22: 3}, "dealer_bust", {}, "True, False"),
        ({"win": -1}, "outcome", {}, "tally for 'win'"),
        ({"win": 0.4}, "outcome", {}, "whole number"),
        ({"win": 0}, "outcome", {}, "sum of the tallies"),
        (pd.Series([17, 20], name="dealer_total"), "dealer_total", {}, "whole log"),
        ([12, 3, 15], "outcome", {}, "tallies such as"),
    ],
)
def test_bad_input_is_told_the_cure(observed, of, options, cure):
    with pytest.raises((ValueError, TypeError), match=cure):
        t21.goodness_of_fit(observed, of, **{"rules": "classic", "strategy": AT_17} | options)


def test_a_log_of_two_games_is_refused():
    log = pd.concat(t21.record(rules, rounds=5) for rules in ("classic", SMALL))
    with pytest.raises(ValueError, match="2 different values of rules"):
        t21.goodness_of_fit(log, "dealer_total")


def test_a_dealer_who_chose_must_be_given():
    dealer = t21.stand_at(11)
    log = t21.record(SMALL, AT_17, dealer=dealer, rounds=500, rng=1)
    with pytest.raises(ValueError, match=r"stand_at\(11\).*dealer="):
        t21.goodness_of_fit(log, "dealer_total", strategy=AT_17)
    assert t21.goodness_of_fit(log, "dealer_total", strategy=AT_17, dealer=dealer).p_value > 0.01
    both = pd.concat([log, t21.record(SMALL, AT_17, rounds=500, rng=2)])
    with pytest.raises(ValueError, match="2 different values of dealer"):
        t21.goodness_of_fit(both, "dealer_total", strategy=AT_17, dealer=dealer)
    assert t21.goodness_of_fit(both, "dealer_up").rounds == 1_000
