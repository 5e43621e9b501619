"""`chances`, against outside tables, the binomial, and logs of the same games."""

import json

import generators
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from places import TESTS
from scipy import stats

import twentyone as t21
from twentyone.engine import FACTS, exact_chances
from twentyone.probability.theory import depends_on_player

REFERENCE = json.loads((TESTS / "reference" / "chances.json").read_text(encoding="utf-8"))
# Michael Shackleford, the Wizard of Odds, blackjack appendix 2B: 17 to 21 and bust, with naturals among the 21s.
PUBLISHED = {
    11: [0.126128, 0.131003, 0.129486, 0.131553, 0.365291, 0.116540],
    6: [0.166948, 0.106454, 0.107192, 0.100705, 0.097879, 0.420823],
    10: [0.114418, 0.112879, 0.114662, 0.328879, 0.114898, 0.214264],
}
AT_17 = t21.stand_at(17)
SMALL = t21.preset("classic", target=12, dealer_stops_at=9)


def by_values(table, column="chance"):
    return table.set_index([name for name in table if name in FACTS])[column]


@pytest.mark.parametrize("entry", REFERENCE, ids=lambda entry: f"{entry['preset']}-{entry['of']}")
def test_the_reference_tables(entry):
    rules, strategy = t21.preset(entry["preset"], **entry["changes"]), t21.stand_at(entry["stand_at"])
    table, rows = t21.chances(rules, entry["of"], given=entry["given"], strategy=strategy), sorted(entry["rows"])
    facts = [*filter(None, [entry["given"], entry["of"]])]
    assert list(table) == [*facts, "chance", *["given_chance"] * bool(entry["given"])]
    assert table[facts].to_numpy(object).tolist() == [row[:-1] for row in rows]
    assert table["chance"].tolist() == pytest.approx([row[-1] for row in rows], abs=1e-8)


@pytest.mark.parametrize("up", PUBLISHED)
def test_the_published_table(up):
    rows = t21.chances("classic", "dealer_total", given="dealer_up").query("dealer_up == @up")
    assert rows.groupby(rows["dealer_total"].clip(upper=22))["chance"].sum().tolist() == pytest.approx(
        PUBLISHED[up], abs=1e-6
    )
    assert rows["given_chance"].tolist() == pytest.approx([(4 if up == 10 else 1) / 13] * len(rows))


def test_bayes_rule_and_solve():
    forwards = t21.chances("face_one", "outcome", given="dealer_count")
    backwards = t21.chances("face_one", "dealer_count", given="outcome")
    both = by_values(t21.chances("face_one", ["dealer_count", "outcome"])).to_dict()
    for table in forwards, backwards:
        cells = zip(table["dealer_count"], table["outcome"], strict=True)
        assert dict(zip(cells, table["chance"] * table["given_chance"], strict=True)) == pytest.approx(both)
    assert by_values(backwards, "given_chance")["win"].iloc[0] == pytest.approx(t21.solve("face_one").win)


@pytest.mark.long
@given(
    generators.rules(targets=(5, 12), most_shown=2),
    generators.strategies,
    st.lists(st.sampled_from(FACTS), min_size=2, max_size=4, unique=True),
)
def test_a_record_agrees_with_the_solver(rules, strategy, facts):
    log, exact = t21.record(rules, strategy, rounds=2_000, rng=1), t21.chances(rules, facts, strategy=strategy)
    seen = t21.chances(log, facts[1:], given=facts[0])
    assert list(seen) == [*facts, "chance", "given_chance", "count", "chance_low", "chance_high"]
    assert (seen["chance"] * seen["given_chance"] * len(log)).tolist() == pytest.approx(seen["count"].tolist())
    counts = by_values(seen, "count").reindex(by_values(exact).index, fill_value=0).to_numpy()
    assert counts.sum() == len(log)  # nothing came up that cannot
    spread = stats.binom(len(log), exact["chance"].to_numpy())
    assert np.minimum(spread.cdf(counts), spread.sf(counts - 1)).min() > 1e-7


@pytest.mark.long
@pytest.mark.parametrize("name", ["classic", "sette_e_mezzo"])
def test_a_log_has_the_types_of_the_exact_table(name):
    log = t21.record(name, rounds=300, rng=1)
    for fact in FACTS:
        assert t21.chances(log, fact)[fact].dtype == t21.chances(name, fact)[fact].dtype


def wary(view):
    return view.total < (10 if view.player_count < 3 else 7)


@pytest.mark.long
@pytest.mark.parametrize(
    ("order", "dealer"),
    [("lockstep", None), *((o, d) for o in ("dealer_first", "player_first") for d in (None, wary, t21.best))],
)
def test_which_facts_depend_on_the_player(order, dealer):
    rules = SMALL.replace(order=order, max_cards=4, jokers=1)
    for fact in FACTS:
        one, other = (exact_chances(rules, t21.stand_at(total), dealer, [fact], False) for total in (5, 11))
        assert depends_on_player(fact, rules, dealer) == (one != pytest.approx(other, abs=1e-12)), fact


def test_a_dealer_who_chooses():
    odds, table = t21.solve(SMALL, dealer=wary), t21.chances(SMALL, "payoff", dealer=wary)
    assert table["payoff"] @ table["chance"] == pytest.approx(odds.edge)
    assert odds.edge != pytest.approx(t21.solve(SMALL).edge)
    row = t21.ahead(SMALL, dealer=wary, rounds=1).iloc[0]
    assert (row["ahead"], row["dealer"]) == (pytest.approx(odds.win), "wary")


@pytest.mark.parametrize("rounds", [1, 30, 2_000, 2_001, 100_000])
def test_a_sum_of_trues_is_binomial(rounds):
    table = t21.chances("classic", "dealer_bust", sum_of=rounds)
    binomial = stats.binom.pmf(np.arange(rounds + 1), rounds, t21.solve("classic").dealer_bust)
    assert list(table) == ["dealer_bust", "chance"]
    assert table["dealer_bust"].dtype == np.int64
    found = by_values(table).reindex(range(rounds + 1), fill_value=0).to_numpy()
    np.testing.assert_allclose(found, binomial, rtol=1e-8, atol=0 if rounds <= 30 else 2e-10 * binomial.max())


@pytest.mark.parametrize("rules", ["classic", "pontoon", t21.preset("classic", natural_pays=1.2)])
@pytest.mark.parametrize("rounds", [2, 100, 5_000])
def test_a_sum_of_scores_is_what_ahead_summarises(rules, rounds):
    sums, row = by_values(t21.chances(rules, "payoff", sum_of=rounds)), t21.ahead(rules, rounds=rounds).iloc[0]
    shares = [sums[np.sign(sums.index) == sign].sum() for sign in (1, 0, -1)]
    assert shares == pytest.approx([row["ahead"], row["level"], row["behind"]], abs=1e-9)
    assert [sums.index[sums.cumsum().searchsorted(share)] for share in (0.025, 0.975)] == [row["low"], row["high"]]


def test_a_sum_that_cannot_happen_has_no_row():
    assert t21.chances("classic", "payoff", sum_of=2)["payoff"].tolist() == [-2, -1, 0, 0.5, 1, 1.5, 2, 2.5, 3]
    assert t21.chances("face_one", "dealer_up", sum_of=100_000).to_numpy().tolist() == [[0, 1]]


@pytest.mark.parametrize("rounds", [12, 40])
def test_the_intervals_cover_wherever_five_are_expected(rounds):
    log, ends = t21.record("classic", rounds=rounds, rng=1), [(0, 0)]
    for wins in range(1, rounds + 1):
        row = t21.chances(log.assign(outcome=["win"] * wins + ["loss"] * (rounds - wins)), "outcome").iloc[-1]
        ends.append((row["chance_low"], row["chance_high"]))
        assert ends[-1] == pytest.approx(tuple(stats.binomtest(wins, rounds).proportion_ci(method="wilson")))
    (low, high), truth = np.array(ends).T, np.linspace(5 / rounds, 1 - 5 / rounds, 2_000)[:, None]
    coverage = (stats.binom.pmf(np.arange(rounds + 1), rounds, truth) * ((low <= truth) & (truth <= high))).sum(axis=1)
    assert coverage.min() >= 0.92


def test_a_class_that_shares_its_deals_knows_no_more_than_one_pupil():
    log = t21.record("classic", rounds=200, rng=1)
    alone, together = (t21.chances(pd.concat([log] * pupils), "outcome", given="dealer_up") for pupils in (1, 30))
    pd.testing.assert_frame_equal(together, alone.assign(count=30 * alone["count"]))


def test_the_intervals_cover_where_pupils_play_unequal_shares_of_the_same_deals():
    classes, pupils = 60, [(AT_17, 60), (AT_17, 30), (t21.stand_at(13), 60), (t21.stand_at(13), 30), (AT_17, 45)]
    logs = [t21.record("classic", strategy, rounds=60 * classes, rng=2) for strategy, _ in pupils]
    played = pd.concat(log[(log["round"] - 1) % 60 < most] for log, (_, most) in zip(logs, pupils, strict=True))
    truth, covered = by_values(t21.chances("classic", "dealer_count"))[[2, 3, 4]], []
    for _, log in played.groupby((played["round"] - 1).to_numpy() // 60):
        rows = t21.chances(log, "dealer_count").set_index("dealer_count").reindex(truth.index)
        covered += truth.between(rows["chance_low"], rows["chance_high"]).tolist()
    assert np.mean(covered) >= 0.92


@pytest.mark.parametrize(
    ("column", "other"),
    [
        ("rules", lambda: t21.record("classic", rounds=50, rng=2)),
        ("dealer", lambda: t21.record(SMALL, rounds=50, rng=2, dealer=wary)),
        ("shuffle", lambda: t21.record(SMALL, rounds=50, rng=2, shuffle=t21.swap_shuffle(5))),
    ],
)
def test_a_mixed_log_is_pooled_with_a_warning_and_each_round_keeps_its_rules(column, other):
    logs = [t21.record(SMALL, rounds=50, rng=1), other()]
    with pytest.warns(UserWarning, match=f"2 different values of {column}"):
        table = t21.chances(pd.concat(logs), "dealer_bust")
    assert table["count"].tolist() == sum(t21.chances(log, "dealer_bust")["count"] for log in logs).tolist()


def test_a_hand_of_no_cards_is_known():
    log = t21.record("face_one", t21.stand_at(0), rounds=5, rng=1)
    assert t21.chances(log, ["player_count", "opening_total", "dealer_up"]).iloc[0, :4].tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("from_log", "of", "options", "cure"),
    [
        (False, "dealer_totl", {}, "'dealer_total'.*opening_total"),
        (False, "outcome", {"given": [17]}, "17.*opening_total"),
        (False, [], {}, "opening_total"),
        (False, "outcome", {"given": "outcome"}, "outcome.*given="),
        (False, "outcome", {"sum_of": 3}, "payoff"),
        (False, ["payoff", "dealer_bust"], {"sum_of": 3}, "payoff"),
        (False, "payoff", {"sum_of": 3, "given": "dealer_up"}, "given="),
        (False, "payoff", {"sum_of": 100_001}, "100,000"),
        (False, "payoff", {"dealer": t21.best}, "equilibrium"),
        (True, "payoff", {"sum_of": 3}, "sum_of=100"),
        (True, "payoff", {"strategy": AT_17}, "strategy="),
    ],
)
def test_a_bad_question_is_told_the_cure(from_log, of, options, cure, language):
    t21.set_language(language)
    with pytest.raises(ValueError, match=cure):
        t21.chances(t21.record(SMALL, rounds=3) if from_log else SMALL, of, **options)


def test_an_empty_log_and_another_table():
    with pytest.raises(ValueError, match="no rounds"):
        t21.chances(t21.record(SMALL, rounds=3).head(0), "outcome")
    with pytest.raises(ValueError, match="round log"):
        t21.chances(t21.chances(SMALL, "outcome"), "outcome")


def test_in_words():
    def lines(table, language="en"):
        return [" ".join(line.split()) for line in str(t21.in_words(table, language=language)).splitlines()]

    by_card = lines(t21.chances("classic", "dealer_bust", given="dealer_up"))
    assert by_card[0] == "dealer's face-up total dealer bust chance chance of the condition"
    assert by_card[-1] == "11 yes 11.65% 7.69%"
    sums = lines(t21.chances("classic", "dealer_bust", sum_of=10))
    assert (sums[0], sums[-1]) == ("dealer bust: times in 10 rounds chance", "10 <0.01%")
    log = t21.record("classic", rounds=10, rng=1).assign(outcome="win")
    assert lines(t21.chances(log, "outcome"), "zh")[1] == "胜 100.00% 10 72.25% 100.00%"
    assert lines(t21.chances("ten_and_a_half", "dealer_up"))[1].startswith("0 ")


@pytest.mark.parametrize("source", [lambda name: name, t21.sample, t21.record], ids=["rules", "sample", "log"])
def test_a_dict_keeps_the_rows_of_its_values(source):
    source = source("classic", rounds=20_000, rng=1) if source in (t21.sample, t21.record) else "classic"
    whole = t21.chances(source, "outcome", given=["opening_total", "dealer_up"])
    some = t21.chances(source, "outcome", given={"opening_total": 16, "dealer_up": [10, 11]})
    assert some.equals(whole.query("opening_total == 16 and dealer_up >= 10").reset_index(drop=True)) and len(some) > 3
    with pytest.raises(ValueError, match=r"opening_total.*: 3\b.*4, 5"):
        t21.chances(source, "outcome", given={"opening_total": 3})


@pytest.mark.parametrize(
    "call",
    [
        lambda: t21.chances("classic", {"outcome": "win"}),
        lambda: t21.chances("classic", "outcome", given={"dealer_up", "opening_total"}),
        lambda: t21.compare({"classic", "joker"}),
        lambda: t21.sweep("classic", {"jokers": {0: 1, 2: 3}}),
        lambda: t21.ahead("classic", rounds={10: 20}),
        lambda: t21.Game("classic", deck={"10": 2, "9": 2, "8": 1, "7": 1}),
    ],
)
def test_a_dict_or_a_set_is_never_read_as_a_list(call):
    with pytest.raises(ValueError, match="list"):
        call()


def test_a_sample_answers_as_its_log_does():
    rounds, log = (way("joker", t21.stand_at(15), rounds=3_000, rng=1) for way in (t21.sample, t21.record))
    for fact in FACTS:
        assert t21.chances(rounds, fact).equals(t21.chances(log, fact))
    fits = [t21.goodness_of_fit(each, "dealer_total", rules="joker") for each in (rounds, log)]
    assert fits[0].p_value == fits[1].p_value
