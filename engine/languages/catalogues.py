"""Languages other than English. Each is one gettext file, named by its code, such as ``es.po``.

Babel is imported only when it is used, so that a page in English never waits for it.
"""

import io
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any

from engine.languages import ENGLISH, Language

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Catalog, Message

_WELL_QUOTED = re.compile(r'#.*|(msg\S+\s+)?["“„].*["”“]|')
_MOST_TAGS = 20


class Catalogue(Language):
    def __init__(self, file: Traversable) -> None:
        self.file = file
        self.code = file.name.partition(".")[0]

    @cached_property
    def _locale(self) -> "Locale":
        from babel import Locale

        return Locale.parse(self.code)

    @cached_property
    def name(self) -> str:  # type: ignore[override]
        """In the language itself."""
        return str(self._locale.display_name).capitalize()

    @cached_property
    def messages(self) -> NullTranslations:  # type: ignore[override]
        return GNUTranslations(io.BytesIO(self.compiled))

    @cached_property
    def compiled(self) -> bytes:
        """As an ``.mo`` file, which a site carries. A message with a fault stays in English."""
        if self.file.name.endswith(".mo"):
            return self.file.read_bytes()
        from babel.messages import mofile

        catalog = read_catalogue(self.file)
        for faulty in [message for message in catalog if fault_in(message)]:
            catalog.delete(faulty.id, faulty.context)
        content = io.BytesIO()
        mofile.write_mo(content, catalog)
        return content.getvalue()

    def number(self, value: float, decimals: int = 0) -> str:
        from babel.numbers import format_decimal

        rounded = f"{value:.{decimals}f}"
        return format_decimal(rounded, f"#,##0.{'0' * decimals}".rstrip("."), self._locale)

    def percent(self, share: float, decimals: int = 0) -> str:
        from babel.numbers import format_percent

        rounded = f"{100 * share:.{decimals}f}e-2"
        return format_percent(rounded, locale=self._locale, decimal_quantization=False)

    def day(self, date: Any) -> str:
        from babel.dates import format_date

        return format_date(date, locale=self._locale)

    def listed(self, items: Sequence[str], joiner: str) -> str:
        from babel.lists import format_list

        return format_list(items, "or" if joiner == "or" else "standard", self._locale)


def read_catalogue(file: Traversable) -> "Catalog":
    from babel import localedata
    from babel.messages import pofile

    code = file.name.partition(".")[0]
    if not localedata.exists(code):
        raise ValueError(f"{file} must be named by its language's code, as in fr.po or pt_BR.po.")
    try:
        lines = file.read_text(encoding="utf-8-sig").splitlines()
        _require_quotes(lines)
        return pofile.read_po(lines, locale=code, abort_invalid=True)
    except UnicodeError:
        raise ValueError(f"{file} cannot be read. Save it as UTF-8.") from None
    except (pofile.PoFileError, ValueError) as error:
        raise ValueError(f"{file} cannot be read as a catalogue: {error}") from None


def _require_quotes(lines: Sequence[str]) -> None:
    """Babel takes any first and last character for the quotes, and so would drop a letter."""
    for number, line in enumerate(lines, 1):
        if not _WELL_QUOTED.fullmatch(line.strip()):
            raise ValueError(f"the text on line {number} must begin and end with a quotation mark.")


def fault_in(message: "Message") -> str | None:
    """Why the translation could not be filled in as the English is, if it could not."""
    from babel.messages.catalog import PYTHON_FORMAT

    def forms(text: Any) -> Sequence[str]:
        return [text] if isinstance(text, str) else text

    places = {
        found[1]: ""
        for english in forms(message.id)
        for found in PYTHON_FORMAT.finditer(english)
        if found[1]
    }
    if not message.id or (not places and "%" in message.id):  # the header, or prose with a "5%"
        return None
    for translation in forms(message.string or ""):
        try:
            translation % (places | {"num": ""} if message.pluralizable else places)
        except KeyError as error:
            return f"the English has no place called {error}"
        except (ValueError, TypeError):
            return "a place is written %(name)s, and a per cent sign is written %%"
    return None


FOLDER = "languages"
"""Within the data folder, where a host keeps catalogues of their own."""
LANGUAGES: dict[str, Language] = {ENGLISH.code: ENGLISH}
"""By their codes."""


def look_in(folder: Traversable) -> None:
    """Add a folder's catalogues, each in place of any other of its language."""
    if not folder.is_dir():
        return
    for file in sorted(folder.iterdir(), key=str):
        if file.name.endswith((".po", ".mo")) and not file.name.startswith("."):
            found = Catalogue(file)
            if getattr(LANGUAGES.get(found.code), "file", None) != file:
                LANGUAGES[found.code] = found


def require_readable() -> None:
    """So that a host hears of a broken catalogue at the start, and no student meets it."""
    for language in LANGUAGES.values():
        language.messages.info()


def compiled() -> dict[str, bytes]:
    """Every catalogue as an ``.mo`` file, by its name."""
    others = (each for each in LANGUAGES.values() if isinstance(each, Catalogue))
    return {f"{each.code}.mo": each.compiled for each in others}


def language_called(code: str) -> Language:
    if code not in LANGUAGES:
        raise ValueError(f"There is no language {code!r}. Choose from: {', '.join(LANGUAGES)}.")
    return LANGUAGES[code]


def first_known(wanted: Iterable[str | None]) -> Language:
    """The first of these codes or browser's tags that there is a language for, or else English.

    >>> first_known([None, "tlh", "es-MX", "en"]).code
    'es'
    """
    by_tag = {language.tag.lower(): language for language in LANGUAGES.values()}
    for tag in (each.strip().lower().replace("_", "-") for each in wanted if each):
        if language := by_tag.get(tag) or by_tag.get(tag.partition("-")[0]):
            return language
    return ENGLISH


def browsers_tags(accept_language: str) -> list[str]:
    """From the header in which a browser lists its reader's languages, the favourite first.

    >>> browsers_tags("es-MX,es;q=0.9")
    ['es-MX', 'es']
    """
    return [each.partition(";")[0] for each in accept_language.split(",")[:_MOST_TAGS]]


look_in(files(__package__))
