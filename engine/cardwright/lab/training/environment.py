"""A match as a PettingZoo AEC environment."""

import operator
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from cardwright.errors import BadCall, PluginFault, Refused, suggest
from cardwright.lab.matches.seeds import nth_seed
from cardwright.lab.training.encoding import declared_actions, hashed_observation, observers
from cardwright.protocol.setup import new_seed
from cardwright.protocol.views import plain
from cardwright.rules.match import Match
from cardwright.rules.views.viewer import view_of
from cardwright.rules.wiring.ruleset import Ruleset

MAX_ACTIONS = 512
_REWARDS, _RENDER_MODES = ("win", "score"), ("ansi", "human")
_LARGEST = 1e30  # well within float32

Observation = dict[str, Any]


class CardwrightEnv(AECEnv):  # type: ignore[misc]
    """Agents are `seat_1`, `seat_2` and so on. `moves` says what each legal action means now.

    The first actions are those that the game declares. The next `max_actions` index its other legal moves, in order.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        options: Mapping[str, Any],
        reward: str,
        max_actions: int | None,
        max_moves: int,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if reward not in _REWARDS:
            raise BadCall(f"reward can't be {reward!r}. {suggest(str(reward), _REWARDS)}")
        if render_mode not in (None, *_RENDER_MODES):
            raise BadCall(f"render_mode can't be {render_mode!r}. {suggest(str(render_mode), _RENDER_MODES)}")
        self.metadata = {"name": f"{ruleset.game.id}_v0", "render_modes": [*_RENDER_MODES], "is_parallelizable": False}
        self.render_mode = render_mode
        self.moves: dict[int, str] = {}
        self._ruleset, self._reward, self._max_moves, self._observers = ruleset, reward, max_moves, observers(ruleset)
        self._options = {key: value for key, value in options.items() if value != ruleset.defaults[key]}
        self._legal: dict[str, Any] = {}
        self.match: Match | None = None
        self._seed, self._episode, self._played = new_seed(), -1, 0
        with Match.start(ruleset, options=options) as sample:
            self._declared = {plain(text): action for action, text in enumerate(declared_actions(sample))}
            self._width = len(self.observation_of(sample, 1))
            self._seats = {f"seat_{seat}": seat for seat in sample.seats}
        if max_actions is None:  # a mod may add moves that the game didn't foresee
            max_actions = 0 if self._declared and not ruleset.mods else MAX_ACTIONS
        if max_actions < (least := 0 if self._declared else 1):
            raise BadCall(f"max_actions can't be {max_actions}. Give {least} or more.")
        self._actions = len(self._declared) + max_actions
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(self._actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-_LARGEST, _LARGEST, (self._width,), np.float32),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals as `--seed` does, and fixes the episodes after it too. A game's options are given to `env`."""
        self.close()
        self._seed, self._episode = (self._seed, self._episode + 1) if seed is None else (int(seed), 0)
        self.match = Match.start(
            self._ruleset, seed=nth_seed(self._seed, self._episode), options=self._options, checked=False
        )
        self._played = 0
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.rewards = self._cumulative_rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._take_stock(self.match)

    def step(self, action: Any) -> None:
        """An action that the mask rules out raises `Refused`, and changes nothing. A plugin's fault ends the match."""
        match = self.match or self._playing()
        if not self.moves:
            self._was_dead_step(action)
            return
        if action is None or (text := self.moves.get(operator.index(action))) is None:
            raise Refused(f"The action {action} is not legal now. The action_mask allows: {sorted(self.moves)}.")
        self._played += 1
        try:
            with match.guarded():
                match.advance(self._legal[text])
            self._take_stock(match)
        except PluginFault:
            self.close()
            raise
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        match, seat = self.match or self._playing(), self._seats[agent]
        numbers, mask = self.observation_of(match, seat), np.zeros(self._actions, np.int8)
        if len(numbers) != self._width:
            raise PluginFault(
                f"The observation of {self._ruleset.game.id} has {len(numbers)} numbers now, and had {self._width} "
                "at the start. Make it yield as many every time."
            )
        if agent == self.agent_selection:
            for action in self.moves:
                mask[action] = 1
        return {"observation": numbers, "action_mask": mask}

    def render(self) -> str | None:
        """What the selected agent sees, as text."""
        view = view_of(self._playing(), self._seats[self.agent_selection])
        lines = [f"{self.agent_selection}  " + "  ".join(f"{key} {value}" for key, value in view.stats.items())]
        lines += (f"{name}: {' '.join(card.name or '?' for card in zone.cards)}" for name, zone in view.zones.items())
        lines += (f"{action}) {text}" for action, text in self.moves.items())
        if self.render_mode == "human":
            print(*lines, sep="\n", end="\n\n")
        return "\n".join(lines) if self.render_mode == "ansi" else None

    def close(self) -> None:
        if self.match:
            self.match.close()
        self.match = None

    def _playing(self) -> Match:
        if self.match is None:
            raise BadCall("The environment has no match. Call reset() first.")
        return self.match

    def observation_of(self, match: Match, seat: int) -> "np.ndarray[Any, Any]":
        if self._observers:
            with match.guarded():
                numbers = list[float]()
                for observer in self._observers:
                    numbers += observer(match, seat)
                return np.array(numbers, np.float32)
        moves = self.moves.items() if seat == match.to_move else ()
        hashed = hashed_observation(match, seat, [text for action, text in moves if action >= len(self._declared)])
        return np.nan_to_num(np.array(hashed, np.float64)).clip(-_LARGEST, _LARGEST).astype(np.float32)

    def _take_stock(self, match: Match) -> None:
        """Rewards come only at the end, so until then there is nothing to add up or clear."""
        self._legal = match.legal() if self._played < self._max_moves else {}
        self.moves = self._numbered(self._legal)
        if seat := match.to_move:
            self.agent_selection = self.possible_agents[seat - 1]
        if not self.moves:
            self.terminations = dict.fromkeys(self.agents, seat is None)
            self.truncations = dict.fromkeys(self.agents, seat is not None)
            self.rewards = {agent: self._earned(match, seat) for agent, seat in self._seats.items()}
            self._cumulative_rewards = self.rewards.copy()

    def _numbered(self, legal: Iterable[str]) -> dict[int, str]:
        declared, moves, others = self._declared, {}, []
        for text in legal:
            if declared and (action := declared.get(text if text in declared else plain(text))) is not None:
                moves[action] = text
            else:
                others.append(text)
        if not others:
            return moves
        spare = range(len(declared), self._actions)
        if len(others) > len(spare):
            warnings.warn(
                f"{self._ruleset.game.id} offers more than {len(spare)} moves that it doesn't declare, "
                "and the rest can't be chosen. Give env() a higher max_actions.",
                stacklevel=4,
            )
        return moves | dict(zip(spare, others, strict=False))

    def _earned(self, match: Match, seat: int) -> float:
        if (result := match.result) is None:
            return 0.0
        if self._reward == "score":
            return float(result.scores[seat - 1])
        return 1.0 if seat in result.winners else -1.0 if result.winners or len(match.seats) == 1 else 0.0
