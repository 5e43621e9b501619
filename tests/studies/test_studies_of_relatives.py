"""Studies that vary a rank's value or count, or what a special hand pays."""

import pytest

import twentyone as t21

SMALL = t21.preset("classic", target=12, dealer_stops_at=9, values={"Q": 2}, pack={"9": 1})
REALE = {"name": "reale", "cards": 2, "total": 7.5, "costs": 2}
SEVEN = t21.preset("sette_e_mezzo", max_cards=4)


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "setting", "values", "field", "tables"),
    [
        (SMALL, "values.K", [0, 0.5, (1, 5)], "values", [{"Q": 2, "K": value} for value in (0, 0.5, (1, 5))]),
        (SMALL, "pack.10", [0, 4, 6], "pack", [{"9": 1, "10": 0}, {"9": 1}, {"9": 1, "10": 6}]),
        (SEVEN, "specials.reale.pays", [1, 2.5], "specials", [[REALE], [REALE | {"pays": 2.5}]]),
    ],
)
def test_one_entry_or_the_whole_table(rules, setting, values, field, tables):
    edges = [t21.solve(rules.replace(**{field: table})).edge for table in tables]
    assert len(set(edges)) == len(edges)
    for name, tried in (setting, values), (field, tables):
        swept = t21.sweep(rules, {name: tried}, method="exact")
        assert (swept[name].tolist(), swept.edge.tolist()) == (tried, edges)
        ranked = t21.fairest(rules, {name: tried})
        assert ranked.edge.tolist() == sorted(edges, key=abs)
        assert ranked[name][0] == tried[edges.index(ranked.edge[0])]
        shares = t21.attribute(rules, {name: tried[0], "equal_totals": "player"})
        assert shares.alone[0] == pytest.approx(edges[0] - t21.solve(rules).edge)


def test_two_entries_of_one_table_are_two_changes():
    table = t21.attribute(SMALL, {"values.K": 0, "values.J": 1.0})
    assert table.change.tolist() == ["values.K=0", "values.J=1"]
    assert table.base_edge[0] + table.share.sum() == pytest.approx(
        t21.solve(SMALL.replace(values={"J": 1, "Q": 2, "K": 0})).edge
    )


def test_an_entry_of_a_table_that_is_swept_too():
    pair = {"name": "pair", "cards": 2, "ranks": ["2"]}
    table = t21.sweep(SMALL, {"specials": [[pair]], "specials.pair.pays": [1, 3]}, method="exact")
    assert table.edge[1] == t21.solve(SMALL.replace(specials=[pair | {"pays": 3}])).edge


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: t21.attribute(SMALL, {"values.K": 0, "values.k": 1}), "values.k is in more than one change"),
        (lambda: t21.attribute(SMALL, {"values.K": 0, "values": {}}), "values is in more than one change"),
        (lambda: t21.attribute(SMALL, {"pack.10": 33}), "pack.10=33: pack cannot be"),
        (lambda: t21.sweep(SMALL, {"value.K": [1]}), "Did you mean 'values'"),
        (lambda: t21.sweep(SMALL, {"values": {"K": [0, 1]}}), "values needs a list"),
        (lambda: t21.fairest(SEVEN, {"specials.real.pays": [1]}), "specials.reale.pays"),
    ],
)
def test_a_bad_setting_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_thresholds_go_by_halves():
    [row] = t21.fairest("ten_and_a_half", {"dealer_stops_at": [7]}).itertuples()
    edges = {n / 2: t21.solve("ten_and_a_half", t21.stand_at(n / 2)).edge for n in range(24)}
    assert row.stand_at == max(edges, key=edges.get)
    assert row.skill == pytest.approx(row.edge - max(edges.values()), abs=1e-11)
    halves = t21.fairest(SEVEN, {"dealer_stops_at": [4.5, 5, 5.5]}).stand_at
    assert (halves % 1 == 0.5).any()
