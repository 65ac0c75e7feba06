"""Hands that groups dealt from real packs, and that the teacher typed in."""

from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from engine import Category
from engine.languages import _, number
from sessions.session import Session
from sessions.store.log import Log, new_id

MOST_OF_A_KIND, MOST_TALLIES = 10_000, 500


class GroupTally(NamedTuple):
    id: str
    group: str
    counts: Counter[Category]
    is_struck_out: bool


def tallies_in(log: Log, session: str, jokers: int) -> list[GroupTally]:
    """Oldest first."""
    return [
        GroupTally(
            record.key.rpartition("/")[2],
            record.body["group"],
            +Counter(dict(zip(Category, record.body["counts"], strict=True))),
            record.body.get("struck_out", False),
        )
        for record in log.personal.find(f"real/{jokers}/*", session, "")
    ]


def running_totals(log: Log, session: str, jokers: int) -> list[Counter[Category]]:
    """All the real deals so far, as each group's came in."""
    counted = (each for each in tallies_in(log, session, jokers) if not each.is_struck_out)
    return list(accumulate(each.counts for each in counted))


def total(log: Log, session: str, jokers: int) -> Counter[Category]:
    return [Counter[Category](), *running_totals(log, session, jokers)][-1]


def add(session: Session, jokers: int, counts: Counter[Category]) -> str:
    """Returns the name that the group is given."""
    if not all(0 <= count <= MOST_OF_A_KIND for count in counts.values()):
        raise ValueError(_("Each count must be from 0 to %(most)s.", most=number(MOST_OF_A_KIND)))
    if not counts.total():
        raise ValueError(_("Type how many of each hand the group dealt."))
    with session.changing():
        place = len(tallies_in(session.log, session.id, jokers)) + 1
        if place > MOST_TALLIES:
            raise ValueError(_("A class can have %(most)s tallies at most.", most=MOST_TALLIES))
        group = _("Group %(number)s", number=place)
        body = {"group": group, "counts": [counts[each] for each in Category]}
        session.log.personal.put(session.id, "", f"real/{jokers}/{new_id()}", **body)
    return group


def strike_out(session: Session, jokers: int, tally: str, is_struck_out: bool) -> None:
    """It is kept, so that it can be counted again."""
    personal, key = session.log.personal, f"real/{jokers}/{tally}"
    with session.changing():
        if body := personal.get(session.id, "", key):
            personal.put(session.id, "", key, **body | {"struck_out": is_struck_out})
