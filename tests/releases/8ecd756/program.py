"""A user's program. It writes files into the current folder."""

import json
from concurrent.futures import ThreadPoolExecutor

import matplotlib.pyplot as plt

import twentyone as t21
from twentyone import charts
from twentyone.exercises import check

PRESETS = ["face_one", "face_one_java", "joker", "joker_flowchart", "joker_java", "classic", "sutton_barto"]
MEASURES = ["win", "tie", "loss", "edge", "player_bust", "dealer_bust"]


def timid(view):
    return view.total < (12 if view.dealer_count > 3 else 16)


def fair(decks, rng):
    return decks[:, rng.bit_generator.random_raw(decks.shape[1]).argsort()]


def read(thing, names):
    return {name: getattr(thing, name) for name in names}


def columns(table, *names):
    return {"columns": sorted(table), **{name: table[name].tolist() for name in names}}


def rules():
    house = t21.preset("joker", dealer_stops_at=17, ace=[11, 1], dealer_values={"K": 1}, decks=None)
    house.save("house.toml")
    return {
        "presets": {name: repr(t21.PRESETS[name]) for name in PRESETS},
        "house": repr(house.replace(charlie=5)),
        "equal": [t21.load_rules("house.toml") == house, t21.Rules() == t21.preset("face_one")],
        "totals": [house.total("Joker 5 K"), house.total(["K", "A"], dealer=True)],
        "judged": [house.judge("10 9", "K Q"), t21.Outcome.WIN, t21.Outcome.TIE, t21.Outcome.LOSS],
        "described": [bool(house.describe()), house.describe(language="zh") != house.describe()],
    }


def one_round():
    game = t21.Game("classic", rng=5, round=3, deck="10 K 2", shuffle=None)
    view, advice = game.view, t21.advise(game.view)
    seen = ["cards", "total", "soft", "dealer_cards", "dealer_count", "can_hit", "can_stand"]
    again = t21.View(rules=view.rules, **read(view, seen))
    found = {
        "view": read(view, seen),
        "moves": [bool(each(again)) for each in (t21.best, t21.stand_at(12), t21.copy_dealer)],
        "advice": [read(advice.hit, MEASURES[:4]), read(advice.stand, MEASURES[:4]), advice.bust_chance],
        "should_hit": advice.should_hit,
    }
    game.hit()
    if not game.over:
        game.stand()
    ended = ["outcome", "payoff", "player_cards", "dealer_cards", "player_total", "dealer_total"]
    found["game"] = read(game, ["seed", "round", "over", "player_cards", "dealer_cards"])
    return found | {"result": read(game.result, ended), "reason": bool(game.result.reason)}


def seeded_rounds():
    found = {}
    for name in PRESETS:
        results = [t21.Game(name, rng=2024, round=n).play(timid) for n in (1, 2, 3, 65_536, 65_537)]
        found[name] = [" ".join([*each.player_cards, "|", *each.dealer_cards, each.outcome]) for each in results]
    return found


def many_rounds():
    with ThreadPoolExecutor(2) as pool:
        runs = [
            t21.simulate("joker", timid, rounds=70_000, rng=1, executor=pool, progress=False),
            t21.simulate("classic", rounds=70_000, rng=2),
            t21.simulate("face_one", lambda view: 0.75, rounds=5_000, rng=3),
            t21.simulate("face_one", "stand_at(17)", rounds=3_000, rng=4, shuffle=t21.swap_shuffle(swaps=52)),
            t21.simulate('{preset = "classic", decks = 2}', t21.copy_dealer, rounds=3_000, rng=5, shuffle=fair),
        ]
    return {
        "runs": [read(run, [*MEASURES, "rounds", "seed", "strategy"]) for run in runs],
        "interval": runs[0].interval("win", level=0.99),
        "odds": read(t21.solve("face_one", timid, progress=False), [*MEASURES, "strategy"]),
    }


def tables():
    log = t21.record("classic", timid, rounds=30, rng=1, shuffle=None, progress=False).assign(player="王小明")
    t21.save_rounds(log, "timid.csv")
    log = t21.read_rounds("*.csv", on_error="skip")
    reviewed = t21.review(log)
    games = {"theirs": "classic", "ours": t21.preset("classic", dealer_stops_at=16)}
    compared = t21.compare(games, [t21.best, timid], rounds=5_000, rng=1, baseline=0)
    exact = t21.compare(games, [t21.best, timid], method="exact")
    swept = t21.sweep("classic", {"dealer_stops_at": range(15, 18)}, method="exact")
    shares = t21.attribute("classic", {"dealer_stops_at": 15, "equal_totals": "dealer"})
    ranked = t21.fairest("classic", {"equal_totals": ["tie", "player"]})
    drawn = [
        charts.outcomes(compared, exact=exact, title="Mine", language="en"),
        charts.edges(compared, measure="edge_change", ax=charts.axes(xlabel="x", ylabel="y")),
        charts.sweep(swept, measure="win"),
        charts.attribution(shares),
        charts.fairness(ranked),
        charts.convergence(log, measure="edge", exact=t21.solve("classic", timid)),
        charts.totals(log),
        charts.review(reviewed),
        charts.strategy("classic", strategy=timid),
    ]
    plt.close("all")
    return {
        "log": columns(log, "rules", "deck", "hits", "outcome", "payoff", "player"),
        "review": columns(reviewed, "player", "rounds", "edge", "best", "mistakes", "luck"),
        "pooled": columns(t21.review(log, pooled=True), "rounds", "edge"),
        "compare": columns(compared, "rules", "strategy", "edge", "edge_change", "win_low", "rules_spec", "seed"),
        "sweep": columns(swept, "dealer_stops_at", "rules", "edge", "rules_spec"),
        "attribute": columns(shares, "change", "alone", "share"),
        "fairest": columns(ranked, "equal_totals", "edge", "skill", "stand_at"),
        "drawn": [ax.has_data() for ax in drawn],
    }


def panel():
    table = t21.play("joker", rng=7, deck="2 3 4", language="zh", coach=False, player="Mia", log=None)
    return columns(table.history, "deck")


def main():
    t21.set_language("en")
    found = {part.__name__: part() for part in (rules, one_round, seeded_rounds, many_rounds, tables, panel)}
    return found | {"checked": bool(check("1.1", ...)), "version": isinstance(t21.__version__, str)}


if __name__ == "__main__":
    print(json.dumps(main(), ensure_ascii=False, indent=1))
