"""Checks for writing a bot that plays Liar's Poker."""

from collections.abc import Iterator
from random import Random

from engine import liars
from engine.errors import IllegalMoveError, UnreadableError
from engine.selfcheck.trial import NotWrittenError, Task, Trial

_RULES = liars.Rules(points=2, kickers=False)
_WANTED = {
    "respond": "Return 'accept' or 'liar'. When nothing is higher, only 'liar' is in view.moves.",
    "draw": "Return 'discard' and up to four cards of view.hand.",
    "claim": "Return 'claim' and a claim that is higher than view.claim.",
}


def _views(phase: str, rng: Random) -> Iterator[liars.View]:
    for seed in range(20):
        state = liars.start(2, _RULES, seed=seed)
        while state.to_move is not None:
            view = state.view(state.to_move)
            if view.phase == phase:
                yield view
            state = state.apply(liars.BOTS["gentle"](view, rng))


def _choose_discards(trial: Trial, rng: Random) -> None:
    for view in _views("draw", rng):
        ranks, thrown = [card.rank for card in view.hand], trial.call(view.hand)
        if not (isinstance(thrown, list | tuple | set) and set(thrown) <= set(view.hand)):
            trial.miss(f"gave {thrown!r}", "Return a list of cards from the hand.")
        if len(thrown) > 4:
            trial.miss("threw all five", "Four is the most. With no match, keep the highest.")
        for card in thrown:
            if card.is_joker or ranks.count(card.rank) > 1:
                trial.miss(f"threw the {card.name}", "Keep jokers, and cards that match.")
        if not thrown and len(set(ranks)) == 5:
            trial.miss("threw nothing", "Throw the cards that match no other.")


def _choose_claim(trial: Trial, rng: Random) -> None:
    for view in _views("claim", rng):
        claim, honest = trial.call(view), view.true_raises()
        facing = f"holding {view.hand} and facing {view.claim or 'no claim'}, gave {claim!r}"
        if not isinstance(claim, liars.Claim) or liars.Move("claim", claim) not in view.moves:
            trial.miss(facing, "Return a Claim that is higher. view.moves[0].claim is the lowest.")
        if honest and view.claim and claim not in honest:
            trial.miss(facing, f"There was no need to lie: {honest[-1]} is true.")


def _my_bot(trial: Trial, rng: Random) -> None:
    is_timid = True
    for seed in range(30):
        state = liars.start(2, _RULES, seed=seed)
        if seed == 0:  # so that the highest claim of all is met
            state = liars.start(2, _RULES, seed=seed, opener=1).apply("claim five aces")
        while state.to_move is not None:
            view = state.view(state.to_move)
            move = liars.BOTS["gentle"](view, rng) if state.to_move else trial.call(view, rng)
            try:
                state = state.apply(move)
            except (IllegalMoveError, UnreadableError) as error:
                trial.miss(f"gave {move!r}: {str(error).rstrip('.')}", _WANTED[view.phase])
            is_timid = is_timid and (view.seat != 0 or move == view.moves[0])
    if is_timid:
        raise NotWrittenError(
            "still plays as timid does. Put your decisions in, and run this again."
        )


TASKS: dict[str, Task] = {
    "choose_discards": _choose_discards,
    "choose_claim": _choose_claim,
    "my_bot": _my_bot,
}
