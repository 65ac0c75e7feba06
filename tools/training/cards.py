"""Trinity's card play: temporal-difference learning of the chance to win, with nobody betting."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from engine import trinity
from engine.game import Bot
from engine.trinity.bots.candidates import candidates
from engine.trinity.bots.equity import chances, choose
from engine.trinity.bots.position import Position, Row
from engine.trinity.bots.styles import STYLES

Array = NDArray[Any]
SCHEDULES = {"trinity-cards": (16, 6000), "trinity-lowest": (8, 2500), "trinity-shared": (8, 2500)}
"""For each network, its generations and the deals of each."""
_HIDDEN_UNITS = 32
_GENERATIONS_KEPT = 5
_BATCH, _EPOCHS = 512, 4
_TRACE, _EXPLORING = 0.6, 0.1
_OWN_ACTIONS = (
    trinity.Action("peek", looks="their bet"),
    trinity.Action("spy", looks="their hand"),
    trinity.Action("snatch", moves=[("their discards", "my hand")]),
    trinity.Action("draw", moves=[("deck", "my hand")]),
    trinity.Action("stack", moves=[("deck", "my bet")]),
    trinity.Action("loot", moves=[("their bet", "my bet")]),
    trinity.Action("jog", moves=[("their hand", "their discards")]),
    trinity.Action("redraw", moves=[("my hand", "my discards"), ("deck", "my hand")], many=True),
)
_TABLE_ACTIONS = (
    trinity.Action("flip", moves=[("deck", "table")]),
    trinity.Action("take", moves=[("table", "my bet")]),
    trinity.Action("trade", moves=[("table", "my hand"), ("my hand", "table")]),
)


class Network:
    """One hidden layer, trained by Adam. Each layer's last weight is its bias."""

    def __init__(self, hidden: Array, output: Array) -> None:
        self.layers = [np.array(hidden, np.float32), np.array(output, np.float32)]
        self._moments = [np.zeros((2, *layer.shape), np.float32) for layer in self.layers]

    def __call__(self, rows: Sequence[Row]) -> list[float]:
        return list(self._forward(np.array(rows, np.float32))[1].tolist())

    def _forward(self, rows: Array) -> tuple[Array, Array]:
        hidden, output = self.layers
        units = np.maximum(rows @ hidden[:, :-1].T + hidden[:, -1], 0)
        return units, expit(units @ output[:-1] + output[-1])

    def step(self, rows: Array, targets: Array, rate: float) -> None:
        units, guesses = self._forward(rows)
        error = (guesses - targets) / len(rows)
        back = np.outer(error, self.layers[1][:-1]) * (units > 0)
        slopes = [np.c_[back.T @ rows, back.sum(axis=0)], np.r_[error @ units, error.sum()]]
        for layer, slope, (mean, square) in zip(self.layers, slopes, self._moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-7) + 0.02 * layer)


def learn(name: str, generations: int, deals: int) -> dict[str, Any]:
    """The first generation watches the styles. Later ones play themselves, and the styles."""
    rng, generator = Random(1), np.random.default_rng(1)
    width = len(Position(trinity.start(2, _rules_for(name, Random(0)), seed=0).view(0)).rows()[0])
    network = Network(
        generator.normal(0, 0.2, (_HIDDEN_UNITS, width + 1)),
        generator.normal(0, 0.1, _HIDDEN_UNITS + 1),
    )
    recent: deque[Array] = deque(maxlen=_GENERATIONS_KEPT)
    for generation in range(generations):
        versions = (_rules_for(name, rng) for _ in range(deals))
        examples = (
            row for rules in versions for row in _deal(rules, network, generation == 0, rng)
        )
        recent.append(np.fromiter(examples, np.dtype((np.float32, width + 1))))
        data = np.concatenate(recent)
        steps = _EPOCHS * max(len(data), 30 * deals) // _BATCH
        for step in range(steps):
            batch = data[generator.integers(len(data), size=_BATCH)]
            network.step(batch[:, :-1], batch[:, -1], 0.005 * (1 - step / steps))
        if generation == 0:
            recent.clear()
    hidden, output = (layer.astype(float).round(3).tolist() for layer in network.layers)
    return {"hidden": hidden, "output": output}


def _rules_for(name: str, rng: Random) -> trinity.Rules:
    """A version of the kind that ``equity.network_for`` gives to this network."""
    rules = _some_rules(rng)
    if name == "trinity-cards":
        return rules
    if name == "trinity-lowest":
        rules = replace(rules, wins="lowest")
        if rng.random() < 0.7:
            return rules
    if rng.random() < 0.3:
        rules = replace(rules, actions=(*rules.actions, rng.choice(_TABLE_ACTIONS)))
    return replace(rules, shared=rng.choice((1, 1, 2, 2, 3, 4, 5)))


def _some_rules(rng: Random) -> trinity.Rules:
    """Half are standard. The rest teach it what other options and actions do."""
    if rng.random() < 0.5:
        return trinity.Rules()
    options = trinity.Rules.options()
    varied = ("rounds", "hand_size", "jokers", "scoring", "recover_other", "allow_lock", "face_up")
    chosen: dict[str, Any] = {
        name: rng.choice(options[name].usual_values) for name in rng.sample(varied, 3)
    }
    kept = [action for action in trinity.ACTIONS if rng.random() < 0.9]
    return trinity.Rules(actions=(*kept, *rng.sample(_OWN_ACTIONS, rng.randrange(2))), **chosen)


class _Step(NamedTuple):
    row: Row
    usual_worth: float
    """What the network thought of the bot's usual move here."""
    trace: float
    """How much of what followed is put down to this step. After an unusual move, none is."""


def _deal(rules: trinity.Rules, network: Network, watching: bool, rng: Random) -> Iterator[Row]:
    """Each position that a learning seat met, with its λ-return as the last number."""
    state = trinity.start(2, rules, seed=rng.getrandbits(64))
    teachers: list[Bot] = [*STYLES.values(), trinity.BOTS["gentle"]]
    styled = (0, 1) if watching else rng.choice([(), (), (), (0,), (1,)])
    styles = {seat: rng.choice(teachers) for seat in styled}
    trajectories: list[list[_Step]] = [[], []]
    while (seat := state.to_move) is not None:
        view, move = state.view(seat), trinity.Move("check")
        betting = view.phase == "betting"
        if seat in styles and not betting:
            move = styles[seat](view, rng)
        is_learning = watching or seat not in styles
        if is_learning and (betting or watching):
            row = Position(view).rows(None if betting else move)[0]
            trajectories[seat].append(_Step(row, usual_worth=0, trace=1))
        elif is_learning:
            move, step = _learning_move(view, network, rng)
            trajectories[seat].append(step)
        state = state.apply(move)
    for seat, trajectory in enumerate(trajectories):
        yield from _with_returns(trajectory, state.share_won(seat))


def _learning_move(view: trinity.View, network: Network, rng: Random) -> tuple[trinity.Move, _Step]:
    """The bot's usual move or, now and then, any other."""
    position, moves = Position(view), candidates(view)
    worth = chances(position, moves, network)
    usual = choose(position, moves, worth, rng)
    explores = rng.random() < _EXPLORING * (2 if view.phase == "opening" else 1)
    move = rng.choice(moves) if explores else usual
    trace = _TRACE if move == usual else 0
    return move, _Step(position.rows(move)[0], worth[moves.index(usual)], trace)


def _with_returns(trajectory: list[_Step], share_won: float) -> Iterator[Row]:
    """From the last step back, each target blends the later one with the network's own estimate."""
    target = share_won
    for step in reversed(trajectory):
        yield [*step.row, target]
        target = step.trace * target + (1 - step.trace) * step.usual_worth
