"""Plain betting: bet good hands, call at the right price, and bluff now and then."""

from random import Random

from engine.trinity.moves import Move
from engine.trinity.routes import Pile
from engine.trinity.scoring import prospect, share_beaten
from engine.trinity.view import View

_BLUFF_RATE = 0.07


def wager(view: View, rng: Random) -> Move:
    winning = _chance_to_win(view)
    amounts, chips = view.moves.amounts, view.chips
    bluffing = not chips.level and rng.random() < _BLUFF_RATE
    if amounts and (bluffing or winning > (0.8 if chips.level else 0.55)):
        wanted = chips.level + round(view.pot * rng.uniform(0.4, 0.9))
        return view.moves.wager_nearest(wanted)
    if not chips.level:
        return Move("check")
    owed = chips.owed(view.seat or 0)
    pot_odds = owed / (view.pot + owed)
    return Move("call" if winning * rng.uniform(0.9, 1.4) > pot_odds else "fold")


def _share_of_rivals(view: View, cards: Pile) -> float:
    """Shared cards lift every hand, so only what a high hand has beyond them counts."""
    share = share_beaten(view.rules, cards)
    if not view.table or view.rules.wins == "lowest":
        return share
    common = min(share_beaten(view.rules, view.table), 0.999)
    return float((max(share - common, 0) / (1 - common)) ** (1 + len(view.table) / 2))


def _chance_to_win(view: View) -> float:
    """A rough guess, which takes each rival's bet as a sign of a better hand than most."""
    rules = view.rules
    can_add = view.later_card_turns() > 0 and rules.hand_can_score
    cards = prospect(rules, view.bet_pile, view.hand if can_add else (), view.table)
    rivals = [seat for seat in view.chips.live if seat != view.seat]
    bets = sum(step.kind in ("bet", "raise") and step.seat in rivals for step in view.history)
    beats_one = max(_share_of_rivals(view, cards), 0.1 * can_add)
    return float(beats_one ** (len(rivals) + 0.7 * bets))
