"""Knowing a corrected copy of a sheet.

Each import keeps a list of its sheets' rows. A later sheet is a copy of one of those if it has the
same columns, or more or fewer, and some of the same rows.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from playtests.feedback import given_in
from playtests.importing.offers import SheetFile
from playtests.importing.planning.corrections import Comparison, Difference
from playtests.importing.planning.deals import remove_deal
from playtests.importing.planning.finding import Finder
from playtests.importing.planning.playtest import Playtest
from playtests.importing.planning.responses import remove_answers
from playtests.topics import letters
from sessions.store.batches import earlier_sheets

Listed = dict[str, set[Any]]
"""Deals' numbers by their ledger's stream, or the players who answered by their playtest's."""


def settle_sheet(finder: Finder, sheet: SheetFile, comparison: Comparison) -> None:
    draft = finder.draft
    columns = {draft.log.erasure.mark("heading", letters(each)) for each in sheet.columns}
    number, earlier = _earlier_copy(finder, columns, comparison.listed)
    comparison.settle(number, list(_missing(finder, sheet, earlier, comparison.listed)))
    if finder.plan.removed:
        _name_emptied_playtests(finder, earlier)
    listed = {stream: list(rows) for stream, rows in comparison.listed.items()}
    draft.sheets.append({"columns": sorted(columns), "listed": listed})


def _earlier_copy(finder: Finder, columns: set[str], now: Listed) -> tuple[int | None, Listed]:
    current = finder.draft.current
    for number, sheet in earlier_sheets(finder.draft.log):
        if columns.issubset(sheet["columns"]) or columns.issuperset(sheet["columns"]):
            listed = {
                current(stream): set(map(current, rows)) for stream, rows in sheet["listed"].items()
            }
            if any(rows & now.get(stream, set()) for stream, rows in listed.items()):
                return number, listed
    return None, {}


def _name_emptied_playtests(finder: Finder, listed: Listed) -> None:
    playtests = dict.fromkeys(_playtest_of(finder, stream) for stream in listed)
    for playtest in playtests:
        if playtest and not (playtest.deals() or playtest.responses()):
            remark = f"{playtest.title} is left empty. You can delete it under Playtests."
            finder.plan.remarks.append(remark)


def _playtest_of(finder: Finder, stream: str) -> Playtest | None:
    info = finder.draft.stream(stream)
    return finder.find(info.session) if info else None


def _missing(
    finder: Finder, sheet: SheetFile, earlier: Listed, now: Listed
) -> Iterator[Difference]:
    for stream, rows in earlier.items():
        playtest = _playtest_of(finder, stream)
        if playtest is None:
            continue
        ledger = next((each for each in playtest.ledgers() if each.id == stream), None)
        for row in sorted(rows - now.get(stream, set())):
            if ledger and row in ledger.deals:
                words = f"It lacks deal {row} of {playtest.title}."
                yield Difference(words, partial(remove_deal, playtest, ledger, row, sheet.columns))
            elif not ledger and (response := playtest.response_of(row)):
                said = ", ".join(map(given_in, response.body["answers"]))[:80]
                whose = playtest.players.name_of(row) or "someone"
                words = f"It lacks what {whose} answered for {playtest.title}: “{said}”."
                yield Difference(words, partial(remove_answers, playtest, row, sheet.columns))
