"""The engine beside its peers: python -m tests.benchmarks.engine (needs the benchmarks extra)

Ours and theirs take turns, so both meet the same machine. Each figure is the median of the rounds'
ratios. Cards are made beforehand for both, and the first round, which fills caches, counts too.
"""

import subprocess
import sys
import time
from random import Random
from statistics import median

import numpy as np
import open_spiel.python.games  # noqa: F401 - registers the Python games
import pkrbot
import pyspiel
import treys

from engine import evaluate, evaluate_many, trinity
from engine.cards import full_deck

ROUNDS = 9
DECK = full_deck()


def rate(work):
    """In processor time, so that other programs on the machine count for little."""
    began = time.process_time()
    count = work()
    return count / (time.process_time() - began)


def compare(name, ours, theirs):
    rates = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    ratios = [a / b for a, b in rates]
    print(
        f"{name}: {median(ratios):.1f}× (first round {ratios[0]:.1f}×); "
        f"{median(a for a, _ in rates):,.0f} a second against {median(b for _, b in rates):,.0f}"
    )


def hands_of(size, count, make=None):
    rng = Random(size)
    cards = [make(str(card).replace("10", "T")) for card in DECK] if make else DECK
    return [rng.sample(cards, size) for _ in range(count)]


def beside_treys(size, count):
    ours, theirs = hands_of(size, count), hands_of(size, count, treys.Card.new)
    peer, board = treys.Evaluator().evaluate, []
    compare(
        f"evaluate, {size} cards, beside treys",
        lambda: len([evaluate(hand) for hand in ours]),
        lambda: len([peer(hand, board) for hand in theirs]),
    )


def beside_pkrbot(count):
    ours, theirs = np.array(hands_of(5, count)), hands_of(5, count, pkrbot.Card)
    compare(
        "evaluate_many beside pkrbot",
        lambda: len(evaluate_many(ours)),
        lambda: len([pkrbot.evaluate(hand) for hand in theirs]),
    )


def random_trinity():
    rng, decisions = Random(1), 0
    for seed in range(2000):
        state = trinity.start(4, seed=seed)
        while state.to_move is not None:
            state, decisions = state.apply(rng.choice(state.legal_moves())), decisions + 1
    return decisions


def random_open_spiel():
    rng, decisions, game = Random(1), 0, pyspiel.load_game("python_liars_poker")
    for _ in range(2000):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choice(state.chance_outcomes())[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += 1
    return decisions


def import_time():
    code = "import time; t = time.perf_counter(); import engine; print(time.perf_counter() - t)"
    runs = [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(ROUNDS)]
    print(f"import engine: {1000 * median(runs):.0f} ms")


if __name__ == "__main__":
    beside_treys(5, 200_000)
    beside_treys(7, 50_000)
    beside_pkrbot(1_000_000)
    compare("random Trinity play beside python_liars_poker", random_trinity, random_open_spiel)
    import_time()
