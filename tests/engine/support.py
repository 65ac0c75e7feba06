import csv
from pathlib import Path

CASES = Path(__file__).parent / "cases"


def cases(name):
    with (CASES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def random_states(state, rng):
    """Every state of a game of random moves, each kind of move as likely as any other."""
    yield state
    while state.to_move is not None:
        moves = state.legal_moves()
        if moves.kinds == ("claim",):
            move = moves[min(int(rng.expovariate(1 / 400)), len(moves) - 1)]
        else:
            kinds = [kind for kind in moves.kinds if kind != "fold" or rng.random() < 0.3]
            kind = rng.choice(kinds)
            move = rng.choice([move for move in moves if move.kind == kind])
        state = state.apply(move)
        yield state


def play(state, *moves):
    for move in moves:
        state = state.apply(move)
    return state
