"""The few card moves, of all the legal ones, that a thinking bot weighs."""

from collections.abc import Iterator

from engine.trinity.bots.sizing import novelties, sorted_hand, use_of, wanted_now
from engine.trinity.moves import Move
from engine.trinity.view import View

_MOST_TARGETS = 3
_A_LOOK = 0.03
"""The share of the win that a look is taken to be worth: imagined play makes no use of one."""


def candidates(view: View, barred: str | None = None) -> list[Move]:
    """The plainest first, because it wins a tie. A barred use is left out, if anything is left."""
    moves = list(dict.fromkeys(_worth_trying(view)))
    return [move for move in moves if use_of(move, view.seat, view.rules) != barred] or moves


def beyond_the_cards(view: View, move: Move) -> float:
    """A look and a cost, as shares of a pot that each player is expected to bet into once more."""
    action, rivals = view.rules.named[move.kind], len(view.chips.live) - 1
    final_pot = view.pot + action.cost + 2 * view.rules.min_bet * (rivals + 1)
    lost = action.cost * rivals / (rivals + 1)
    return _A_LOOK * (action.looks is not None) - lost / final_pot


def _worth_trying(view: View) -> Iterator[Move]:
    ordered, goes_low = sorted_hand(view), view.rules.wins == "lowest"
    if view.phase == "opening" and goes_low:  # a poor card would spoil the pile, so none is a decoy
        yield from (Move("open", ordered[:count]) for count in range(1, len(ordered) + 1))
        return
    if view.phase == "opening":
        yield Move("open", ordered[-1:])
        yield from (Move("open", ordered[:count]) for count in range(2, len(ordered) + 1))
        yield from (
            Move("open", (*ordered[:count], ordered[-1])) for count in range(2, len(ordered) - 1)
        )
        return
    adds = [Move("add", ordered), Move("add", ordered[::-1]), Move("add", ordered[:2])]
    adds = adds[: 3 if view.rules.scoring == "top_five" else 1]
    if goes_low:  # a spare card on top shields the five below it
        needed = len(wanted_now(view))
        adds = [Move("add", ordered[:count]) for count in (needed or 1, needed + 1)]
    adds = adds if adds[0] in view.moves else [Move("add", ordered[:1])]
    swaps = [Move("swap", (card,)) for card in ordered[::-1][:2]]
    by_size = sorted(view.chips.live, key=lambda seat: -view.seats[seat].bet_pile)
    targets = [s for s in by_size if s != view.seat and not view.seats[s].locked][:_MOST_TARGETS]
    aimed = [Move(kind, target=seat) for kind in ("remove", "recover") for seat in targets]
    own = [Move("recover", target=view.seat), Move("pass"), Move("remove", target=view.seat)]
    wishes = [*swaps, *aimed, *adds] if view.later_card_turns() else [*adds, *aimed, *swaps]
    new = [move for move in novelties(view) if move.target in (None, view.seat, *targets)]
    legal = [move for move in (*wishes, *new, *own) if move in view.moves]
    yield from legal or view.moves[:1]
