"""The language of the page that is being drawn, and gettext's functions for it.

Write each sentence as one whole message, with named places for what varies:

>>> _("You hold %(hand)s.", hand="a pair")
'You hold a pair.'
>>> ngettext("%(num)s hand dealt", "%(num)s hands dealt", 10_000)
'10,000 hands dealt'
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from typing import Any, ClassVar


class Language:
    """English, in which the messages are written. A ``Catalogue`` is any other language."""

    of_process: ClassVar["Language"]
    of_page: ClassVar[ContextVar["Language"]] = ContextVar("language")
    """Where pages share a process, each has its own."""

    code, name = "en", "English"
    messages = NullTranslations()

    @property
    def tag(self) -> str:
        """As browsers write its code: ``pt-BR`` for ``pt_BR``."""
        return self.code.replace("_", "-")

    def number(self, value: float, decimals: int = 0) -> str:
        return f"{value:,.{decimals}f}"

    def percent(self, share: float, decimals: int = 0) -> str:
        return f"{share:.{decimals}%}"

    def day(self, date: Any) -> str:
        return f"{date.day} {date:%b %Y}"

    def listed(self, items: Sequence[str], joiner: str) -> str:
        *rest, last = items
        return f"{', '.join(rest)} {joiner} {last}" if rest else last


ENGLISH = Language.of_process = Language()


def current() -> Language:
    return Language.of_page.get(Language.of_process)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    outer = Language.of_page.set(language)
    try:
        yield
    finally:
        Language.of_page.reset(outer)


def _(message: str, /, **values: object) -> str:
    text = current().messages.gettext(message) if message else ""
    return text % values if values else text


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The form that suits ``count``, which fills the place called ``num``."""
    text = current().messages.ngettext(singular, plural, count)
    return text % (values | {"num": number(count)})


def pgettext(context: str, message: str, /) -> str:
    """For a word with several meanings, which ``context`` tells apart."""
    return current().messages.pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message in a table for the catalogue. It is given to ``_`` when it is shown."""
    return message


def number(value: float, decimals: int = 0) -> str:
    return current().number(value, decimals)
