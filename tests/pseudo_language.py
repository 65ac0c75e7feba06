"""A made-up language: English with every letter accented, and a third longer.

Any plain word on a page in it has missed the catalogue.
"""

import re
import string
from functools import cache

from babel.messages import pofile

from blufflab import library, translating
from engine.languages import glossary

CODE = "eo"
"""Esperanto's, since a catalogue needs a code that Babel knows."""
_ACCENTED = str.maketrans(
    string.ascii_letters, "àƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýžÀƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ"
)
_NOT_WORDS = re.compile(r"(%\(\w+\)s|<[^>]*>|\]\([^)]*\)|`[^`]*`)")
_NEVER_TRANSLATED = re.compile(
    r"Bluff Lab|JOKER|kaj|Esperanto|English|Español|EO|http\S+|\b[A-Z-]{5,}\b"
)


def pseudo(text):
    parts = _NOT_WORDS.split(text)
    parts[::2] = [
        re.sub("[aeiou]", r"\g<0>\g<0>", words).translate(_ACCENTED) for words in parts[::2]
    ]
    return "".join(parts)


@cache
def _catalogue():
    catalog = translating.messages_in(library.shipped())
    catalog.locale, catalog.fuzzy = CODE, False
    for message in catalog:
        if message.id and message.context != glossary.CONTEXT:
            forms = message.id
            message.string = tuple(map(pseudo, forms)) if message.pluralizable else pseudo(forms)
    return catalog


def write_to(data):
    file = data / "languages" / f"{CODE}.po"
    file.parent.mkdir(parents=True)
    with file.open("wb") as content:
        pofile.write_po(content, _catalogue())
    return file


def untranslated(texts):
    """Those with a word in plain letters. A single letter is a rank, or a hand's label."""
    return {text for text in texts if re.search("[A-Za-z]{2}", _NEVER_TRANSLATED.sub("", text))}
