"""Codes that people type, aliases, and the limit on wrong guesses."""

import secrets
from collections.abc import Collection
from itertools import product

from engine.languages import N_, _
from sessions.store.log import Log, new_id
from sessions.text import folded

ROOM_CODE_LENGTHS, PERSONAL_CODE_LENGTHS = (5, 10), (8, 12)
"""On one network, and on the open internet."""
LONG_CODES = "long codes"
WRONG_CODES_PER_DEVICE = 15
WRONG_CODES_PER_ADDRESS = 300
"""A whole class can share one address."""
WRONG_CODE_SECONDS = 300

_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so no words; nothing that looks like a digit
# Translators: for aliases. Any friendly words will do, if each suits every animal.
_MOODS = N_(
    "Bold, Brave, Bright, Calm, Clever, Cosmic, Eager, Gentle, Happy, Jolly, Keen, Kind, Lucky, "
    "Merry, Nimble, Sunny, Swift, Witty"
)
# Translators: for aliases. Any animals will do, of one short word each.
_ANIMALS = N_(
    "Badger, Bison, Dolphin, Falcon, Finch, Gecko, Heron, Ibis, Jaguar, Koala, Lemur, Llama, "
    "Lynx, Marten, Moose, Newt, Orca, Otter, Panda, Puffin, Quail, Raven, Robin, Seal, Tapir, "
    "Tiger, Toucan, Turtle, Wombat, Wren, Zebra"
)


def new_code(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _letter in range(length))


def code_for(log: Log, lengths: tuple[int, int]) -> str:
    return new_code(lengths[bool(log.settings.get(LONG_CODES))])


def read_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed.upper()))[:40]


def new_alias(taken: Collection[str]) -> str:
    """An animal that nobody has yet, while there is one, so that aliases are easy to tell apart."""
    used = set(map(folded, taken))
    words_used = {word for name in used for word in name.split()}
    moods, animals = (map(str.strip, _(words).split(",")) for words in (_MOODS, _ANIMALS))
    animal_of = {
        _("%(mood)s %(animal)s", mood=mood, animal=animal): animal
        for mood, animal in product(moods, animals)
    }
    free = [alias for alias in animal_of if folded(alias) not in used]
    with_new_animal = [alias for alias in free if folded(animal_of[alias]) not in words_used]
    return secrets.choice(with_new_animal or free)


def too_many_wrong(log: Log, device: str, address: str) -> bool:
    recent = []
    for record in log.personal.find("wrong-code/*"):
        if log.now() - record.at < WRONG_CODE_SECONDS:
            recent.append(record.body)
        else:
            log.personal.drop(*record.primary_key)
    return (
        sum(guess["device"] == device for guess in recent) >= WRONG_CODES_PER_DEVICE
        or sum(guess["address"] == address for guess in recent) >= WRONG_CODES_PER_ADDRESS
    )


def note_wrong(log: Log, device: str, address: str) -> None:
    log.personal.put("", "", f"wrong-code/{new_id()}", device=device, address=address)
