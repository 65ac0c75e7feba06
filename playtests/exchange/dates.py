"""Reading a column of dates. Whether the day comes first is settled for the column as a whole."""

import re
import warnings
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from dateutil import parser

from playtests.exchange.cells import cell_text

_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([./ -]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_CLOCK = re.compile(
    r"(?<=\d)(?:,? (?:at )?|T)(\d\d?)([:.])(\d\d)(?:\2(\d\d)(?:[.,]\d+)?)?"
    r"(?: ?([aApP])\.? ?[mM]\.?)?(?: ?[A-Z]{1,5})?(?: ?[+-]\d\d?(?::?\d\d)?)?$"
)
_EXCEL_EPOCH = datetime(1899, 12, 30)


def _numbers(cell: object) -> re.Match[str] | None:
    return None if isinstance(cell, date) else _DAY_AND_MONTH.search(cell_text(cell))


def order_shown(cells: Iterable[object]) -> bool | None:
    """True if some date must be day first, False if month first; None if none, or both."""
    pairs = ((int(found[1]), int(found[3])) for found in map(_numbers, cells) if found)
    shown = {first > 12 for first, second in pairs if max(first, second) > 12}
    return shown.pop() if len(shown) == 1 else None


def moment(cell: object, day_first: bool | None) -> datetime:
    """As written, without a time zone."""
    if isinstance(cell, date):
        return cell if isinstance(cell, datetime) else datetime(cell.year, cell.month, cell.day)
    text = cell_text(cell).lstrip("'")
    clock = _CLOCK.search(text)
    if clock is None:
        return _read(text, day_first)
    # A form has many times but few days, and a day takes far longer to read.
    hour, minute, second = int(clock[1]), int(clock[3]), int(clock[4] or 0)
    if hour > (12 if clock[5] else 23) or minute > 59 or second > 59:
        raise ValueError("has a time of day that no clock shows")
    if clock[5]:
        hour = hour % 12 + 12 * (clock[5] in "pP")
    day = _read(text[: clock.start()], day_first)
    return datetime(day.year, day.month, day.day, hour, minute, second)


@lru_cache(maxsize=4096)
def _read(text: str, day_first: bool | None) -> datetime:
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):  # an Excel date that lost its format
        return _EXCEL_EPOCH + timedelta(seconds=round(86400 * float(text.replace(",", "."))))
    if re.fullmatch(r"1\d{9}(\d{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC).replace(tzinfo=None)
    if found := _numbers(text):
        text = _with_iso_date(text, found, day_first)
    try:
        with warnings.catch_warnings(action="ignore"):  # about time zones, which are dropped
            # Two defaults show up whatever the text leaves out.
            one, other = (
                parser.parse(text, default=datetime(y, y % 10, y % 10)) for y in (2001, 2003)
            )
    except (ValueError, OverflowError):
        raise ValueError("is not a date, such as 2026-11-14 or 14 Nov 2026") from None
    if one != other or not 1990 <= one.year <= 2200:
        raise ValueError("is not a whole date: it needs a day, a month and a year")
    return datetime.combine(one.date(), one.time())


def _with_iso_date(text: str, found: re.Match[str], day_first: bool | None) -> str:
    first, second, year = int(found[1]), int(found[3]), int(found[4])
    if day_first is None and first != second and max(first, second) <= 12:
        raise ValueError("could have the day or the month first. Give --day-first or --month-first")
    day, month = (
        (first, second) if (first > 12 if day_first is None else day_first) else (second, first)
    )
    try:
        iso = date(year + 2000 * (year < 100), month, day).isoformat()
    except ValueError:
        order = {True: " with the day first", False: " with the month first", None: ""}[day_first]
        raise ValueError(f"is not a real date{order}") from None
    return text[: found.start()] + iso + text[found.end() :]
