"""The learner on OpenSpiel's small games, whose exploitability can be worked out exactly."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
import pyspiel
from open_spiel.python import policy
from open_spiel.python.algorithms import cfr, exploitability

from playtests.simulation.batches import play
from playtests.simulation.exploiting.learner import Choice
from playtests.simulation.exploiting.practice import practise
from playtests.simulation.running import Runner


class Deal(NamedTuple):
    """An OpenSpiel state that behaves as ours do. A move is an action in a tuple."""

    state: pyspiel.State
    cards: Random

    @property
    def to_move(self):
        return None if self.state.is_terminal() else self.state.current_player()

    def view(self, seat):
        return self.state.information_state_string(seat), self.state.legal_actions()

    def apply(self, move):
        return dealt(self.state.child(*move), self.cards)


def dealt(state, cards):
    while state.is_chance_node():
        state = state.child(cards.choices(*zip(*state.chance_outcomes(), strict=True))[0])
    return Deal(state, cards)


class Observer:
    def choice(self, view, rng):
        return Choice((view[0],), {str(action): (action,) for action in view[1]})

    def result(self, first, before, after, seat):
        return after.state.returns()[seat] if after.to_move is None else None


def policy_after(game, iterations):
    """Play at random, or after so much regret minimisation."""
    solver = cfr.CFRSolver(game)
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    return solver.average_policy() if iterations else policy.TabularPolicy(game)


def compare(name, iterations, practice, deals):
    """The exact exploitability, what the learner won, and the margin of its 95% interval."""
    game = pyspiel.load_game(name)
    table = policy_after(game, iterations)

    def bot(view, rng):
        return (rng.choices(view[1], table.policy_for_key(view[0])[view[1]])[0],)

    def start(purpose, deal):
        return dealt(game.new_initial_state(), Random(f"{purpose} {deal}"))

    with ThreadPoolExecutor(1) as executor:
        runner = Runner(executor)
        learner, _ = practise(
            runner, Observer(), partial(start, "practice"), ("", bot), practice, 1
        )
    won = []
    for deal in range(deals):
        shuffle, seat = divmod(deal, 2)
        seated = [("", learner), ("", bot)][:: -1 if seat else 1]
        *_, (_, _, last) = play(start("test", shuffle), seated, str(shuffle))
        won.append(last.state.returns()[seat])
    pairs = np.reshape(won, (-1, 2)).mean(axis=1)
    margin = 1.96 * pairs.std(ddof=1) / len(pairs) ** 0.5
    return exploitability.exploitability(game, table), pairs.mean(), margin
