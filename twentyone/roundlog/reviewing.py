"""`review`: how much of each player's score is the game, how much their mistakes, and how much luck."""

import warnings
from collections import Counter, defaultdict
from functools import partial
from math import nan

import numpy as np
import pandas as pd

from twentyone.engine import (
    DEALER,
    PLAYER,
    WORTH_HITTING,
    Rules,
    TooLarge,
    as_rules,
    best_response,
    label_of,
    payoff_range,
    solve,
    turns,
)
from twentyone.helpers.arrays import Floats, Ints
from twentyone.helpers.checks import FLAG
from twentyone.helpers.progress import Progress, progress_bar, within
from twentyone.roundlog.cards import RANK_OF, UNSEEN_CARD, Held, cards_in, hands_of
from twentyone.roundlog.cells import value_of
from twentyone.roundlog.deals import deal_numbers, edge_of_deals
from twentyone.roundlog.pooling import check_names
from twentyone.roundlog.report import Faults, Report
from twentyone.roundlog.rows import (
    HANDS,
    REQUIRED,
    UNSEEN,
    Columns,
    blank_columns,
    check_log,
    column_of,
    given,
    grouped,
    known,
)
from twentyone.roundlog.settling import settled
from twentyone.texts import errors, listed, results
from twentyone.texts import roundlog as say

_COLUMNS = ("player", "rounds", "edge", "edge_low", "edge_high", "best", "mistakes", "luck", "missing")


def review(log: pd.DataFrame, *, pooled: bool = False, progress: bool | None = None) -> pd.DataFrame:
    """Was it luck or skill? Each player's mean score, split so that `edge = best + mistakes + luck`.

    Parameters
    ----------
    log : DataFrame
        A round log, from `record`, `read_rounds` or a panel's `history`.
    pooled : bool
        Whether to give one row for the whole class, in place of one for each player.
    progress : bool, optional
        Whether to show a progress bar. By default, only once the work proves slow.

    Returns
    -------
    DataFrame
        `player`, `rounds`, and their mean score `edge`. `edge_low` and `edge_high` are its 95% interval, in which
        rounds on the same deal count as one. `best` is the exact edge of best play, `mistakes` what the player's
        choices gave up in a round, and `luck` the rest; these assume a fair shuffle. `missing` counts absent rounds.
        A figure that the log cannot give, as for want of cards, is blank, and a warning says why.

    Examples
    --------
    >>> log = t21.record("classic", t21.stand_at(12), rounds=500, rng=1).assign(player="timid")
    >>> t21.review(log)[["player", "rounds", "best", "mistakes"]].round(2)
      player  rounds  best  mistakes
    0  timid     500 -0.02     -0.06
    """
    log, pooled = check_log(log), FLAG("pooled", pooled)
    if log.empty:
        return pd.DataFrame(columns=_COLUMNS)
    with progress_bar(len(log), results.ROUNDS, progress) as tick:
        checked = _checked(log, tick)
    rounds = _judged(checked, progress)
    _say_what_is_blank(log, rounds)
    if shuffles := dict.fromkeys(filter(None, known(log, "shuffle"))):
        warnings.warn(say.ASSUMES_A_FAIR_SHUFFLE(shuffles=listed(shuffles)), stacklevel=2)
    log = log.assign(rules=checked["rules"], deck=checked["deck"])  # in their standard spelling
    names, deals = _names(log), deal_numbers(log)
    if not pooled:
        check_names(log, deals, report := Report())
        report.warn()
    missing, rows = _missing(log, names), []
    for player, played in rounds.assign(player=say.EVERYONE() if pooled else names).groupby("player", sort=False):
        deal, payoffs = pd.factorize(deals[played.index])[0], (played["lowest"].min(), played["highest"].max())
        edge, low, high = nan, nan, nan
        if not played["payoff"].hasnans:
            edge, low, high = edge_of_deals(np.bincount(deal, played["payoff"]), np.bincount(deal), payoffs)
        best, mistakes = played["best"].mean(skipna=False), played["mistakes"].mean(skipna=False)
        absent = missing.total() if pooled else missing[str(player)]
        rows.append((player, len(played), edge, low, high, best, mistakes, edge - best - mistakes, absent))
    return pd.DataFrame(rows, columns=_COLUMNS)


def _checked(log: pd.DataFrame, tick: Progress) -> Columns:
    """Each round, held against its rules. Where it has every card, the payoff and the hands are worked out."""
    faults = Faults(np.arange(len(log)))
    written = blank_columns(len(log)) | {name: column_of(known(log, name)) for name in (*REQUIRED, "payoff", "dealer")}
    lacks_cards = np.array([not deck or UNSEEN in str(deck) for deck in written["deck"]])
    written["payoff"][~lacks_cards] = None
    for name in "deck", "hits", *HANDS:
        cells = np.where(lacks_cards | (name not in HANDS), column_of(known(log, name)), "")
        written[name] = faults.each(partial(value_of, name, ","), ("" if cell is None else str(cell) for cell in cells))
    rounds = settled(written, faults, tick)
    if faults.found:
        place, problem = min(faults.found.items())
        raise ValueError(errors.IN_FILE(path=say.ROW_OF_LOG(row=log.index[place]), problem=problem))
    return rounds


def _judged(rounds: Columns, progress: bool | None) -> pd.DataFrame:
    """For each round: its payoff, the edge of best play, and what its choices cost. NaN is not known."""
    best, mistakes, lowest, highest = np.full((4, len(rounds["rules"])), nan)
    seen = given(rounds["hits"])
    for (spec, dealer_chose), places in grouped(zip(rounds["rules"], map(bool, rounds["dealer"]), strict=True)).items():
        rules, dealt = as_rules(spec), np.compress(seen[places], places)
        lowest[places], highest[places] = payoff_range(rules)
        sizes = rounds["hits"][dealt].astype(int) + rules.opening_cards
        ours, theirs = hands_of(rules, RANK_OF[cards_in(rounds["deck"][dealt])], sizes)
        seen[dealt] = sees = (theirs[:, turns.face_up(rules, DEALER)] != UNSEEN_CARD).all(axis=1)
        try:
            if not dealer_chose:
                best[places] = solve(rules, progress=within(progress)).edge
                mistakes[dealt[sees]] = 0.0 - _costs(rules, ours[sees], theirs[sees])
        except TooLarge:
            warnings.warn(say.TOO_LARGE_TO_REVIEW(rules=label_of(rules)), stacklevel=3)
    figures = dict(payoff=rounds["payoff"].astype(float), best=best, mistakes=mistakes, lowest=lowest, highest=highest)
    return pd.DataFrame(figures | dict(seen=seen, must_play_on=rounds["must_play_on"].astype(bool)))


def _costs(rules: Rules, ours: Held, theirs: Held) -> Floats:
    """The edge that each round's choices gave up. They are replayed side by side, through best play's table."""
    solution, costs = best_response(rules, PLAYER, None), np.zeros(len(ours))
    hand: Ints = np.zeros(len(ours), np.int32)
    seen, playing = hand, np.ones(len(ours), bool)
    for held, ranks in enumerate(theirs.T):
        seen = solution.observations.step(seen, ranks, held)
    column = solution.columns.column(seen)
    for held, ranks in enumerate(np.pad(ours, [(0, 0), (0, 1)]).T):  # a rank is a hit, and the first 0 is a stand
        gain = abs(solution.gain[np.append(solution.row, -1)[hand], column])
        costs += np.where(playing & (solution.hits[hand, column] != (ranks > 0)) & (gain >= WORTH_HITTING), gain, 0)
        hand, playing = solution.hands.step(hand, ranks, held), ranks > 0
    return costs


def _say_what_is_blank(log: pd.DataFrame, rounds: pd.DataFrame) -> None:
    """The rounds that lack a fact are not like the others, so no figure is worked out from those that have it."""
    if dealers := dict.fromkeys(filter(None, known(log, "dealer"))):
        warnings.warn(say.DEALER_CHOSE(dealers=listed(dealers)), stacklevel=3)
    lacking = {
        say.NO_EDGE_WITHOUT_DEALER: rounds["must_play_on"],
        say.NO_EDGE: rounds["payoff"].isna() & ~rounds["must_play_on"],
        say.NO_MISTAKES: ~rounds["seen"],
    }
    for warning, which in lacking.items():
        if which.any():
            warnings.warn(warning(count=which.sum(), rounds=len(rounds)), stacklevel=3)


def _names(log: pd.DataFrame) -> list[str]:
    """Whose each round is. One with no name is its panel's player's, or else that of someone unnamed at that panel."""
    pairs = list(zip(known(log, "player"), known(log, "session"), strict=True))
    at_panel = {session: name for name, session in pairs if name is not None and session is not None}
    unnamed = list(dict.fromkeys(session for name, session in pairs if name is None and session not in at_panel))
    for number, session in enumerate(unnamed, start=1):
        at_panel[session] = f"{say.NO_NAME()} {number}" if len(unnamed) > 1 else say.NO_NAME()
    return [str(at_panel[session] if name is None else name) for name, session in pairs]


def _missing(log: pd.DataFrame, names: list[str]) -> Counter[str]:
    """How many round numbers each player lacks. A session counts from 1, or carries on where one of its seed ended."""
    sessions, seeds = known(log, "session"), known(log, "seed")
    seed_of = {session: seed for session, seed in zip(sessions, seeds, strict=True) if session and seed is not None}
    runs = defaultdict[tuple[str, object], dict[object, set[int]]](dict)
    numbered = zip(names, sessions, seeds, known(log, "round"), known(log, "deal"), strict=True)
    for name, session, seed, number, deal in numbered:
        if number and (session or not deal):  # a sheet may number its rows through the whole class
            runs[name, seed_of.get(session, seed)].setdefault(session, set()).add(int(number))
    missing = Counter[str]()
    for (name, _), of_seed in runs.items():
        ends = list(map(max, of_seed.values()))
        for numbers in of_seed.values():
            first = min(numbers)
            missing[name] += max(numbers) - max((end for end in ends if end < first), default=0) - len(numbers)
    return missing
