"""A panel is a piece of a page: a little state, a template, and methods that taps call.

Drawing a panel records the taps that it offers. A browser can send only those, with the
arguments that were drawn, so a forged, disabled or outdated button does nothing.
"""

import re
from collections.abc import Callable, Hashable, Mapping, MutableMapping
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

import jinja2
from markupsafe import Markup

from engine import drawing, languages, words
from engine.hands import wording
from engine.languages import Language, _, speaking
from sessions.tables.autopilot import SlowWork
from sessions.text import NAME_LENGTH, NOTE_LENGTH, TITLE_LENGTH
from widgets.core import formats
from widgets.core.maths import with_maths

_WHOLE_NUMBER = re.compile(r"-?(\d{1,12}|[1-9]\d{0,2}([,.\s]\d{3}){1,3})")
"""Thousands may be marked as in any language."""


class Download(NamedTuple):
    name: str
    content: bytes


class Go(NamedTuple):
    """Send the browser to another page."""

    url: str


Result = Download | Go | str | None
"""What a tap's method may return; text is shown as a passing notice."""


class Form:
    """What was typed into a form. None of it can be trusted."""

    def __init__(self, fields: Mapping[str, object]) -> None:
        self._fields = fields

    def text(self, name: str) -> str:
        value = self._fields.get(name, "")
        return value.strip() if isinstance(value, str) else ""

    def flag(self, name: str) -> bool:
        return bool(self.text(name))

    def whole(self, name: str, what: str) -> int:
        text = self.text(name)
        if not _WHOLE_NUMBER.fullmatch(text):
            raise ValueError(_("%(what)s must be a whole number.", what=what))
        return int(re.sub(r"[,.\s]", "", text))

    def files(self) -> list[tuple[str, bytes]]:
        names, contents = self._fields.get("files"), self._fields.get("contents")
        if not (isinstance(names, list) and isinstance(contents, list)):
            return []
        return [
            (str(name)[:200], content)
            for name, content in zip(names, contents, strict=False)
            if isinstance(content, bytes)
        ]

    def choice(self, name: str, options: Any) -> str:
        if self.text(name) not in options:
            raise ValueError(_("That choice is no longer on offer. Choose again."))
        return self.text(name)


Item = TypeVar("Item")
Offers = dict[str, Callable[[Form], Result]]
_offers: ContextVar[Offers] = ContextVar("offers")


class Panel:
    template: ClassVar[str]
    ticking = False
    """Whether ``refresh`` can change with time alone, while the log stands still."""

    @property
    def keeps_time(self) -> bool:
        """Whether it needs a look now and then although nothing has been written."""
        return self.ticking or type(self).due_work is not Panel.due_work

    @property
    def awaits_people(self) -> bool:
        """Whether no bot or countdown is running, so that those looks can be rare."""
        return False

    @property
    def value(self) -> Any:
        """The widget's ``value``, read after each redraw. A setter makes it settable."""
        return None

    @property
    def caption(self) -> str:
        """A few words for the widget's repr. Without them, it gives the first heading."""
        return ""

    @property
    def tab_state(self) -> dict[str, str]:
        """What the browser's tab keeps, and hands to ``resume`` after a reload or a restart."""
        return {}

    def resume(self, state: Form) -> None:
        """Go back to a ``tab_state``, which may be out of date. A ``ValueError`` leaves it."""

    def connected(self) -> Result:
        """A browser has begun to show this panel."""
        return None

    def refresh(self) -> Hashable:
        """Catch up with the log, and return something that changes when a redraw is needed.

        It is called when a stream that it read has moved, and soon after any other write.
        """
        return None

    def due_work(self) -> SlowWork | None:
        """Work that is due without any tap, such as a bot's move."""
        return None

    def __html__(self) -> str:
        return templates().get_template(self.template).render(me=self)


def toggle_in(chosen: list[Item], item: Item) -> None:
    """A tap takes a chosen item out of the order, and puts any other last."""
    if item in chosen:
        chosen.remove(item)
    else:
        chosen.append(item)


def draw(panel: Panel) -> tuple[str, Offers]:
    offers: Offers = {}
    _offers.set(offers)
    return panel.__html__(), offers


def tap(method: Callable[..., Result], *args: object, unless: str | None = None) -> Markup:
    """A button's attributes. With a reason in ``unless`` it is disabled, and says why."""
    if unless:
        return Markup('type="button" aria-disabled="true" title="{}"').format(unless)
    return Markup('type="button" ') + _offer(method, args, lambda _form: method(*args))


def send(method: Callable[..., Result], *args: object) -> Markup:
    """A form's attributes: ``method`` is called with ``args`` and then the ``Form``."""
    return _offer(method, args, lambda form: method(*args, form))


def _offer(method: Any, args: tuple[object, ...], call: Callable[[Form], Result]) -> Markup:
    key = ":".join([method.__name__, *map(str, args)])
    _offers.get({})[key] = call
    return Markup('data-do="{}"').format(key)


def teach_languages(environment: jinja2.Environment) -> None:
    """Give templates ``_``, ``ngettext`` and ``{% trans %}``, in the language of their page."""
    environment.add_extension("jinja2.ext.i18n")
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_callables(  # type: ignore[attr-defined]
        lambda message: languages.current().messages.gettext(message),
        lambda *forms_and_count: languages.current().messages.ngettext(*forms_and_count),
        pgettext=languages.pgettext,
        newstyle=True,
    )


def _in_language(language: Language, caller: Callable[[], str]) -> str:
    """For a ``{% call %}`` block on a host's page that students read, such as their slips."""
    with speaking(language):
        return caller()


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict. Jinja's own ChainMap is slow to copy, and each drawing copies it."""
        return {**self.globals, **(d or {})}


@cache
def templates() -> jinja2.Environment:
    environment = _Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent.parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    teach_languages(environment)
    environment.globals.update(
        tap=tap,
        send=send,
        face=lambda card: Markup(drawing.face(card)),
        back=lambda: Markup(drawing.back()),
        link=formats.link,
        in_language=_in_language,
        NAME_LENGTH=NAME_LENGTH,
        TITLE_LENGTH=TITLE_LENGTH,
        NOTE_LENGTH=NOTE_LENGTH,
    )
    environment.filters.update(
        capital=lambda value: words.capital(str(value)),
        counted=words.counted,
        listed=words.listed,
        rank_index=words.rank_index,
        clock=formats.clock,
        day=formats.day,
        percent=formats.percent,
        maths=with_maths,
        one_in=formats.one_in,
        thousands=formats.thousands,
        translated=_,
        in_words=wording.in_words,
        headline=wording.headline,
        kind=wording.kind,
        meaning=wording.meaning,
        other_names=wording.other_names,
        the_card=lambda card: words.card_name(card.rank, card.suit, definite=True),
    )
    return environment
