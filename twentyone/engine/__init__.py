"""The small engine: the rules, one round, many rounds, and exact odds. Start at `monte_carlo.py`.

This is its front door. The rest of the kit imports these names, and nothing from further in.
"""

from twentyone.engine.advice import Prospects, advise, cost_of, totals_with_a_choice, weigh_decisions
from twentyone.engine.deck import (
    BLOCK,
    SEED_BITS,
    Decks,
    Seed,
    ShuffleLike,
    as_shuffle,
    check_repeatable,
    deal,
    is_repeatable,
    seed_from,
    swap_shuffle,
)
from twentyone.engine.endless import near_best, near_best_falls_back
from twentyone.engine.exact.best_play import WORTH_HITTING
from twentyone.engine.exact.hand_lists import TooLarge
from twentyone.engine.game import Game, Result, dealt_in
from twentyone.engine.measures import FACTS, OF_A_HAND, OF_THE_VERDICT, OUTCOMES, side_in
from twentyone.engine.monte_carlo import (
    DEFAULT_ROUNDS,
    ROUNDS,
    Rounds,
    Run,
    Setup,
    play,
    play_in_order,
    run_of,
    scorer,
    setup_of,
    simulate,
)
from twentyone.engine.nash import Equilibrium, EquilibriumStrategy, equilibrium
from twentyone.engine.odds import Odds, exact_chances, solve
from twentyone.engine.policies import ByHand, stopping_rule
from twentyone.engine.rules import hands, judging, turns
from twentyone.engine.rules.cards import (
    JOKER,
    PLAIN_RANKS,
    RANK_NUMBER,
    RANKS,
    SUITS,
    Cards,
    new_pack,
    rank_of,
    ranks_in_pack,
    read_cards,
    take_from_deck,
)
from twentyone.engine.rules.fields import CHECKS, Fields, differences
from twentyone.engine.rules.hands import has_halves
from twentyone.engine.rules.judging import MEASURES, Outcome, Score, payoff_range
from twentyone.engine.rules.model import (
    PRESETS,
    Conflict,
    Rules,
    RulesLike,
    as_rules,
    check_dealer_can_choose,
    load_rules,
    preset,
)
from twentyone.engine.rules.notation import as_arguments, as_toml, from_toml, label_of, spec_of
from twentyone.engine.rules.presets import nearest_preset
from twentyone.engine.rules.settings import changed, parts_of, value_of
from twentyone.engine.rules.turns import DEALER, PLAYER, Side
from twentyone.engine.rules.values import KEYS, MOST_SPECIALS
from twentyone.engine.rules.words import (
    change_in_words,
    changed_settings,
    changes_in_words,
    game_in_words,
    setting_in_words,
    value_in_words,
)
from twentyone.engine.samples import each_block, fact_of_hands, facts_of, owners_of, sample, shared_out
from twentyone.engine.strategies import (
    StrategyLike,
    as_dealer,
    as_strategy,
    best,
    best_response,
    copy_dealer,
    is_response_to,
    memoryless,
    prepared,
    stand_at,
    strategy_name,
)
from twentyone.engine.strategies.memory import Disturbed, HasMemory
from twentyone.engine.strategies.tabulated import CountsCards
from twentyone.engine.tables import Counts, tables_of
from twentyone.engine.views import Strategy, View
