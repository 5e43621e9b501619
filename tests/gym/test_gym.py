"""The Gymnasium environment, held against Gymnasium's checker, `Game`, `record` and `solve`."""

import copy
import pickle
from functools import partial

import generators
import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers import vector
from hypothesis import assume, given, settings

import twentyone as t21
from twentyone.engine import PLAYER, TooLarge, tables_of
from twentyone.engine.endless import Plan
from twentyone.gym import as_strategy
from twentyone.gym.observing import observer_of

ID = "twentyone.gym:TwentyOne-v0"


def mixed(observations):
    """A policy that depends on every entry, for one observation or many."""
    return (observations @ np.arange(1, observations.shape[-1] + 1)) % 3 > 0


def returns(envs, policy, rounds, seed):
    """The returns of a seed's first rounds, in the order in which they were dealt."""
    observations, _ = envs.reset(seed=seed)
    numbers, scores = np.arange(envs.num_envs), np.full(rounds, np.nan)
    over = np.zeros(envs.num_envs, bool)
    while np.isnan(scores).any():
        numbers[over] = numbers.max() + 1 + np.arange(over.sum())
        observations, rewards, over, cut_short, _ = envs.step(policy(observations))
        assert observations in envs.observation_space and not cut_short.any() and not rewards[~over].any()
        scores[numbers[over & (numbers < rounds)]] = rewards[over & (numbers < rounds)]
    return scores


@pytest.mark.long
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", t21.PRESETS)
def test_it_passes_gymnasiums_checker(name):
    check_env(gymnasium.make(ID, rules=name).unwrapped)


@settings(max_examples=15)
@given(generators.rules())
def test_each_step_is_a_move_of_the_game_and_shows_only_its_view(rules):
    env, actions = gymnasium.make(ID, rules=rules, render_mode="ansi"), np.random.default_rng(1)
    for number in range(1, 9):
        observation, info = env.reset(seed=5 if number == 1 else None)
        game, over = t21.Game(rules, rng=5, round=number), False
        while not over:
            assert observation.tolist() == observer_of(rules).of_view(game.view).tolist()
            assert info["action_mask"].tolist() == [game.view.can_stand or game.over, game.view.can_hit]
            action = actions.integers(2)
            observation, reward, over, _, info = env.step(action)
            if not game.over:
                game.hit() if action or not game.view.can_stand else game.stand()
            assert (over, reward) == (game.over, game.result.payoff if over else 0)
        assert observation in env.observation_space and env.render() == str(game)
        assert observation.tolist() == observer_of(rules).of_view(game.view).tolist()


@settings(max_examples=6)
@given(generators.rules(targets=(5, 9), most_shown=1, most_cards=4))
def test_the_mean_return_is_the_edge(rules):
    try:
        odds = t21.solve(rules, as_strategy(mixed))
    except TooLarge:
        assume(False)
    scores = returns(gymnasium.make_vec(ID, num_envs=4096, rules=rules), mixed, 20_000, seed=1)
    assert scores.mean() == pytest.approx(odds.edge, abs=4 * odds.sd / 20_000**0.5 + 1e-9)


@pytest.mark.parametrize("name", ["face_one", "classic"])
def test_the_rounds_are_the_simulators_across_blocks(name):
    scores = returns(gymnasium.make_vec(ID, num_envs=9000, rules=name), mixed, 140_000, seed=3)
    assert scores.mean() == pytest.approx(t21.simulate(name, as_strategy(mixed), rounds=140_000, rng=3).edge, abs=1e-12)


def test_sutton_and_bartos_game_has_their_observations():
    env = gymnasium.make(ID, rules="sutton_barto").unwrapped
    assert env.observation_names == ("total", "soft", "dealer_total")
    assert env.observation_space.nvec.tolist() == [32, 2, 12]
    assert observer_of(env.rules).of_view(t21.Game(env.rules, deck="A K 6 9").view).tolist() == [17, 1, 10]
    halves = t21.Game("ten_and_a_half", deck="K 9")
    assert observer_of(halves.rules).of_view(halves.view).tolist() == [1, 0, 1, 1]


@pytest.mark.parametrize("rules", [*t21.PRESETS, t21.preset("classic", jokers=2), t21.preset("joker", ace=(1, 11))])
def test_observations_fit_a_table_and_are_enough_for_near_best_play(rules):
    rules = gymnasium.make(ID, rules=rules).unwrapped.rules
    observer, plan, table = observer_of(rules), Plan(tables_of(rules)), tables_of(rules).hands[PLAYER]
    assert np.prod(list(observer.sizes.values())) < 1_000_000
    t21.simulate(rules, t21.stand_at(100), rounds=5000, rng=1)  # meets the hands
    moves = np.full(list(observer.sizes.values()), -1, np.int8)
    for state, hand in enumerate(map(table.hand, range(len(table.states)))):
        if table.can_hit[state] and not table.must_hit[state]:
            ours, wanted = observer.of_hand(hand), plan.hits(hand)[plan.outlook]
            place = (*(np.full(len(wanted), entry) for entry in ours), *observer.of_obs.T)
            assert ((moves[place] < 0) | (moves[place] == wanted)).all()
            moves[place] = wanted
    assert (moves == 0).any() and (moves == 1).any()


def test_gymnasiums_vector_wrappers_and_its_own_loop_work():
    for mode in ("vector_entry_point", "sync"):
        envs = vector.RecordEpisodeStatistics(gymnasium.make_vec(ID, 8, mode, rules="pontoon"))
        envs.reset(seed=1)
        first, second = (envs.step(np.zeros(8, int)) for _ in range(2))
        _, rewards, over, _, infos = first
        assert over.any() and not over.all()  # some must hit
        assert infos["episode"]["r"].tolist() == rewards.tolist()
        assert not second[1][over].any() and not second[2][over].any()
        _, infos = vector.DictInfoToList(envs.env).reset()
        assert [info["action_mask"].shape for info in infos] == [(2,)] * 8


def test_a_policy_on_soft_totals_is_played_as_any_function_would_be():
    rules, strategy = t21.Rules(target=7, dealer_stops_at=5, jokers=2, charlie=3, face=5), as_strategy(mixed)
    for study in (t21.solve, partial(t21.simulate, rounds=600_000, rng=1)):
        ours, plain = study(rules, strategy), study(rules, lambda view: strategy(view))
        assert (ours.edge, ours.strategy) == (pytest.approx(plain.edge, abs=1e-12), "mixed")
    with pytest.raises(ValueError, match="randomness"):
        t21.solve(rules, as_strategy(lambda observation: np.random.default_rng().integers(2)))


def test_seeds_generators_masks_and_copies():
    envs = gymnasium.make_vec(ID, num_envs=50, rules="joker", render_mode="ansi")
    first, second = envs.reset(seed=1)[0], envs.reset()[0]
    assert (first != second).any() and (envs.reset(seed=1)[0] == first).all()
    assert envs.render()[7] == str(t21.Game("joker", rng=1, round=8))
    after = envs.reset(options={"reset_mask": np.arange(50) < 25})[0]
    assert (after[25:] == first[25:]).all() and (after[:25] == second[:25]).all()
    twins = [copy.deepcopy(envs), pickle.loads(pickle.dumps(envs)), envs]
    assert len({twin.step(np.ones(50, int))[0].tobytes() + twin.reset()[0].tobytes() for twin in twins}) == 1
    for twin in twins:
        twin.np_random = np.random.default_rng(9)
    assert len({twin.reset()[0].tobytes() for twin in twins} | {first.tobytes()}) == 2


@pytest.mark.filterwarnings("error")
def test_a_round_can_be_a_picture_as_stable_baselines_asks_for():
    env = gymnasium.make(ID, render_mode="rgb_array")
    env.reset(seed=1)
    dealt = env.render()
    env.step(0)
    assert dealt.dtype == np.uint8 and dealt.shape == env.render().shape == (160, 800, 3)
    assert (dealt != env.render()).any()
    envs = gymnasium.make_vec(ID, num_envs=2, render_mode="rgb_array")
    envs.reset(seed=1)
    assert [(frame == dealt).all() for frame in envs.render()] == [True, False]


@pytest.mark.parametrize("most", [1, 2, 50])
def test_episodes_are_cut_short_as_by_gymnasiums_own_time_limit(most):
    def steps(mode):
        envs = gymnasium.make_vec(ID, 1, mode, max_episode_steps=most)
        for seed in (1, 2):
            envs.reset(seed=seed)
            for number in range(41):
                yield [part.tolist() for part in envs.step(np.array([number % 5 > 0], int))[:4]]

    ours = list(steps("vector_entry_point"))
    assert ours == list(steps("sync")) and any(cut_short for *_, [cut_short] in ours) == (most < 50)


@pytest.mark.parametrize("make", [gymnasium.make, partial(gymnasium.make_vec, num_envs=3)], ids=["one", "many"])
def test_a_run_can_be_repeated_from_its_spec_as_json_and_the_seed_that_it_was_given(make):
    rules = t21.preset("joker", jokers=4, specials=[{"name": "五小", "cards": 5, "pays": 3}])
    first = make(ID, rules=rules)
    rounds = [first.reset()[0].tolist() for _ in range(20)]
    again = make(EnvSpec.from_json(first.spec.to_json()))
    seeds = [first.unwrapped.np_random_seed] + [None] * 19
    assert again.unwrapped.rules == rules and [again.reset(seed=seed)[0].tolist() for seed in seeds] == rounds


def test_slips_are_named():
    env, envs = gymnasium.make(ID, rules="classic").unwrapped, gymnasium.make_vec(ID, num_envs=3)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0, 0])
    env.reset(seed=1), envs.reset(seed=1)
    for action in (2, "hit", None, [0, 1]):
        with pytest.raises(ValueError, match="1 to hit"):
            env.step(action)
        with pytest.raises(ValueError, match="3 actions"):
            envs.step(action)
    env.step(False)
    with pytest.raises(ResetNeeded, match="reset"):
        env.step(0)
    with pytest.raises(TypeError, match="not a policy"):
        as_strategy(np.zeros((32, 2, 12)))
    with pytest.raises(ValueError, match="not an action"):
        t21.solve("classic", as_strategy(lambda observation: observation))
