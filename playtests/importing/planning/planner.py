"""Planning an import, file by file."""

from collections.abc import Sequence
from datetime import date

from playtests.importing.offers import CopyFile, DealRow, SheetFile, SheetOffer
from playtests.importing.options import Options
from playtests.importing.planning.copies import take_design, take_playtest
from playtests.importing.planning.corrections import Comparison
from playtests.importing.planning.deals import SheetDeals
from playtests.importing.planning.finding import Finder
from playtests.importing.planning.plan import Plan
from playtests.importing.planning.playtest import Playtest
from playtests.importing.planning.responses import Responses
from playtests.importing.planning.sheet_copies import settle_sheet
from playtests.importing.reading.archive import newer
from playtests.importing.reading.validation import FAULTS, in_words
from sessions.store.database import NewerError
from sessions.store.draft import Draft
from sessions.store.log import Log

_ORDER = ("deals", "actions", "feedback")


def plan(log: Log, files: Sequence[CopyFile | SheetFile], options: Options) -> Plan:
    """Other copies' playtests go first, since they have ids, and then sheets that have dates."""
    planned, draft = Plan(options), Draft(log)
    finder = Finder(draft, planned)
    sheets = [file for file in files if isinstance(file, SheetFile)]
    sheets.sort(key=_sheet_order)
    try:
        for file in files:
            if isinstance(file, CopyFile):
                _take_copy(finder, file)
        for sheet in sheets:
            _take_sheet(finder, sheet)
    except ValueError as error:
        planned.refusal = str(error)
    planned.changes = draft.changes()
    return planned


def _sheet_order(sheet: SheetFile) -> tuple[bool, int]:
    is_undated = not any(offer.day for offer in sheet.offers)
    return is_undated, _ORDER.index(sheet.holds)


def _take_copy(finder: Finder, file: CopyFile) -> None:
    comparison = Comparison(finder.plan, file.name)
    try:
        for offer in file.offers:
            if playtest := finder.for_copy(offer):
                take_playtest(playtest, offer, comparison)
        take_design(finder.draft, finder.plan, file.design)
    except NewerError as error:
        raise newer(file.name, error.sign) from None
    except FAULTS as error:
        why = f"its playtests do not replay ({in_words(error)})"
        raise ValueError(f"{file.name} is damaged: {why}.") from None
    comparison.settle()


def _take_sheet(finder: Finder, sheet: SheetFile) -> None:
    comparison = Comparison(finder.plan, sheet.name)
    for playtest, offers in _by_playtest(finder, sheet, comparison).items():
        if sheet.holds == "feedback":
            responses = [response for offer in offers for response in offer.responses]
            Responses(playtest, comparison, from_sheet=True).take(responses)
        else:
            rows = [row for offer in offers for row in offer.deals]
            _take_deals(finder, SheetDeals(playtest, sheet, comparison), rows, comparison)
    settle_sheet(finder, sheet, comparison)
    finder.write_deals()


def _by_playtest(
    finder: Finder, sheet: SheetFile, comparison: Comparison
) -> dict[Playtest, list[SheetOffer]]:
    found: dict[Playtest, list[SheetOffer]] = {}
    for offer in sorted(sheet.offers, key=_dated_first):
        if playtest := finder.for_sheet(offer, comparison.where(offer.first_row)):
            found.setdefault(playtest, []).append(offer)
    return found


def _dated_first(offer: SheetOffer) -> tuple[bool, date]:
    """Rows without a date can find their playtest only once the dated ones have started it."""
    return offer.day is None, offer.sent or date.max


def _take_deals(
    finder: Finder, deals: SheetDeals, rows: list[DealRow], comparison: Comparison
) -> None:
    for row in rows:
        if row.version:
            deals.take(row, finder.version_called(row.version, comparison.where(row.row)))
        else:
            deals.take(row, None)
