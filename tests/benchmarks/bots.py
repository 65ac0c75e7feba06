"""How strong and how quick the bots are: python -m tests.benchmarks.bots"""

import time
from random import Random

from engine import liars, trinity
from engine.trinity.bots.styles import STYLES
from playtests import lab

GAMES, DEALS, SEED = 400, 1500, 2026


def slowest_moves(game, sizes, games):
    for name, bot in game.BOTS.items():
        times = []
        for seed in range(games):
            state, rng = game.start(sizes[seed % len(sizes)], seed=seed), Random(seed)
            while (seat := state.to_move) is not None:
                began = time.perf_counter()
                state = state.apply(bot(state.view(seat), rng))
                times.append(time.perf_counter() - began)
        print(f"{game.__name__} {name}: slowest of {len(times)} moves {1000 * max(times):.0f} ms")


def match(first, second, count, rules):
    table = lab.duel(first, second, count, rules=rules, seed=SEED)
    cells = [
        f"{r.Index} {r.estimate:.3f} ({r.low:.3f} to {r.high:.3f})" for r in table.itertuples()
    ]
    print(f"{first} v {second}: {', '.join(cells)}", flush=True)


if __name__ == "__main__":
    slowest_moves(liars, (2, 4, 8), 6)
    slowest_moves(trinity, (2, 4, 10), 12)
    for pair in (("odds", "gentle"), ("strong", "odds")):
        match(*pair, GAMES, liars.Rules())
    for style in STYLES:
        match(style, "gentle", DEALS, trinity.Rules())
        match("strong", style, DEALS, trinity.Rules())
