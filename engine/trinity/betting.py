"""The chips of a deal: who owes what, and who may bet how much. All of it is public."""

from functools import lru_cache
from typing import NamedTuple

from engine.errors import IllegalMoveError
from engine.trinity.moves import Move, Moves
from engine.trinity.rules import Rules

_CHECK_OR_FOLD = (Move("check"), Move("fold"))
_CALL_OR_FOLD = (Move("call"), Move("fold"))


class Chips(NamedTuple):
    stacks: tuple[int, ...]
    staked: tuple[int, ...]
    """What each seat has put in during the whole deal."""
    live: tuple[int, ...]
    """The seats that have not folded."""
    bets: tuple[int, ...]
    """What each seat has put in during this round of betting."""
    level: int = 0
    """The bet to match."""
    step: int = 0
    """The last full bet or raise, which the next raise must add at least."""
    raises: int = 0
    acted: tuple[int, ...] = ()
    """Seats that have acted since the last full bet or raise, and so may not raise."""
    fees: int = 0
    """What actions have cost. It goes to the main pot, and nobody has to match it."""

    @property
    def pot(self) -> int:
        return sum(self.staked) + self.fees

    def owed(self, seat: int) -> int:
        return min(self.level - self.bets[seat], self.stacks[seat])


@lru_cache(maxsize=64)
def antes(stacks: tuple[int, ...], ante: int) -> Chips:
    paid = tuple(min(ante, stack) for stack in stacks)
    left = tuple(stack - chips for stack, chips in zip(stacks, paid, strict=True))
    return Chips(left, paid, tuple(range(len(stacks))), (0,) * len(stacks))


def cleared(chips: Chips) -> Chips:
    """With nothing to call, ready for new betting."""
    no_bets = (0,) * len(chips.stacks)
    return Chips(chips.stacks, chips.staked, chips.live, no_bets, fees=chips.fees)


def pay_fee(chips: Chips, seat: int, fee: int) -> Chips:
    return chips._replace(stacks=_add(chips.stacks, seat, -fee), fees=chips.fees + fee)


def must_act(chips: Chips, seat: int) -> bool:
    if seat not in chips.live or not chips.stacks[seat]:
        return False
    return chips.bets[seat] < chips.level or _can_be_called(chips, seat)


def _can_be_called(chips: Chips, seat: int) -> bool:
    """Whether another player could put in more than the current bet."""
    stacks, bets, level = chips.stacks, chips.bets, chips.level
    for other in chips.live:  # noqa: SIM110 - quicker than any(), and asked at every turn
        if other != seat and stacks[other] + bets[other] > level:
            return True
    return False


def _why_no_raise(chips: Chips, rules: Rules, seat: int) -> str | None:
    if chips.stacks[seat] + chips.bets[seat] <= chips.level:
        return "You do not have enough chips to raise."
    if chips.raises >= rules.max_raises:
        return "No more raises are allowed in this round."
    if seat in chips.acted:
        return "An all-in for less does not let you raise again."
    if not _can_be_called(chips, seat):
        return "Nobody has the chips to call a raise."
    return None


def _amounts(chips: Chips, rules: Rules, seat: int) -> range:
    all_in = chips.stacks[seat] + chips.bets[seat]
    least = chips.level + (chips.step or rules.min_bet)
    most = all_in if rules.max_bet is None else chips.level + rules.max_bet
    return range(least, most + 1) if most < all_in else range(min(least, all_in), all_in + 1)


@lru_cache(maxsize=1024)
def _offer(listed: tuple[Move, ...], wager: str, amounts: range) -> Moves:
    return Moves(listed, wager=wager, amounts=amounts)


def chip_moves(chips: Chips, rules: Rules, seat: int) -> Moves:
    if not chips.level:
        return _offer(_CHECK_OR_FOLD, "bet", _amounts(chips, rules, seat))
    if _why_no_raise(chips, rules, seat):
        return _offer(_CALL_OR_FOLD, "", range(0))
    return _offer(_CALL_OR_FOLD, "raise", _amounts(chips, rules, seat))


def act(chips: Chips, rules: Rules, seat: int, move: Move) -> Chips:
    stacks, staked, live, bets, level, step, raises, acted, fees = chips
    kind = move.kind
    if kind == "fold":
        live = tuple([other for other in live if other != seat])
        return Chips(stacks, staked, live, bets, level, step, raises, acted, fees)
    if kind in ("check", "bet") and level:
        raise IllegalMoveError(f"You owe {chips.owed(seat)}: call, raise or fold.")
    if kind in ("call", "raise") and not level:
        raise IllegalMoveError(f"Nobody has bet, so there is nothing to {kind}: check or bet.")
    if kind in ("bet", "raise"):
        total = _checked_amount(chips, rules, seat, move)
        if total - level >= (step or rules.min_bet):
            step, acted = total - level, ()  # a full bet or raise reopens the betting
            raises += kind == "raise"
        level = total
    if paid := min(level - bets[seat], stacks[seat]):
        stacks = _add(stacks, seat, -paid)
        staked = _add(staked, seat, paid)
        bets = _add(bets, seat, paid)
    return Chips(stacks, staked, live, bets, level, step, raises, (*acted, seat), fees)


def _checked_amount(chips: Chips, rules: Rules, seat: int, move: Move) -> int:
    if move.kind == "raise" and (reason := _why_no_raise(chips, rules, seat)):
        raise IllegalMoveError(reason)
    amounts = _amounts(chips, rules, seat)
    if type(move.amount) is not int or move.amount not in amounts:
        span = f"{amounts[0]} to {amounts[-1]}" if len(amounts) > 1 else f"only {amounts[0]}"
        raise IllegalMoveError(f"You can {'bet' if move.kind == 'bet' else 'raise to'} {span}.")
    return move.amount


def _add(counts: tuple[int, ...], seat: int, chips: int) -> tuple[int, ...]:
    changed = list(counts)
    changed[seat] += chips
    return tuple(changed)
