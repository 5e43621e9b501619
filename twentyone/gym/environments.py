"""Gymnasium's two interfaces: one environment, and many at once."""

from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import Env, spaces
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from twentyone.engine import RulesLike, as_rules, seed_from, spec_of
from twentyone.gym.observing import as_action, observer_of
from twentyone.gym.rounds import Seats
from twentyone.helpers.arrays import Bools, Floats, Ints
from twentyone.helpers.checks import brief, one_of, or_none, whole
from twentyone.texts import gym as say
from twentyone.texts import speaking

Info = dict[str, Any]
_METADATA: Info = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}


class _Environment:
    """What the two have in common."""

    def __init__(self, rules: RulesLike, count: int, render_mode: str | None) -> None:
        self.rules = as_rules(rules)
        self.render_mode = or_none(one_of(*_METADATA["render_modes"]))("render_mode", render_mode)
        self.observation_names = tuple(observer_of(self.rules).sizes)
        self._space = spaces.MultiDiscrete(list(observer_of(self.rules).sizes.values()))
        self._count = count
        self._dealing: tuple[np.random.Generator, Seats] | None = None
        self._spec: EnvSpec | None = None

    @property
    def spec(self) -> EnvSpec | None:
        """How Gymnasium made this environment. The rules stand in it as text, so that it can be written as JSON."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        self._spec = spec and replace(spec, kwargs=spec.kwargs | {"rules": spec_of(self.rules)})

    def _deal(self, generator: np.random.Generator, seed: int | None, who: Bools) -> Bools:
        """Deal new rounds, and say who got one. A new generator starts everyone on its seed, which is -1 if unknown."""
        if self._dealing is None or self._dealing[0] is not generator:
            self._dealing = generator, Seats(self.rules, seed_from(generator if seed == -1 else seed), self._count)
            who = np.ones(self._count, bool)
        self._seats.deal(who)
        return who

    @property
    def _seats(self) -> Seats:
        if self._dealing is None:
            raise ResetNeeded(say.RESET_NEEDED())
        return self._dealing[1]

    def _frame(self, seat: int) -> Any:
        """One player's round as text, or as a picture of that text."""
        game = self._seats.game(seat)
        if self.render_mode == "ansi":
            return str(game)
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        canvas: Any = FigureCanvasAgg(Figure((8, 1.6), dpi=100))
        with speaking("en"):  # matplotlib's own font has no Chinese
            canvas.figure.text(0.02, 0.9, str(game), family="monospace", va="top", wrap=True, parse_math=False)
        canvas.draw()
        return np.array(canvas.buffer_rgba())[..., :3]


class TwentyOneEnv(_Environment, Env[Ints, Any]):
    """An episode is one round, and its return is the round's score. Action 1 hits, and 0 stands."""

    metadata = _METADATA

    def __init__(self, rules: RulesLike = "face_one", render_mode: str | None = None) -> None:
        super().__init__(rules, 1, render_mode)
        self.observation_space, self.action_space = self._space, spaces.Discrete(2)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Ints, Info]:
        super().reset(seed=seed)
        self._deal(self.np_random, self.np_random_seed, np.ones(1, bool))
        observations, masks = self._seats.look()
        return observations[0], {"action_mask": masks[0]}

    def step(self, action: Any) -> tuple[Ints, float, bool, bool, Info]:
        seats = self._seats
        if seats.over[0]:
            raise ResetNeeded(say.RESET_NEEDED())
        scores = seats.move(np.array([as_action(action)]))
        observations, masks = seats.look()
        return observations[0], float(scores[0]), bool(seats.over[0]), False, {"action_mask": masks[0]}

    def render(self) -> Any:
        return self._frame(0) if self.render_mode else None


class TwentyOneVectorEnv(_Environment, VectorEnv[Ints, Any, Any]):
    """Many environments in NumPy. One whose episode has ended ignores its next action, and is dealt a new round."""

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesLike = "face_one",
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = whole(1, 10**7)("num_envs", num_envs)
        super().__init__(rules, self.num_envs, render_mode)
        self._most_steps = or_none(whole(1, 10**18))("max_episode_steps", max_episode_steps) or 10**18
        self._steps = np.zeros(self.num_envs, np.int16)
        self.single_observation_space, self.single_action_space = self._space, spaces.Discrete(2)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Ints, Info]:
        super().reset(seed=seed)
        who = np.broadcast_to((options or {}).get("reset_mask", True), self.num_envs).astype(bool)
        dealt = self._deal(self.np_random, self.np_random_seed, who)
        self._steps[dealt] = 0
        return self._look()

    def step(self, actions: Any) -> tuple[Ints, Floats, Bools, Bools, Info]:
        seats, given = self._seats, np.asarray(actions)
        if given.shape != (self.num_envs,) or not ((given == 0) | (given == 1)).all():
            raise ValueError(say.NOT_ACTIONS(given=brief(actions), count=self.num_envs))
        ended = seats.over = seats.over | (self._steps >= self._most_steps)
        scores = seats.move(given == 1)
        seats.deal(ended)
        self._steps = (self._steps + 1) * ~ended
        observations, info = self._look()
        return observations, scores, seats.over.copy(), self._steps >= self._most_steps, info

    def _look(self) -> tuple[Ints, Info]:
        observations, masks = self._seats.look()
        return observations, {"action_mask": masks, "_action_mask": np.ones(self.num_envs, bool)}

    def render(self) -> Any:
        return tuple(map(self._frame, range(self.num_envs))) if self.render_mode else None
