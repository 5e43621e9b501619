"""The small engine: the rules, one round, many rounds, and exact odds. It computes with NumPy alone.

This is its front door. The rest of the kit imports these names, and nothing from further in.
"""

from twentyone.engine.dealing.decks import Decks
from twentyone.engine.dealing.randomness import BLOCK, SEED_BITS, Seed, seed_from
from twentyone.engine.dealing.shuffles import ShuffleLike, as_shuffle, check_repeatable, swap_shuffle
from twentyone.engine.exact import Odds, StrategyLike, TooLarge, advise, as_strategy, best, solve, strategy_name
from twentyone.engine.exact.advice import Prospects, cost_of
from twentyone.engine.exact.solution import Solution, solution_of
from twentyone.engine.game import Game, Result, dealt_in
from twentyone.engine.rules import (
    PRESETS,
    Outcome,
    Rules,
    RulesLike,
    as_rules,
    hands,
    judging,
    load_rules,
    preset,
    spec_of,
)
from twentyone.engine.rules.arrays import HandTable, dealer_clues, hand_table
from twentyone.engine.rules.cards import JOKER, PLAIN_RANKS, RANK_NUMBER, RANKS, SUITS, Cards, rank_of, read_cards
from twentyone.engine.rules.conflicts import Conflict
from twentyone.engine.rules.fields import CHECKS, Fields, differences
from twentyone.engine.rules.hands import has_halves
from twentyone.engine.rules.judging import MEASURES, Standing, payoff_range, verdict
from twentyone.engine.rules.naming import (
    change_in_words,
    changed_settings,
    changes_in_words,
    game_in_words,
    setting_in_words,
    value_in_words,
)
from twentyone.engine.rules.notation import as_arguments, as_toml, from_toml, label_of
from twentyone.engine.rules.pack import new_pack, ranks_in_pack, take_from_deck
from twentyone.engine.rules.presets import nearest_preset
from twentyone.engine.rules.settings import changed, parts_of, value_of
from twentyone.engine.rules.specials import KEYS, MOST_SPECIALS
from twentyone.engine.simulation.counting import Tally, count, play_in_order
from twentyone.engine.simulation.players import Player, Setup, blocks_of
from twentyone.engine.simulation.playing import play_out
from twentyone.engine.simulation.positions import Positions
from twentyone.engine.simulation.runs import DEFAULT_ROUNDS, ROUNDS, Run, run_of, setup_of, simulate
from twentyone.engine.simulation.scoring import Scorer
from twentyone.engine.strategies.endless import near_best, near_best_forgets
from twentyone.engine.strategies.policies import Choices
from twentyone.engine.strategies.simple import CountsCards, Strategy, copy_dealer, stand_at
from twentyone.engine.strategies.view import View
