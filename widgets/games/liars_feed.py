"""What has happened in Liar's Poker, in sentences. A name of None is the reader."""

from engine.hands.wording import in_words
from engine.languages import _, ngettext
from engine.liars.view import Call, Turn


def why_a_bot_moved(name: str | None, by: str) -> str:
    if by == "timeout" and name is None:
        return _("You ran out of time, so a bot took the turn.")
    if by == "timeout":
        return _("%(name)s ran out of time, so a bot took the turn.", name=name)
    return _("A bot played for %(name)s.", name=name) if name else _("A bot played for you.")


def claim_made(name: str | None, turn: Turn) -> str:
    claim = in_words(turn.claim)
    if name is None:
        return _your_claim(claim, turn.drew)
    if turn.drew is None:
        return _("%(name)s opened with %(claim)s.", name=name, claim=claim)
    if turn.drew == 0:
        return _("%(name)s kept all five and claimed %(claim)s.", name=name, claim=claim)
    return ngettext(
        "%(name)s swapped %(num)s card and claimed %(claim)s.",
        "%(name)s swapped %(num)s cards and claimed %(claim)s.",
        turn.drew,
        name=name,
        claim=claim,
    )


def _your_claim(claim: str, drew: int | None) -> str:
    if drew is None:
        return _("You opened with %(claim)s.", claim=claim)
    if drew == 0:
        return _("You kept all five and claimed %(claim)s.", claim=claim)
    return ngettext(
        "You swapped %(num)s card and claimed %(claim)s.",
        "You swapped %(num)s cards and claimed %(claim)s.",
        drew,
        claim=claim,
    )


def call_made(caller: str | None, loser: str | None, call: Call) -> str:
    claim = in_words(call.claim)
    if caller is None:
        called = _("You called “Liar!” on %(claim)s.", claim=claim)
    else:
        called = _("%(name)s called “Liar!” on %(claim)s.", name=caller, claim=claim)
    return f"{called} {_ruling(loser, was_true=call.proof is not None)}"


def _ruling(loser: str | None, was_true: bool) -> str:
    if was_true and loser is None:
        return _("It was true, so the penalty point goes to you.")
    if was_true:
        return _("It was true, so the penalty point goes to %(name)s.", name=loser)
    if loser is None:
        return _("It was a lie, so the penalty point goes to you.")
    return _("It was a lie, so the penalty point goes to %(name)s.", name=loser)
