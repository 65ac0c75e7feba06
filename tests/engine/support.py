import csv
from dataclasses import replace
from pathlib import Path

from hypothesis import strategies as st

from engine.trinity import ACTIONS, Action, Move, Rules
from engine.trinity.actions import HIDDEN_PLACES, PLACES
from engine.trinity.schedule import PHASES

CASES = Path(__file__).parent / "cases"

PEEK = Action("peek", looks="their bet")
SNATCH = Action("snatch", moves=[("their discards", "my hand")], cost=2)
GIFT = Action("gift", moves=[("my hand", "their bet")], many=True)
NOVEL = Rules(hand_size=6, jokers=2, face_up=True, actions=(*ACTIONS[:3], PEEK, SNATCH, GIFT))


any_uses = st.sampled_from([None, None, 1, 2])


@st.composite
def own_actions(draw, name):
    pairs = st.lists(st.sampled_from(PLACES), min_size=2, max_size=2, unique=True)
    looks = draw(st.none() | st.sampled_from(HIDDEN_PLACES))
    moves = draw(st.lists(pairs, min_size=looks is None, max_size=4))
    many = [source for source, _ in moves].count("my hand") == 1 and draw(st.booleans())
    cost, on_self = draw(st.integers(0, 3)), draw(st.booleans())
    action = Action(name, moves=moves, looks=looks, cost=cost, many=many, on_self=on_self)
    return replace(action, uses=draw(any_uses))


@st.composite
def action_sets(draw):
    kept = [replace(action, uses=draw(any_uses)) for action in ACTIONS if draw(st.integers(0, 3))]
    return (*kept, *(draw(own_actions(name)) for name in "xyz"[: draw(st.integers(0, 3))]))


def rules_of(actions, phases, **options):
    """Without betting there are no chips to pay for an action."""
    if set(phases) == {"cards"}:
        actions = [replace(action, cost=0) for action in actions]
    return Rules(actions=actions, phases=phases, **options)


any_rules = st.builds(
    rules_of,
    phases=st.just(("cards", "betting"))
    | st.sampled_from([("either",), ("cards",)])
    | st.lists(st.sampled_from(PHASES), min_size=1, max_size=3),
    shared=st.sampled_from([0, 0, 1, 2, 5]),
    wins=st.sampled_from(["highest", "lowest"]),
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
    if kind == getattr(moves, "wager", None):
        return Move(kind, amount=rng.choice(moves.amounts))
    if not spreads:
        listed = moves.listed if getattr(moves, "spreads", ()) else moves
        return rng.choice([move for move in listed if move.kind == kind])
    _, target, fewest, most = rng.choice(spreads)
    return Move(kind, tuple(rng.sample(moves.hand, rng.randint(fewest, most))), target)


def play(state, *moves):
    for move in moves:
        state = state.apply(move)
    return state


def play_out(state, bots, rng):
    """Let one bot for each seat finish the game."""
    while (seat := state.to_move) is not None:
        state = state.apply(bots[seat](state.view(seat), rng))
    return state
