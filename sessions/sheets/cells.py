"""Grids of cells, and the text in one cell."""

import ipaddress
import re
import unicodedata
from typing import Any, NamedTuple

UNCOMPUTED = "=(no stored value)"
"""Stands for a formula that was never worked out, as when a program wrote the workbook."""
# What stands in a text for each kind of address.
EMAIL = "[e-mail address]"
IP = "[IP address]"
PHONE = "[phone number]"
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
_INVISIBLE = re.compile("[\u200b\u200e\u200f\ufeff]")
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_EMAIL = re.compile(r"(?<![\w.+%-])[\w.+%-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_MAYBE_IP = re.compile(r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\w)|(?<![\w:])[\da-fA-F:]{6,39}")
_PHONE = re.compile(
    r"(?<![\w:./-])(?:\+\d|0\d{1,4}[ )](?=.{8})|\(\d{3}\) )(?:[ ()-]{0,2}\d){7,12}\b"
)
_SIGN_OF_AN_ADDRESS = re.compile(r"[@:+]|\d[. ()-]+\d")

Row = list[Any]


class Grid(NamedTuple):
    name: str
    rows: list[Row]
    """A blank row is an empty list."""
    encoding: str = ""
    separator: str = ""
    """Both are empty for a sheet of a workbook."""

    @property
    def saved_as(self) -> str:
        return f"{self.encoding}, {SEPARATORS[self.separator]}" if self.separator else "Excel"


def cell_text(cell: object) -> str:
    if isinstance(cell, str) and cell.isascii():  # nearly always
        return " ".join(cell.split())
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = "" if cell is None else str(cell)
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())


def plain(cell: object) -> str:
    """In lower case, with wide letters and a spreadsheet's 4E+00 as they are usually typed."""
    text = cell_text(cell).lower()
    if re.fullmatch(r"\d(?:[.,]\d+)?e[+-]?\d\d?", text):
        return cell_text(decimal(text))
    return text if text.isascii() else text.translate(_NARROW)


def decimal(text: str) -> float:
    return float(text.replace(",", "."))


def words_of(heading: str) -> str:
    """
    >>> words_of("RecipientLast_Name (it’s #2)")
    'recipient last name its 2'
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", heading[:400]))
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", spaced.lower())))


def without_addresses(text: str) -> str:
    if not _SIGN_OF_AN_ADDRESS.search(text):
        return text
    return _PHONE.sub(PHONE, _MAYBE_IP.sub(_unless_an_ip, _EMAIL.sub(EMAIL, text)))


def _unless_an_ip(found: re.Match[str]) -> str:
    try:
        ipaddress.ip_address(found[0])
    except ValueError:
        return found[0]
    return IP
