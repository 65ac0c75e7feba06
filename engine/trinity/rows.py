"""What a deal's cards say: its result, its story, and each of its moves."""

from collections.abc import Sequence
from itertools import chain, islice, pairwise
from math import nan
from random import Random

from engine.cards import Card, full_deck
from engine.game import Body, Rows
from engine.hands.best import best_five
from engine.hands.comparison import making
from engine.trinity.moves import phase_of
from engine.trinity.scoring import best_of, prospect
from engine.trinity.showdown import Outcome
from engine.trinity.state import State
from engine.trinity.view import Step

_DECK = full_deck()


def rows_of(states: Sequence[State]) -> Rows:
    first, last = states[0], states[-1]
    deal: Body = {"players": last.players, "finished": bool(last.outcome)}
    moves = [_move(step) for step in last.history]
    if last.outcome is None:
        return Rows(deal, [{} for _ in range(last.players)], moves)
    winning_value = last.outcome.values[last.outcome.winners[0]]
    deal["winning_hand"] = str(winning_value.category) if winning_value else None
    if last.rules.has_betting:
        deal |= {"ended_by": "showdown" if winning_value else "folds", "pot": last.chips.pot}
    return Rows(deal | story_of(states), _seats(first, last.outcome), moves)


def _move(step: Step) -> Body:
    """Seats are counted from 1 in a row."""
    return {
        "round": step.round,
        "phase": phase_of(step.kind),
        "seat": step.seat + 1,
        "action": step.kind,
        "target": nan if step.target is None else step.target + 1,
        "cards": step.cards or nan,
        "amount": nan if step.amount is None else step.amount,
    }


def _seats(first: State, outcome: Outcome) -> list[Body]:
    best_dealt, chips = leaders(first), first.chips
    before_antes = [stack + ante for stack, ante in zip(chips.stacks, chips.staked, strict=True)]
    gains = [end - start for start, end in zip(before_antes, outcome.stacks, strict=True)]
    return [
        {
            "won": (seat in outcome.winners) / len(outcome.winners),
            "chips": gains[seat] if first.rules.has_betting else nan,
            "best_dealt": (seat in best_dealt) / len(best_dealt),
            "hand": str(value.category) if value else None,
        }
        for seat, value in enumerate(outcome.values)
    ]


def leaders(state: State) -> set[int]:
    """Who has the best cards. Those in hand count while there is still a turn to add them."""
    rules, piles = state.rules, state.piles
    cards = {}
    for seat in state.chips.live:
        can_add = rules.hand_can_score and state.turn.card_turns_left(seat)
        hand = piles.hands[seat] if can_add or state.phase == "opening" else ()
        cards[seat] = prospect(rules, piles.bets[seat], hand, piles.table)
    return set(best_of(rules, cards))


def story_of(states: Sequence[State]) -> dict[str, float]:
    """How the lead moved. Without a showdown, who had the best cards in the end is unknown."""
    last = states[-1]
    deck_out = {"deck_out": not last.piles.deck}
    if len(last.chips.live) == 1:
        return dict.fromkeys(("lead_changes", "comeback", "kingmaker", "luck_gap"), nan) | deck_out
    winners = set(last.outcome.winners if last.outcome else ())
    round_starts = [after for before, after in pairwise(states) if after.round > before.round]
    leads = [*map(leaders, round_starts), winners]
    return {
        "lead_changes": sum(not old & new for old, new in pairwise(leads)),
        "comeback": not leads[-2] & winners,
        "kingmaker": _kingmaker(states, winners),
        "luck_gap": _luck_gap(states[0], last.chips.live, winners),
        **deck_out,
    }


def _luck_gap(first: State, showing: Sequence[int], winners: set[int]) -> float:
    """Whether the best dealt hand won, less whether it would have won at five-card draw.

    The same hands draw once, with draws that the deal itself seeds. That game has no shared cards
    and its highest hand wins, so under other rules this is unknown.
    """
    rules, hands = first.rules, first.piles.hands
    if rules.wins != "highest" or rules.has_table:
        return nan
    rng = Random(bytes(chain(*hands)))
    best_dealt = set(best_of(rules, {seat: hands[seat] for seat in showing}))
    at_draw = set(best_of(rules, {seat: _after_a_draw(hands[seat], rng) for seat in showing}))
    return len(best_dealt & winners) / len(winners) - len(best_dealt & at_draw) / len(at_draw)


def _after_a_draw(hand: Sequence[Card], rng: Random) -> tuple[Card, ...]:
    kept = making(best_five(hand))
    unseen = (card for card in rng.sample(_DECK, len(hand) + 4) if card not in hand)
    return (*kept, *islice(unseen, min(5, len(hand)) - len(kept)))


def _kingmaker(states: Sequence[State], winners: set[int]) -> float:
    """Whether a last-round attack on the leader handed the win to a third player.

    It is unknown unless someone attacked in the last round with a third player still in.
    """
    handed_over = []
    for before, after in pairwise(states):
        step = after.history[-1]
        action = before.rules.named.get(step.kind)
        attack = action and action.attacks and step.target != step.seat
        if attack and step.round == before.rules.rounds and len(before.chips.live) > 2:
            dethroned = leaders(before) == {step.target} and leaders(after) == winners
            handed_over.append(dethroned and not winners & {step.seat, step.target})
    return any(handed_over) if handed_over else nan
