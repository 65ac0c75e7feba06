"""What a column can be, and how that is written: ``name``, ``rating 0-10``, ``enjoyment 5-1``."""

import re

from playtests import topics
from playtests.feedback import USUAL_SCALE
from sessions.sheets.kinds import LEFT_OUT, Kind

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
        "start": "When it began",
        "end": "When it ended",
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


def parse_kind(text: str) -> Kind:
    found = re.fullmatch(
        r"(?P<word>[a-z _-]+?)(?:[ :]*(?P<worst>\d{1,3}) ?(?:-|–|to|\.\.) ?(?P<best>\d{1,3}))?"
        r"(?P<reversed>[ :,]*reversed)?",
        " ".join(text.lower().split()),
    )
    word = re.sub("[_-]", " ", found["word"]) if found else ""
    topic = "" if word.startswith("own ") else None
    role = _SYNONYMS.get(word.removeprefix("own "), word.removeprefix("own "))
    if role in topics.KIND_OF:
        role, topic = topics.KIND_OF[role].replace("text", "comment"), role
    scale = (int(found["worst"]), int(found["best"])) if found and found["worst"] else None
    if found and found["reversed"]:
        worst, best = scale or USUAL_SCALE
        scale = best, worst
    if role not in _EVERY_ROLE or (scale and (role != "rating" or scale[0] == scale[1])):
        raise ValueError(
            f"“{text}” is not a kind of column. Choose from: {', '.join(_EVERY_ROLE)}; or a "
            f"topic: {', '.join(topics.KIND_OF)}. A rating may have its worst and best after "
            "it, as in “rating 0-10” or “enjoyment 5-1”."
        )
    return Kind(role, scale, topic)
