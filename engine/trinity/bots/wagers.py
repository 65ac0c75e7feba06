"""Plain betting: bet good hands, call at the right price, and bluff now and then."""

from random import Random

from engine.hands.counting import share_below
from engine.hands.lookup import evaluate
from engine.trinity.moves import Move
from engine.trinity.piles import scoring_cards
from engine.trinity.view import View

_BLUFF_RATE = 0.07


def wager(view: View, rng: Random) -> Move:
    winning = _chance_to_win(view)
    amounts, chips = view.moves.amounts, view.chips
    bluffing = not chips.level and rng.random() < _BLUFF_RATE
    if amounts and (bluffing or winning > (0.8 if chips.level else 0.55)):
        wanted = chips.level + round(view.pot * rng.uniform(0.4, 0.9))
        return Move(view.moves.wager, amount=min(max(wanted, amounts[0]), amounts[-1]))
    if not chips.level:
        return Move("check")
    owed = chips.owed(view.seat or 0)
    return Move("call" if winning * rng.uniform(0.9, 1.4) > owed / (view.pot + owed) else "fold")


def _chance_to_win(view: View) -> float:
    """A rough guess, which takes each rival's bet as a sign of a better hand than most."""
    can_add = view.round < view.rules.rounds and view.rules.hand_can_score
    cards = scoring_cards(view.rules, (*view.bet_pile, *(view.hand if can_add else ())))
    rivals = [seat for seat in view.chips.live if seat != view.seat]
    bets = sum(step.kind in ("bet", "raise") and step.seat in rivals for step in view.history)
    beats_one = max(share_below(evaluate(cards)), 0.1 * can_add)
    return float(beats_one ** (len(rivals) + 0.7 * bets))
