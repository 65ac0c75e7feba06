"""What a deal's cards say: its result, its story, and each of its moves."""

from collections.abc import Sequence
from itertools import chain, islice, pairwise
from math import nan
from random import Random

from engine.cards import Card, full_deck
from engine.game import Body, Rows
from engine.hands.best import best_five
from engine.hands.comparison import making
from engine.hands.lookup import evaluate
from engine.hands.values import HandValue
from engine.trinity.moves import phase_of
from engine.trinity.piles import scoring_cards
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
    deal |= {
        "ended_by": "showdown" if winning_value else "folds",
        "winning_hand": str(winning_value.category) if winning_value else None,
        "pot": last.chips.pot,
    }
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
    best_dealt = leaders(first)
    return [
        {
            "won": (seat in outcome.winners) / len(outcome.winners),
            "chips": outcome.stacks[seat] - first.chips.stacks[seat] - first.chips.staked[seat],
            "best_dealt": (seat in best_dealt) / len(best_dealt),
            "hand": str(value.category) if value else None,
        }
        for seat, value in enumerate(outcome.values)
    ]


def leaders(state: State) -> set[int]:
    """Who has the best cards. Those in hand count while there is still a turn to add them."""
    last_actions = state.round == state.rules.rounds
    values = {}
    for seat in state.chips.live:
        can_add = not last_actions or (state.phase == "cards" and seat in state.waiting)
        usable = can_add and (state.rules.hand_can_score or state.phase == "opening")
        cards = state.piles.bets[seat] + (state.piles.hands[seat] if usable else ())
        values[seat] = evaluate(scoring_cards(state.rules, cards))
    return _best(values)


def story_of(states: Sequence[State]) -> dict[str, float]:
    last = states[-1]
    winners = set(last.outcome.winners if last.outcome else ())
    round_starts = [after for before, after in pairwise(states) if after.round > before.round]
    leads = [*map(leaders, round_starts), winners]
    shown = len(last.chips.live) > 1
    return {
        "lead_changes": sum(not old & new for old, new in pairwise(leads)) if shown else nan,
        "comeback": not leads[-2] & winners if shown else nan,
        "kingmaker": _kingmaker(states, winners) if shown else nan,
        "luck_gap": _luck_gap(states[0], last.chips.live, winners) if shown else nan,
        "deck_out": not last.piles.deck,
    }


def _luck_gap(first: State, showing: Sequence[int], winners: set[int]) -> float:
    """The same hands play five-card draw once, with draws that the deal itself seeds."""
    hands, rng = first.piles.hands, Random(bytes(chain(*first.piles.hands)))
    best_dealt = _best({seat: evaluate(hands[seat]) for seat in showing})
    at_draw = _best({seat: evaluate(_after_a_draw(hands[seat], rng)) for seat in showing})
    return len(best_dealt & winners) / len(winners) - len(best_dealt & at_draw) / len(at_draw)


def _after_a_draw(hand: Sequence[Card], rng: Random) -> list[Card]:
    kept = making(best_five(hand))
    unseen = (card for card in rng.sample(_DECK, len(hand) + 4) if card not in hand)
    return [*kept, *islice(unseen, min(5, len(hand)) - len(kept))]


def _best(values: dict[int, HandValue]) -> set[int]:
    best = max(values.values())
    return {seat for seat, value in values.items() if value == best}


def _kingmaker(states: Sequence[State], winners: set[int]) -> float:
    """Unknown unless someone attacked in the last round with a third player still in."""
    handed_over = []
    for before, after in pairwise(states):
        step = after.history[-1]
        action = before.rules.named.get(step.kind)
        attack = action and action.attacks and step.target != step.seat
        if attack and step.round == before.rules.rounds and len(before.chips.live) > 2:
            dethroned = leaders(before) == {step.target} and leaders(after) == winners
            handed_over.append(dethroned and not winners & {step.seat, step.target})
    return any(handed_over) if handed_over else nan
