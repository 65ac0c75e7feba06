"""What a column can be, and how that is written: ``name``, ``rating 0-10``, ``enjoyment 5-1``."""

import re
from typing import NamedTuple

from playtests import topics
from playtests.feedback import USUAL_SCALE

LEFT_OUT = "left out"
_ABOUT = {
    "playtest": "The playtest’s name",
    "date": "The day it was played",
    "place": "The place",
    "version": "The rules version",
}
ANSWERS = {
    "rating": "A rating",
    "choice": "One choice",
    "ticks": "Tick boxes",
    "comment": "A comment",
    "action": "A choice of action",
}
ROLES = {
    "feedback": ANSWERS | {"name": "Who answered", "time": "When it was sent"} | _ABOUT,
    "deals": {
        "deal": "The deal’s number",
        "duration": "How long it took",
        "players": "How many played, or who",
        "winner": "The winner",
        "first": "Who went first",
        "chair": "Who sat in the next chair",
        "notes": "Notes",
        "time": "When it was noted",
    }
    | _ABOUT,
    "actions": {
        "deal": "The deal’s number",
        "round": "The round",
        "seat": "Who acted",
        "action": "The action",
        "target": "Whom it was aimed at",
        "cards": "How many cards",
        "amount": "How many chips",
        "duration": "How long it took",
        "time": "When it was noted",
    }
    | _ABOUT,
}
"""What each kind of sheet can hold, in a designer's words."""
STORED_AS = {"comment": "text", "ticks": "choice"}
_SYNONYMS = {
    "session": "playtest",
    "timestamp": "time",
    "player": "name",
    "text": "comment",
    "tick boxes": "ticks",
    **dict.fromkeys(("ignore", "ignored", "skip", "leave out", "leftout"), LEFT_OUT),
}


def roles_in(holds: str) -> dict[str, str]:
    """All of them, while it is not known what a sheet holds."""
    return ROLES.get(holds) or ROLES["feedback"] | ROLES["actions"] | ROLES["deals"]


_EVERY_ROLE = [*roles_in(""), LEFT_OUT]


class Kind(NamedTuple):
    role: str
    scale: tuple[int, int] | None = None
    """A rating's worst and best. Without it, the values decide."""
    topic: str | None = None
    """The kit's topic that it counts as; "" for none, or None if its wording is to decide."""

    @classmethod
    def parse(cls, text: str) -> "Kind":
        found = re.fullmatch(
            r"([a-z _-]+?)(?:[ :]*(\d{1,3}) ?(?:-|–|to|\.\.) ?(\d{1,3}))?([ :,]*reversed)?",
            " ".join(text.lower().split()),
        )
        word = re.sub("[_-]", " ", found[1]) if found else ""
        own, word = word.startswith("own "), word.removeprefix("own ")
        role, topic = _SYNONYMS.get(word, word), "" if own else None
        if role in topics.KIND_OF:
            role, topic = topics.KIND_OF[role].replace("text", "comment"), role
        scale = (int(found[2]), int(found[3])) if found and found[2] else None
        if found and found[4]:
            worst, best = scale or USUAL_SCALE
            scale = best, worst
        if role not in _EVERY_ROLE or (scale and (role != "rating" or scale[0] == scale[1])):
            raise ValueError(
                f"“{text}” is not a kind of column. Choose from: {', '.join(_EVERY_ROLE)}; or a "
                f"topic: {', '.join(topics.KIND_OF)}. A rating may have its worst and best after "
                "it, as in “rating 0-10” or “enjoyment 5-1”."
            )
        return cls(role, scale, topic)

    def __str__(self) -> str:
        word = self.topic or ("own " if self.topic == "" else "") + self.role
        return f"{word} {self.scale[0]}-{self.scale[1]}" if self.scale else word

    def in_words(self) -> str:
        scale = ""
        if self.scale:
            scale = f" {min(self.scale)} to {max(self.scale)}, {self.scale[1]} is most"
        return self.role + scale + (f"; counts as {self.topic}" if self.topic else "")


class Column(NamedTuple):
    heading: str
    kind: Kind
    samples: tuple[str, ...]
    note: str = ""
    """Why it is read so, where that is not plain."""
    is_chosen: bool = False
    is_unsure: bool = False


class Reading(NamedTuple):
    """How one sheet was understood."""

    name: str
    holds: str
    """``deals``, ``actions`` or ``feedback``; empty if that cannot be told."""
    rows: int
    form: str
    columns: list[Column]
