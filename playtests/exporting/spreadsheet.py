"""CSV that a spreadsheet opens as it was meant: accents intact, and text never run as a formula."""

import csv
import io
from collections.abc import Iterable, Sequence

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def _is_risky(text: str) -> bool:
    return text.lstrip("' ").startswith(_FORMULA_STARTS)


def escaped(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _is_risky(value) else value


def unescaped(text: str) -> str:
    return text[1:] if text.startswith("'") and _is_risky(text) else text


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(escaped, header))
    writer.writerows(map(escaped, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses another encoding
