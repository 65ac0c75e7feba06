"""What an import needs to know of a stored deal, and how two accounts of one differ."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from engine.words import counted, listed
from playtests.frames.ledger import Known, Ledger
from playtests.frames.rows import StreamRows
from sessions.store.masking import MASK

_SAME_SECONDS = 1.0
"""9:10 and 9.17 minutes are one length, rounded in two ways."""
_SOMEONE_ERASED = "someone erased"
_WORDS = {
    "seconds": "a length of {}",
    "players": "{} players",
    "winners": "{} as its winner",
    "first": "{} as first to act",
    "notes": "the note {}",
    "people": "{} at the table",
    "chairs": "{} at the table",
}
NameOf = Callable[[str], str | None]


class Played(NamedTuple):
    id: str
    stream: str
    number: int
    is_finished: bool
    is_from_a_sheet: bool
    actions: int
    known: Known
    """As a sheet would give it. Of a deal that is in no ledger, only its length and size."""


def deals_in(stream: str, rows: StreamRows) -> list[Played]:
    moves, found = Counter(action.deal for action in rows.actions), []
    for deal in rows.deals:
        known = {"seconds": deal.seconds} if deal.seconds > 0 else {}
        known |= {"players": int(deal.players)} if deal.players > 0 else {}
        found.append(
            Played(
                id=deal.deal,
                stream=stream,
                number=deal.number,
                is_finished=deal.finished,
                is_from_a_sheet=deal.source == "sheet",
                actions=moves[deal.deal],
                known=known,
            )
        )
    return found


def listed_in(ledger: Ledger) -> list[Played]:
    return [
        Played(
            id=f"{ledger.id}-{number}",
            stream=ledger.id,
            number=number,
            is_finished=True,
            is_from_a_sheet=True,
            actions=len(known.get("actions", ())),
            known=known,
        )
        for number, known in ledger.deals.items()
    ]


def difference(stored: Known, known: Known, name_of: NameOf) -> str | None:
    """The first fact on which they disagree, in words. An erased name agrees with any."""
    for fact, new in known.items():
        old: Any = stored.get(fact, new)
        if old == new or (fact == "seconds" and abs(old - new) <= _SAME_SECONDS):
            continue
        if fact == "actions":
            if len(old) != len(new):
                return f"is stored with {counted(len(old), 'action')}, not {len(new)}"
            for place, moves in enumerate(zip(old, new, strict=True), 1):
                was, now = (_move_in_words(move, name_of) for move in moves)
                if _disagree(was, now):
                    return f"is stored with “{was}” as action {place}, not “{now}”"
        else:
            was, now = (_in_words(fact, value, name_of) for value in (old, new))
            if _disagree(was, now):
                return f"is stored with {_WORDS.get(fact, '{}').format(was[:60])}, not {now[:60]}"
    return None


def _disagree(was: str, now: str) -> bool:
    return was != now and not any(hidden in was + now for hidden in (_SOMEONE_ERASED, MASK))


def _person(person: int | str | None, name_of: NameOf) -> str:
    if isinstance(person, str):
        return name_of(person) or _SOMEONE_ERASED
    return f"chair {person}" if person else "nobody"


def _move_in_words(move: dict[str, Any], name_of: NameOf) -> str:
    details = [
        f"{part} {_person(value, name_of) if part in ('seat', 'target') else value}"
        for part, value in sorted(move.items())
        if part != "action"
    ]
    return ", ".join([move["action"], *details])


def _in_words(fact: str, value: Any, name_of: NameOf) -> str:
    if fact == "seconds":
        return "{}:{:02}".format(*divmod(round(value), 60))
    if fact == "first":
        return _person(value, name_of)
    if isinstance(value, list):
        names = [_person(each, name_of) for each in value]
        return listed(names if fact == "chairs" else sorted(names)) or "nobody"
    return f"“{value}”" if fact == "notes" else str(value)
