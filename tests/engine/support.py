import csv
from pathlib import Path

from hypothesis import strategies as st

from engine.trinity import ACTIONS, Action, Move, Rules
from engine.trinity.actions import HIDDEN_PLACES, PLACES

CASES = Path(__file__).parent / "cases"

PEEK = Action("peek", looks="their bet")
SNATCH = Action("snatch", moves=[("their discards", "my hand")], cost=2)
GIFT = Action("gift", moves=[("my hand", "their bet")], many=True)
NOVEL = Rules(hand_size=6, jokers=2, face_up=True, actions=(*ACTIONS[:3], PEEK, SNATCH, GIFT))


@st.composite
def own_actions(draw, name):
    pairs = st.lists(st.sampled_from(PLACES), min_size=2, max_size=2, unique=True)
    looks = draw(st.none() | st.sampled_from(HIDDEN_PLACES))
    moves = draw(st.lists(pairs, min_size=looks is None, max_size=4))
    many = [source for source, _ in moves].count("my hand") == 1 and draw(st.booleans())
    cost, on_self = draw(st.integers(0, 3)), draw(st.booleans())
    return Action(name, moves=moves, looks=looks, cost=cost, many=many, on_self=on_self)


@st.composite
def action_sets(draw):
    kept = [action for action in ACTIONS if draw(st.integers(0, 3))]
    return (*kept, *(draw(own_actions(name)) for name in "xyz"[: draw(st.integers(0, 3))]))


any_rules = st.builds(
    Rules,
    rounds=st.integers(1, 5),
    ante=st.integers(0, 3),
    max_bet=st.sampled_from([2, 10, None]),
    max_raises=st.integers(0, 3),
    scoring=st.sampled_from(["best_five", "top_five"]),
    recover_other=st.sampled_from(["own", "give", "steal"]),
    allow_lock=st.booleans(),
    allow_pass=st.booleans(),
    open_discards=st.booleans(),
    rotate_lead=st.booleans(),
    hand_size=st.sampled_from([5, 6, 1, 2, 4, 7, 12]),
    jokers=st.integers(0, 2),
    face_up=st.booleans(),
    actions=action_sets() | st.just(ACTIONS),
)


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
            kind = rng.choice([k for k in moves.kinds if k != "fold" or rng.random() < 0.3])
            move = _one_of_kind(moves, kind, rng)
        state = state.apply(move)
        yield state


def _one_of_kind(moves, kind, rng):
    """A big hand has too many orders to list."""
    spreads = [each for each in getattr(moves, "spreads", ()) if each.kind == kind]
    if not spreads:
        listed = moves.listed if getattr(moves, "spreads", ()) else moves
        return rng.choice([move for move in listed if move.kind == kind])
    _, target, fewest, most = rng.choice(spreads)
    return Move(kind, tuple(rng.sample(moves.hand, rng.randint(fewest, most))), target)


def play(state, *moves):
    for move in moves:
        state = state.apply(move)
    return state
