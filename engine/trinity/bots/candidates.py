"""The few card moves, of all the legal ones, that a thinking bot weighs."""

from collections.abc import Sequence

from engine.cards import Card
from engine.trinity.bots.heuristics import own_action_moves, sorted_hand, use_of, wanted_now
from engine.trinity.moves import Move
from engine.trinity.view import View

_MOST_TARGETS = 3
_WORTH_OF_A_LOOK = 0.03
"""The share of the win that a look is taken to be worth: imagined play makes no use of one."""


def candidates(view: View, barred: str | None = None) -> list[Move]:
    """The moves to weigh, plainest first, because the first wins a tie.

    A barred use of an action is left out, unless nothing else is left.
    """
    worth_trying = _openings(view) if view.phase == "opening" else _card_actions(view)
    moves = list(dict.fromkeys(worth_trying))
    return [move for move in moves if use_of(move, view.seat, view.rules) != barred] or moves


def look_less_cost(view: View, move: Move) -> float:
    """What an action's look gains less what it costs, as a share of the pot.

    Each player is expected to bet into that pot once more.
    """
    action, rivals = view.rules.named[move.kind], len(view.chips.live) - 1
    final_pot = view.pot + action.cost + 2 * view.rules.min_bet * (rivals + 1)
    lost = action.cost * rivals / (rivals + 1)
    return _WORTH_OF_A_LOOK * (action.looks is not None) - lost / final_pot


def _openings(view: View) -> list[Move]:
    """The best few cards, with or without the poorest on top as a decoy."""
    ordered = sorted_hand(view)
    best_few = [ordered[:count] for count in range(1, len(ordered) + 1)]
    if view.rules.wins == "lowest":  # a poor card would spoil the pile, so none is a decoy
        return [Move("open", cards) for cards in best_few]
    decoy, several = ordered[-1:], best_few[1:]
    under_a_decoy = [cards + decoy for cards in several[:-2]]
    return [Move("open", cards) for cards in (decoy, *several, *under_a_decoy)]


def _card_actions(view: View) -> Sequence[Move]:
    ordered, targets = sorted_hand(view), _targets(view)
    adds = _adds(view, ordered)
    swaps = [Move("swap", (card,)) for card in ordered[::-1][:2]]
    aimed = [Move(kind, target=seat) for kind in ("remove", "recover") for seat in targets]
    usual = [*swaps, *aimed, *adds] if view.later_card_turns() else [*adds, *aimed, *swaps]
    new = [move for move in own_action_moves(view) if move.target in (None, view.seat, *targets)]
    on_self = [Move("recover", target=view.seat), Move("pass"), Move("remove", target=view.seat)]
    return [move for move in (*usual, *new, *on_self) if move in view.moves] or view.moves[:1]


def _adds(view: View, ordered: tuple[Card, ...]) -> list[Move]:
    if view.rules.wins == "lowest":  # a spare card on top shields the five below it
        needed = len(wanted_now(view))
        choices = [ordered[: needed or 1], ordered[: needed + 1]]
    elif view.rules.scoring == "top_five":
        choices = [ordered, ordered[::-1], ordered[:2]]
    else:
        choices = [ordered]
    adds = [Move("add", cards) for cards in choices]
    return adds if adds[0] in view.moves else [Move("add", ordered[:1])]


def _targets(view: View) -> list[int]:
    """The rivals with the biggest bet piles that are not locked."""
    by_size = sorted(view.chips.live, key=lambda seat: -view.seats[seat].bet_pile)
    rivals = [seat for seat in by_size if seat != view.seat and not view.seats[seat].locked]
    return rivals[:_MOST_TARGETS]
