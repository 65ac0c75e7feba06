"""How strong, how exploitable and how quick the bots are.

python -m tests.benchmarks.bots [speed] [levels] [shapes] [exact] [exploit]
"""

import sys
import time
from random import Random

import numpy as np

from engine import liars, trinity
from engine.trinity.bots.styles import STYLES
from playtests import lab
from playtests.simulation.judges import JUDGES

LIARS = liars.Rules()


def show(label, table):
    cells = [
        f"{r.Index} {r.estimate:.3f} ({r.low:.3f} to {r.high:.3f})" for r in table.itertuples()
    ]
    print(f"{label}: {', '.join(cells)}", *table.attrs.get("habits", ()), flush=True)


def speed():
    """In processor time. The very first move also builds tables, and is among these."""
    for game, sizes, games in ((liars, (2, 4, 8), 12), (trinity, (2, 4, 10), 60)):
        times = []
        for seed in range(games):
            state, rng = game.start(sizes[seed % len(sizes)], seed=seed), Random(seed)
            while (seat := state.to_move) is not None:
                view, began = state.view(seat), time.process_time()
                move = game.BOTS["strong"](view, rng)
                times.append(1000 * (time.process_time() - began))
                state = state.apply(move)
        print(f"{game.__name__}: {len(times)} moves, mean {np.mean(times):.1f} ms, ", end="")
        print(f"slowest {max(times):.0f} ms", flush=True)


def levels():
    for pair in (("strong", "gentle"), ("strong", "odds")):
        show(" v ".join(pair), lab.duel(*pair, 60, rules=LIARS))
    for name in ("gentle", *STYLES):
        show(f"strong v {name}", lab.duel("strong", name, 600))


SHAPES = {
    "no chips": trinity.Rules(phases=("cards",)),
    "either": trinity.Rules(phases=("either",)),
    "betting first": trinity.Rules(phases=("betting", "cards")),
    "one remove": trinity.Rules(actions=(*trinity.ACTIONS[:3], trinity.Action("remove", uses=1))),
    "two shared": trinity.Rules(shared=2),
    "lowest": trinity.Rules(wins="lowest"),
    "lowest, two shared, either": trinity.Rules(wins="lowest", shared=2, phases=("either",)),
}


def shapes():
    """Both of the lab's judges against the gentle bot, and the learnt one against a style."""
    for name, rules in SHAPES.items():
        show(f"{name}: strong v gentle", lab.duel("strong", "gentle", 300, rules=rules))
        show(f"{name}: strong v raid", lab.duel("strong", "raid", 300, rules=rules))
        show(f"{name}: searcher v gentle", lab.duel(JUDGES["searcher"], "gentle", 100, rules=rules))


def exact():
    from tests.playtests.small_games import compare

    for game, iterations, practice in (("kuhn_poker", 3, 4000), ("leduc_poker", 10, 30_000)):
        for after in (0, iterations):
            figures = compare(game, after, practice, 10_000)
            print(f"{game}, {after} iterations: exact %.3f, learner %.3f ± %.3f" % figures)


def exploit():
    show("Trinity", lab.exploitability("strong", 4000, practice=16_000))
    show("Liar's", lab.exploitability("strong", 600, practice=600, rules=LIARS))


if __name__ == "__main__":
    named = {part.__name__: part for part in (speed, levels, shapes, exact, exploit)}
    for name in sys.argv[1:] or named:
        named[name]()
