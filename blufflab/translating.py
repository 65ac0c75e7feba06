"""Starting or updating a catalogue, from the kit's code, its templates and the notebooks."""

import io
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tokenize import TokenError
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, extract, pofile

from blufflab import library, prose
from blufflab.cells import read_notebook, tags_of
from engine import Category
from engine.hands import wording
from engine.languages import glossary
from engine.languages.catalogues import LANGUAGES, Catalogue, fault_in, read_catalogue
from widgets.core.pages import is_translated

_PACKAGES = ("engine", "sessions", "widgets", "blufflab")
_EXTRACTORS = [
    ("**/vendor/**", "ignore"),
    ("**.py", "python"),
    ("**.js", "javascript"),
    ("**.html", "jinja2.ext:babel_extract"),
    ("**.j2", "jinja2.ext:babel_extract"),
]
_JINJA = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}
_NOTE = "Translators:"
_HEADER = "# Bluff Lab's pages for students. Fill in each msgstr; an empty one stays in English."


class Progress(NamedTuple):
    file: Path
    translated: int
    messages: int
    faults: list[str]

    def __str__(self) -> str:
        count = f"{self.file}: {self.translated:,} of {self.messages:,} messages are translated."
        faults = (f"This stays in English until it is mended. {fault}." for fault in self.faults)
        return "\n".join([count, *faults])


def update(code: str, folder: Path, notebooks: Path, keep_unused: bool = True) -> Progress:
    """Add the messages that are new. Unused ones may be in notebooks that were not given."""
    locale = _locale(code)
    file = folder / f"{locale}.po"
    catalog = _starting_point(locale, file)
    catalog.update(messages_in(notebooks), no_fuzzy_matching=True, update_creation_date=False)
    progress = _progress(file, catalog)
    if keep_unused:
        _revive_translated(catalog)
    catalog.charset = "utf-8"  # whatever an editor wrote in the header
    content = io.BytesIO()
    pofile.write_po(content, catalog, width=100, include_lineno=False)
    folder.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content.getvalue())
    return progress


def _starting_point(locale: Locale, file: Path) -> Catalog:
    if file.exists():
        return read_catalogue(file)
    if isinstance(shipped := LANGUAGES.get(str(locale)), Catalogue):
        return read_catalogue(shipped.file)
    return Catalog(locale, header_comment=_HEADER, project="Bluff Lab", fuzzy=False)


def _revive_translated(catalog: Catalog) -> None:
    """Babel would comment them out, and pages would lose them."""
    for message in catalog.obsolete.values():
        if any(message.string or ()):
            catalog[message.id] = message
    catalog.obsolete.clear()


def _locale(code: str) -> Locale:
    try:
        locale = Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise ValueError(f"{code!r} is no language's code. Give one such as fr or pt_BR.") from None
    if str(locale) == "en":
        raise ValueError("The kit is written in English. Give another language's code.")
    return locale


def _progress(file: Path, catalog: Catalog) -> Progress:
    messages = [message for message in catalog if message.id]
    forms = [each.string if each.pluralizable else [each.string] for each in messages]
    faults = [f"{each.id!r}: {fault}" for each in messages if (fault := fault_in(each))]
    return Progress(file, sum(all(each or [""]) for each in forms), len(messages), faults)


def messages_in(notebooks: Path) -> Catalog:
    """All that there is to translate."""
    messages = Catalog()
    for package in _PACKAGES:
        for path, _line, text, notes, context in _extracted_from(package):
            place = f"{package}/{Path(path).as_posix()}"
            messages.add(text, locations=[(place, 0)], auto_comments=notes, context=context)
    for name, notebook in library.notebooks_in(notebooks).items():
        if is_translated(name):
            for text in _said_in(notebook):
                messages.add(text, locations=[(f"{name}.ipynb", 0)])
    for category in Category:
        note = "What some countries call it instead. If nothing, repeat its usual name."
        messages.add(wording.kind(category), auto_comments=[note], context=wording.OTHER_NAMES)
        if (name := wording.kind(category)) == wording.in_words(category):
            note = "As in “You hold three of a kind”, with an article if it needs one."
            messages.add(name, auto_comments=[note], context=wording.IN_A_SENTENCE)
    for word in glossary.WORDS:
        note = "Each way in which a student may type it, with commas between."
        messages.add(word, auto_comments=[note], context=glossary.CONTEXT)
    return messages


def _extracted_from(package: str) -> Iterator["extract._FileExtractionResult"]:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return extract.extract_from_dir(
        Path(spec.origin).parent,
        _EXTRACTORS,
        {"**.html": _JINJA, "**.j2": _JINJA},
        comment_tags=[_NOTE],
        strip_comment_tags=True,
    )


def _said_in(notebook: Path) -> Iterator[str | tuple[str, ...]]:
    """Its paragraphs, and the messages in its code."""
    for cell in read_notebook(notebook).cells:
        if "lab-only" in tags_of(cell):
            continue
        if cell.cell_type == "markdown":
            yield from prose.paragraphs(cell.source)
        elif cell.cell_type == "code":
            found = extract.extract("python", io.BytesIO(cell.source.encode()))
            with suppress(SyntaxError, TokenError):  # a typo is for the lesson's page to report
                yield from (text for _line, text, _notes, _context in found)
