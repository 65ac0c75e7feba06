"""Reading a column of dates. Whether the day comes first is settled for the column as a whole."""

import re
import warnings
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from dateutil import parser

from sessions.sheets import languages
from sessions.sheets.cells import cell_text, decimal, plain

_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([./ -]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"(\d{4})\D{1,2}(\d\d?)\D{1,2}(\d\d?)\D*")
_DAY_AND_TIME = re.compile(
    r"(?P<day>.{4,}?\d\b[.日일]?|.{6,}?\d(?=[T日일]).?)(?P<before>[^\d:]*[ T]|[^\d:.]*[^\W\d])"
    r"(?P<hour>\d\d?)(?P<dot>[:.h])(?P<minute>\d\d)(?:(?P=dot)(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"(?P<after>[^\d+-]*)(?:[+-]\d\d?(?::?\d\d)?)?"
)
_EXCEL_EPOCH = datetime(1899, 12, 30)


def _numbers(cell: object) -> re.Match[str] | None:
    return None if isinstance(cell, date) else _DAY_AND_MONTH.search(cell_text(cell))


def order_shown(cells: Iterable[object]) -> bool | None:
    """True if some date must be day first, False if month first; None if none, or both."""
    pairs = ((int(found[1]), int(found[3])) for found in map(_numbers, cells) if found)
    shown = {first > 12 for first, second in pairs if max(first, second) > 12}
    return shown.pop() if len(shown) == 1 else None


def has_a_time(text: str) -> bool:
    return bool(_DAY_AND_TIME.fullmatch(text))


def moment(cell: object, day_first: bool | None) -> datetime:
    """As written, without a time zone.

    >>> moment("14 de marzo de 2026, 9:04 p. m.", None)
    datetime.datetime(2026, 3, 14, 21, 4)
    """
    if isinstance(cell, date):
        return cell if isinstance(cell, datetime) else datetime(cell.year, cell.month, cell.day)
    text = cell_text(cell).lstrip("'")[:100]
    found = _DAY_AND_TIME.fullmatch(text)
    if found is None:
        return _read(text, day_first)
    # A form has many times but few days, and a day takes far longer to read.
    day = _read(found["day"], day_first)
    hour, minute, second = int(found["hour"]), int(found["minute"]), int(found["second"] or 0)
    if hour > 23 or minute > 59 or second > 59:
        raise ValueError("has a time of day that no clock shows")
    hour = _on_24_hours(hour, found["before"], found["after"])
    return datetime(day.year, day.month, day.day, hour, minute, second)


@lru_cache(maxsize=1024)
def _on_24_hours(hour: int, before: str, after: str) -> int:
    around = re.sub(r"\. ?(?=m\b)|\.|\b(?:gmt|utc|at|t|z)\b", "", f"{before} {after}".lower())
    words = set(re.findall(r"\w+", around))
    if hour > 12 or not words:
        return hour
    if "am" in words:
        return hour % 12
    return hour % 12 + 12 if "pm" in words or words & languages.afternoons() else hour


@lru_cache(maxsize=4096)
def _read(text: str, day_first: bool | None) -> datetime:
    text = plain(text)
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):  # an Excel date that lost its format
        return _EXCEL_EPOCH + timedelta(seconds=round(86400 * decimal(text)))
    if re.fullmatch(r"1\d{9}(\d{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC).replace(tzinfo=None)
    if found := _numbers(text):
        text = _with_iso_date(text, found, day_first)
    elif found := _YEAR_FIRST.fullmatch(text):
        text = "-".join(found.groups())
    try:
        with warnings.catch_warnings(action="ignore"):  # about time zones, which are dropped
            # Two defaults show up whatever the text leaves out.
            one, other = (
                parser.parse(text, default=datetime(y, y % 10, y % 10)) for y in (2001, 2003)
            )
    except (ValueError, OverflowError):
        one = other = _in_another_language(text)
    if one != other or not 1990 <= one.year <= 2200:
        raise ValueError("is not a whole date: it needs a day, a month and a year")
    return datetime.combine(one.date(), one.time())


def _in_another_language(text: str) -> datetime:
    numbers = sorted(re.findall(r"\d+", text), key=len)
    if len(numbers) == 2 and len(numbers[1]) in (2, 4):
        # The last word that names a month, since a weekday such as "mar." comes before it.
        words = [word for word in re.findall(r"[^\W\d]+", text) if word in languages.months()]
        month, *others = languages.months()[words[-1]] if words else [0]
        if others:
            raise ValueError("has a month that differs between languages. Write it as a number")
        day, year = map(int, numbers)
        if iso := _iso(year, month, day):
            return datetime.fromisoformat(iso)
    raise ValueError("is not a date, such as 2026-11-14 or 14 Nov 2026")


def _iso(year: int, month: int, day: int) -> str | None:
    try:
        return date(year + 2000 if year < 100 else year, month, day).isoformat()
    except ValueError:
        return None


def _with_iso_date(text: str, found: re.Match[str], day_first: bool | None) -> str:
    first, second, year = int(found[1]), int(found[3]), int(found[4])
    if day_first is None and first != second and max(first, second) <= 12:
        raise ValueError("could have the day or the month first. Give --day-first or --month-first")
    starts_with_day = first > 12 if day_first is None else day_first
    day, month = (first, second) if starts_with_day else (second, first)
    if not (iso := _iso(year, month, day)):
        order = {True: " with the day first", False: " with the month first", None: ""}[day_first]
        raise ValueError(f"is not a real date{order}")
    return text[: found.start()] + iso + text[found.end() :].removeprefix(".")
