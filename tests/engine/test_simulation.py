import generators
import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

import twentyone as t21
from twentyone.engine import BLOCK, MEASURES, PLAIN_RANKS, TooLarge, monte_carlo, new_pack, transitions
from twentyone.roundlog.rows import row_of


@pytest.mark.long
@given(generators.rules(targets=(5, 45), most_shown=5), generators.fixed_strategies, st.booleans())
def test_each_recorded_round_is_the_one_that_game_plays(rules, strategy, swaps):
    shuffle = t21.swap_shuffle(9) if swaps and rules.decks else None
    log = t21.record(rules, strategy, rounds=2_500, rng=3, shuffle=shuffle)
    for row in log.iloc[::125].to_dict("records"):
        game = t21.Game(rules, rng=3, round=row["round"], shuffle=shuffle)
        game.play(strategy)
        assert row_of(game) == row


@pytest.mark.long
@given(generators.rules(), generators.strategies)
def test_every_recorded_row_replays_from_its_cards(rules, strategy):
    try:
        log = t21.record(rules, strategy, rounds=150, rng=4)
    except TooLarge:
        reject()
    for row in log.itertuples():
        game = t21.Game(row.rules, deck=row.deck)
        for _ in range(row.hits):
            game.hit()
        result = game.play(strategy) if strategy is t21.best else game.play(lambda view: False)
        assert (result.player_total, result.dealer_total, result.outcome, result.payoff) == row[4:8]
        assert sorted(result.player_cards + result.dealer_cards) == sorted(row.deck.split())


def by_table(rules, strategy):
    """The share of a run's later rounds that went by a transition table, once it is seen to give the loop's counts."""
    runs, by_loop, play = [], [], monte_carlo.play
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(monte_carlo, "play", lambda *given: by_loop.append(given[-1].count) or play(*given))
        for threshold in (10**9, 1):
            by_loop.clear()
            patch.setattr(transitions, "WORTH_IT", threshold)
            runs.append(t21.simulate(rules, strategy, rounds=BLOCK + 9_999, rng=5))
    assert runs[0] == runs[1]
    return 1 - sum(by_loop) % BLOCK / 9_999


@pytest.mark.long
@given(generators.rules(targets=(5, 22)), generators.strategies)
def test_the_transition_table_changes_no_count(rules, strategy):
    try:
        share = by_table(rules, strategy)
    except TooLarge:
        reject()
    if strategy is generators.by_total and rules.target < 15 and len(new_pack(rules)) > 40:
        assert share > 0.9


@pytest.mark.long
@pytest.mark.parametrize("name", t21.PRESETS)
@pytest.mark.parametrize("strategy", [t21.best, generators.by_dealer, t21.stand_at(21)], ids=["best", "dealer", "21"])
def test_nor_does_it_in_the_presets(name, strategy):
    too_large = strategy is t21.best and name in ("face_one_java", "joker_flowchart", "joker_java")
    assert by_table(name, strategy) == (0 if too_large else pytest.approx(1, abs=0.1))


def test_a_round_that_comes_to_an_unknown_answer_is_played_by_the_loop():
    assert 0.9 < by_table("joker_flowchart", generators.by_dealer) < 1


def test_a_default_run_is_played_by_the_loop(monkeypatch):
    monkeypatch.setattr(transitions, "_table_from", lambda start: pytest.fail("a table was made"))
    assert t21.simulate(t21.preset("classic", dealer_stops_at=14), rng=1).rounds == 1_000_000


@pytest.mark.long
@pytest.mark.parametrize("strategy", [t21.best, generators.by_chance, generators.by_ranks])
def test_record_holds_the_rounds_that_simulate_counts(strategy):
    log, run = (engine("classic", strategy, rounds=BLOCK + 7, rng=6) for engine in (t21.record, t21.simulate))
    assert ((log.outcome == "win").mean(), (log.dealer_total > 21).mean()) == (run.win, run.dealer_bust)
    assert log.payoff.mean() == pytest.approx(run.edge, abs=1e-15)


def test_rules_that_were_solved_long_ago_still_work():
    """Tables leave their cache while a solution or a transition table still refers to them."""
    before = t21.solve("classic", t21.stand_at(15)), t21.simulate("classic", t21.stand_at(15), rounds=2.1e6, rng=1)
    for stop in range(1, 41):
        t21.simulate(t21.Rules(dealer_stops_at=stop), t21.stand_at(15), rounds=10)
    assert before == (
        t21.solve("classic", t21.stand_at(15)),
        t21.simulate("classic", t21.stand_at(15), rounds=2.1e6, rng=1),
    )


def test_the_largest_games_simulate():
    rules = t21.preset("joker", decks=8, jokers=8, target=100, dealer_stops_at=95, face=1, opening_cards=0)
    run = t21.simulate(rules, t21.copy_dealer, rounds=100_000, rng=1)
    low, high = run.interval(level=0.999)
    assert low < 0 < high  # the two sides play alike


@pytest.mark.parametrize(
    "rules",
    [
        t21.Rules(decks=8, pack=dict.fromkeys(PLAIN_RANKS, 32), jokers=8, face=0, max_cards=100),
        t21.Rules(decks=8, values=dict.fromkeys(PLAIN_RANKS, 0.5), target=45, dealer_stops_at=40),
        t21.Rules(pack=dict.fromkeys(PLAIN_RANKS[1:], 0) | {"A": 32}, jokers=2, target=9, dealer_stops_at=7),
        t21.Rules(specials=[{"name": f"s{n}", "total": 14 + n, "pays": 2 + n, "costs": 2.5 + n} for n in range(8)]),
    ],
    ids=["huge deck", "long hands", "one rank", "eight specials"],
)
def test_the_far_corners_of_the_rules(rules):
    log = t21.record(rules, generators.by_total, rounds=40, rng=2)
    results = [t21.Game(rules, rng=2, round=number).play(generators.by_total) for number in log["round"]]
    assert log.payoff.tolist() == [each.payoff for each in results]
    assert log.player_total.tolist() == [each.player_total for each in results]


def test_a_runs_payoffs_and_spread_are_those_of_its_log():
    log, run = (engine("pontoon", rounds=3_000, rng=6) for engine in (t21.record, t21.simulate))
    assert run.payoffs.to_dict() == log.payoff.value_counts(normalize=True).to_dict()
    assert run.sd == pytest.approx(log.payoff.std(ddof=0)) and run.payoffs.index.is_monotonic_increasing


def test_a_run_displays_how_it_was_made():
    run = t21.simulate("joker", lambda view: False, rounds=1e4, rng=77)
    assert "Joker game, <lambda>: 10,000 simulated rounds, seed 77" in repr(run)
    assert "&lt;lambda&gt;" in run._repr_html_()
    assert all(name.replace("_", " ") in repr(run) for name in MEASURES)
    t21.set_language("zh")
    assert "种子 77" in repr(run)
    assert "最优策略" in repr(t21.simulate("classic", rounds=9)) and "classic" not in repr(
        t21.Game("classic", deck="2 3 4 5")
    )


@pytest.mark.parametrize(
    "options",
    [{"rounds": 0}, {"rounds": 1.5}, {"rounds": "9"}, {"rng": -1}, {"rng": "x"}, {"progress": "yes"}],
    ids=str,
)
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} cannot be"):
        t21.simulate("joker", **options)
