import numpy as np
import pandas as pd
import pytest
from panel_player import Player

import twentyone as t21
from twentyone import charts
from twentyone.roundlog.deals import edge_of_deals
from twentyone.roundlog.rows import row_of


def played(name, rules, strategy, **options):
    return t21.record(rules, strategy, **options).assign(player=name)


def test_best_play_makes_no_mistakes_so_its_luck_is_its_distance_from_the_exact_edge():
    log = pd.concat(
        [
            played("best", "face_one_java", t21.best, rounds=100, rng=1),
            played("=1+1", "classic", t21.stand_at(12), rounds=50, rng=2),
            played("=1+1", "joker_java", t21.stand_at(30), rounds=150, rng=3),
        ]
    )
    table = t21.review(log)
    assert (table.player.tolist(), table.rounds.tolist()) == (["best", "=1+1"], [100, 200])
    assert table.edge.tolist() == pytest.approx(log.groupby("player", sort=False).payoff.mean().tolist())
    assert table.luck[0] == pytest.approx(log.payoff.head(100).mean() - t21.solve("face_one_java").edge)
    assert table.best[1] == pytest.approx(0.25 * t21.solve("classic").edge + 0.75 * t21.solve("joker_java").edge)
    assert table.mistakes[0] == 0 > table.mistakes[1]


def test_a_mistake_costs_what_advise_says():
    game = t21.Game("classic", deck="10 6 9 10 A 5")
    first = t21.advise(game.view)
    game.hit()
    assert not first.should_hit and not t21.advise(game.view).should_hit
    cost = first.hit.edge - first.stand.edge
    row = {"rules": "classic", "deck": "10 6 9 10 A 5", "hits": 1, "player_total": 20, "dealer_total": 21}
    table = t21.review(pd.DataFrame([row | {"outcome": "loss"}]))
    assert (table.player[0], table.mistakes[0]) == ("(no name)", pytest.approx(cost))


def test_in_the_long_run_mistakes_are_the_strategys_exact_shortfall_and_luck_is_the_samples_error():
    timid = t21.stand_at(12)
    table = t21.review(t21.record("classic", timid, rounds=3000, rng=2))
    exact, sample = t21.solve("classic", timid).edge, t21.simulate("classic", timid, rounds=3000, rng=2).edge
    assert table.mistakes[0] == pytest.approx(exact - t21.solve("classic").edge, abs=0.004)
    assert table.luck[0] == pytest.approx(sample - exact, abs=0.004)
    assert min(abs(table.mistakes[0]), abs(table.luck[0])) > 0.01  # or 0 would pass for either


@pytest.mark.parametrize("known", [["seed", "round"], []], ids=["by seed", "by cards"])
def test_a_class_on_the_same_deals_knows_no_more_than_one_player(known):
    one = t21.record("classic", rounds=20, rng=1)[
        ["rules", "deck", "hits", "player_total", "dealer_total", "outcome", *known]
    ]
    table = t21.review(pd.concat(one.assign(player=number) for number in range(30)), pooled=True)
    assert table.rounds.tolist() == [600]
    assert (table.edge_low[0], table.edge_high[0]) == pytest.approx(
        t21.simulate("classic", rounds=20, rng=1).interval()
    )


def test_an_opaque_deal_does_for_the_seed_and_survives_a_file(tmp_path):
    seeded = pd.concat(played(str(total), "classic", t21.stand_at(total), rounds=40, rng=1) for total in (12, 20))
    names = ["007", "7", "1e5", "100000", "=1+1", "may2", "NA", "0", *(f"d{number:x}" for number in range(32))]
    hidden = seeded.drop(columns="seed").assign(deal=names * 2)
    t21.save_rounds(hidden, tmp_path / "class.csv")
    log = t21.read_rounds(tmp_path / "class.csv")
    assert log.deal.tolist() == names * 2 and log.seed.isna().all()
    right = t21.review(seeded, pooled=True)
    assert t21.review(log, pooled=True).equals(right)
    apart = t21.review(log.assign(deal=[f"d{number}" for number in range(80)]), pooled=True)  # whatever their cards
    assert apart.equals(t21.review(seeded.assign(seed=[1] * 40 + [2] * 40), pooled=True)) and not apart.equals(right)
    assert t21.review(log.assign(seed=[1] * 40 + [None] * 40), pooled=True).equals(right)


def test_missing_counts_the_rounds_that_were_deleted():
    honest = played("A", "classic", t21.best, rounds=20, rng=1)
    lucky = honest[(honest.outcome != "loss") | (honest["round"] == 20)].assign(player="B")
    log = pd.concat([honest, lucky])
    assert t21.review(log).missing.tolist() == [0, 20 - len(lucky)] != [0, 0]
    assert t21.review(log, pooled=True).missing.tolist() == [20 - len(lucky)]
    assert "缺少的轮数" in repr(t21.in_words(t21.review(log), language="zh"))


def test_a_panel_that_carries_on_from_another_misses_nothing_and_hides_nothing(tmp_path):
    file = tmp_path / "log.csv"
    Player("classic", rng=7, deck="9 9", player="A", log=file).play_rounds(3)
    Player("classic", log=file).play_rounds(2).click("Class").enter("Class code", "8").play_rounds(3)
    log = t21.read_rounds(file)
    assert log["round"].tolist() == [1, 2, 3, 4, 5, 1, 2, 3] and t21.review(log).missing[0] == 0
    assert [t21.review(log.drop(row)).missing[0] for row in log.index] == [1, 1, 1, 1, 0, 1, 1, 0]


def test_the_pooled_interval_covers_the_exact_edge():
    strategies = [t21.stand_at(total) for total in (13, 15, 17)]
    exact = np.mean([t21.solve("classic", each).edge for each in strategies])
    logs = [t21.record("classic", each, rounds=6000, rng=1) for each in strategies]
    payoffs = np.sum([log.payoff for log in logs], axis=0).reshape(300, 20)  # of 300 classes, on each of their deals
    _, low, high = np.array([edge_of_deals(sums, np.full(20, 3), (-1, 1.5)) for sums in payoffs]).T
    assert 0.92 <= ((low < exact) & (exact < high)).mean() <= 0.99
    for number in range(5):  # those are review's own intervals, without the time that it takes to judge each choice
        [row] = t21.review(pd.concat(log[20 * number :].head(20) for log in logs), pooled=True).itertuples()
        assert (row.edge_low, row.edge_high) == pytest.approx((low[number], high[number]), abs=1e-12)


def test_three_deals_that_a_class_shared_count_as_few_beside_one_players_forty():
    one = t21.record("classic", rounds=43, rng=1)
    table = t21.review(pd.concat([one] + [one.head(3)] * 29), pooled=True)
    six = t21.simulate("classic", rounds=6, rng=1).interval()
    assert table.edge_high[0] - table.edge_low[0] == pytest.approx(six[1] - six[0], rel=0.15)


@pytest.mark.parametrize(
    ("natural_pays", "shared", "own"), [(1.5, 3, 40), (1.5, 3, 300), (1.5, 10, 200), (10, 3, 40), (10, 20, 0)]
)
def test_the_interval_covers_however_unevenly_deals_are_shared(natural_pays, shared, own):
    """Thirty pupils who play alike share some deals, and one of them plays on."""
    rules, strategy, deals = t21.preset("classic", natural_pays=natural_pays), t21.stand_at(17), shared + own
    payoffs = t21.record(rules, strategy, rounds=300 * deals, rng=1).payoff.to_numpy().reshape(300, deals)
    sizes = np.array([30] * shared + [1] * own)
    _, low, high = np.transpose([edge_of_deals(each * sizes, sizes, (-1, natural_pays)) for each in payoffs])
    exact = t21.solve(rules, strategy).edge
    assert ((low < exact) & (exact < high)).mean() >= 0.92


def test_the_interval_reaches_as_low_as_a_round_can_score():
    rules = t21.preset("classic", specials=[{"name": "any two", "cards": 2, "holder": "dealer", "costs": 10}])
    row = t21.review(t21.record(rules, t21.stand_at(17), rounds=40, rng=1)).iloc[0]
    assert -10 < row.edge_low < t21.solve(rules, t21.stand_at(17)).edge < row.edge_high < -1


def test_a_log_names_its_shuffle_and_review_says_what_it_assumes(tmp_path):
    fair = t21.record("classic", rounds=20, rng=1)
    swapped = t21.record("classic", rounds=20, rng=1, shuffle=t21.swap_shuffle(52))
    assert list(swapped) == [*fair, "shuffle"]
    t21.save_rounds(pd.concat([fair, swapped]), tmp_path / "both.csv")
    log = t21.read_rounds(tmp_path / "both.csv")
    assert log.shuffle.tolist() == [""] * 20 + ["swap_shuffle(52)"] * 20
    row = log.iloc[-1]
    again = t21.Game(row.rules, rng=row.seed, round=row["round"], shuffle=row.shuffle).play()
    assert sorted(again.player_cards + again.dealer_cards) == sorted(row.deck.split())
    with pytest.warns(UserWarning, match=r"swap_shuffle\(52\).*assume a fair shuffle"):
        table = t21.review(log)
    assert table.equals(t21.review(log.drop(columns="shuffle").assign(seed=[1] * 20 + [2] * 20)))  # forty deals


def test_rounds_played_before_a_name_was_typed_are_that_players():
    log = t21.record("joker", rounds=5, rng=1).assign(player=["", "A", "", None, ""], session=[*"aabcc"])
    table = t21.review(log)
    assert (table.player.tolist(), table.rounds.tolist()) == (["A", "(no name) 1", "(no name) 2"], [2, 1, 2])


def test_rules_too_large_to_solve_cost_only_their_own_players_split():
    huge = played("A", t21.Rules(target=100, decks=8), t21.stand_at(9), rounds=5)
    with pytest.warns(UserWarning, match="too large"):
        table = t21.review(pd.concat([huge, played("B", "joker", t21.best, rounds=5)]))
    assert table.luck.isna().tolist() == [True, False] and table.edge.notna().all()


def test_what_is_no_log_is_refused():
    log = t21.record("joker", rounds=5, rng=1)
    assert t21.review(log.head(0)).empty
    with pytest.raises(TypeError, match="read_rounds"):
        t21.review("class/*.csv")
    with pytest.raises(ValueError, match="without deck"):
        t21.review(log.drop(columns="deck"))
    with pytest.raises(ValueError, match="Row 0 of the log: player_total"):
        t21.review(log.assign(player_total=99))


def wary(view):
    return 0.5 if view.total < (19 if view.player_count < 3 else 16) else 0


@pytest.mark.parametrize("rules", ["face_one", "ten_and_a_half"])
def test_a_log_against_a_dealer_who_chooses_reads_back_and_is_never_scored_as_against_the_fixed_one(rules, tmp_path):
    log = played("A", rules, t21.stand_at(6), dealer=wary, rounds=60, rng=1)
    game = t21.Game(rules, dealer=wary, rng=1, round=60)
    game.play(t21.stand_at(6))
    assert row_of(game) | {"player": "A"} == log.iloc[-1].to_dict() and set(log.dealer) == {"wary"}
    t21.save_rounds(pd.concat([log, played("B", rules, t21.stand_at(6), rounds=20, rng=1)]), tmp_path / "log.csv")
    back = t21.read_rounds(tmp_path / "log.csv")
    assert back[log.columns].head(60).to_numpy().tolist() == log.to_numpy().tolist()
    with pytest.warns(UserWarning, match=r"dealer who chooses \(wary\)"):
        table = t21.review(back)
    assert table.edge[0] == pytest.approx(t21.simulate(rules, t21.stand_at(6), dealer=wary, rounds=60, rng=1).edge)
    assert table[["best", "mistakes", "luck"]].isna().to_numpy().tolist() == [[True] * 3, [False] * 3]
    with pytest.raises(ValueError, match="exact is against the fixed dealer"):
        charts.convergence(log, exact=t21.solve(rules))

    t21.save_rounds(log.assign(dealer_hits=log.dealer_hits + 1), tmp_path / "log.csv")
    with pytest.raises(ValueError, match="row 2: dealer_hits is"):
        t21.read_rounds(tmp_path / "log.csv")
    t21.save_rounds(log.assign(dealer=""), tmp_path / "log.csv")
    with pytest.raises(ValueError, match="The dealer stopped too soon"):
        t21.read_rounds(tmp_path / "log.csv")
