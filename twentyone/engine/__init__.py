"""The small engine: the rules, one round, many rounds, and exact odds. It computes with NumPy alone.

This is its front door. The rest of the kit imports these names, and nothing from further in.
"""

from twentyone.engine.advice import Prospects, advise, cost_of
from twentyone.engine.balance import Equilibrium, equilibrium
from twentyone.engine.dealing.decks import Decks
from twentyone.engine.dealing.randomness import BLOCK, SEED_BITS, Seed, seed_from
from twentyone.engine.dealing.shuffles import ShuffleLike, as_shuffle, swap_shuffle
from twentyone.engine.decisions import totals_with_a_choice, weigh_decisions
from twentyone.engine.exact.listing import TooLarge
from twentyone.engine.exact.solution import WORTH_HITTING, Solution, solution_of
from twentyone.engine.game import Game, Result, dealt_in
from twentyone.engine.model import PRESETS, Rules, RulesLike, as_rules, load_rules, preset
from twentyone.engine.odds import Odds, exact_chances, solve
from twentyone.engine.playing.asking import Strategy
from twentyone.engine.playing.policies import ByHand, stopping_rule
from twentyone.engine.playing.positions import Positions
from twentyone.engine.playing.tables import tables_of
from twentyone.engine.playing.view import View
from twentyone.engine.rules import hands, judging, turns
from twentyone.engine.rules.cards import JOKER, PLAIN_RANKS, RANK_NUMBER, RANKS, SUITS, Cards, rank_of, read_cards
from twentyone.engine.rules.conflicts import Conflict, check_dealer_can_choose
from twentyone.engine.rules.facts import FACTS, OF_A_HAND, OF_THE_VERDICT
from twentyone.engine.rules.fields import CHECKS, Fields, differences
from twentyone.engine.rules.hands import has_halves
from twentyone.engine.rules.judging import MEASURES, Outcome, payoff_range
from twentyone.engine.rules.pack import new_pack, ranks_in_pack, take_from_deck
from twentyone.engine.rules.presets import nearest_preset
from twentyone.engine.rules.specials import KEYS, MOST_SPECIALS
from twentyone.engine.rules.turns import DEALER, PLAYER, Side
from twentyone.engine.simulation.blocks import Block, Setup, each_block
from twentyone.engine.simulation.counting import Tally, count
from twentyone.engine.simulation.runs import DEFAULT_ROUNDS, ROUNDS, Run, run_of, setup_of, simulate
from twentyone.engine.strategies.given import StrategyLike, as_dealer, as_strategy, strategy_name
from twentyone.engine.strategies.kit import Balanced, copy_dealer, stand_at
from twentyone.engine.strategies.memory import HasMemory, snapshot_of
from twentyone.engine.strategies.near_best import near_best, near_best_forgets
from twentyone.engine.strategies.preparing import best, best_reply, is_kits
from twentyone.engine.strategies.tabulated import CountsCards
from twentyone.engine.written.naming import (
    change_in_words,
    changed_settings,
    changes_in_words,
    game_in_words,
    setting_in_words,
    value_in_words,
)
from twentyone.engine.written.notation import as_arguments, as_toml, from_toml, label_of, spec_of
from twentyone.engine.written.settings import changed, parts_of, value_of
