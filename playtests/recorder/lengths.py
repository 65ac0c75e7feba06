"""The length of a deal, as someone types it on a phone."""

import re

_LONGEST_SECONDS = 6 * 3600
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):([0-5]\d)")
_IN_UNITS = re.compile(r"(?:(\d+) ?h[a-z]* ?)?(?:(\d+) ?(?:m[a-z]*|') ?)?(?:(\d+) ?(s[a-z]*|\")?)?")
_DECIMAL = re.compile(r"(\d+)[.,](\d+)(?: ?m[a-z]*)?")


def seconds_in(typed: str) -> int:
    """A number alone is minutes.

    >>> [seconds_in(each) for each in ("7:30", "7.5", "7 min 30", "450 s", "1:30:00", "7")]
    [450, 450, 450, 450, 5400, 420]
    """
    seconds = _read(" ".join(typed.lower().split()))
    if seconds is None:
        raise ValueError(f"“{typed}” is not a length. Type minutes and seconds, such as 7:30.")
    if not seconds:
        raise ValueError("A deal takes some time. To keep the timed length, leave the box empty.")
    if seconds > _LONGEST_SECONDS:
        raise ValueError(f"“{typed}” is over six hours. Type minutes and seconds, such as 7:30.")
    return seconds


def _read(text: str) -> int | None:
    if found := _CLOCK.fullmatch(text):
        hours, minutes, seconds = (int(part or 0) for part in found.groups())
        return 3600 * hours + 60 * minutes + seconds
    if found := _DECIMAL.fullmatch(text):
        whole, fraction = found.groups()
        as_minutes = round(60 * float(f"{whole}.{fraction}"))
        if len(fraction) == 2 and 0 < int(fraction) < 60:
            decimal = "{}:{:02}".format(*divmod(as_minutes, 60))
            raise ValueError(f"“{text}” could be {whole}:{fraction} or {decimal}. Type a colon.")
        return as_minutes
    if found := _IN_UNITS.fullmatch(text):
        hours, minutes, last = (int(part or 0) for part in found.groups()[:3])
        is_seconds = found[2] is not None or found[4] is not None
        return 3600 * hours + 60 * minutes + last * (1 if is_seconds else 60)
    return None
