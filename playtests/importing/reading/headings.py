"""The headings that are known, in English. They only confirm or refine what the values show."""

import re
from functools import lru_cache

from playtests.topics import topic_of
from sessions.sheets.cells import words_of

_SYNONYMS = {
    "playtest": "session|playtest|play test|test|event|night|game night|evening|group|meeting|"
    "sitzung|which session did you attend|which playtest did you attend",
    "date": "date|day|when|played|played on|date played|session date|playtest date|datum|"
    "when did you play",
    "time": "timestamp|submitted|submitted at|submit date|completion time|end date|date submitted",
    "place": "place|location|venue|where|ort",
    "version": "version|rules|rules version|ruleset|rule set|variant",
    "deal": "deal|hand|game|spiel",
    "players": "players|player count|people|table size|spieler|player names|who played",
    "duration": "duration|time|time taken|length|elapsed|elapsed time|how long|deal time|dauer|"
    "deal length|deal duration|game length|play time|playtime|total time|think time|turn time",
    "winner": "winner|winners|won|won by|who won|winning seat|winner seat|winning chair|gewinner",
    "first": "first|first player|first seat|first chair|first to act|went first|starter|lead",
    "notes": "notes|note|comments|comment|remarks|remark|observations|notizen",
    "round": "round|runde",
    "seat": "seat|chair|actor|by|position",
    "name": "player|name|your name|player name|respondent|who|what is your name|whats your name|"
    "who are you|nickname|full name|first name|your first name|playtester|tester|participant|"
    "name or nickname|what is your first name",
    "action": "action|move|action taken|action type|choice|aktion",
    "target": "target|target seat|target chair|target player|on|against|victim|ziel",
    "cards": "cards|card count",
    "amount": "amount|chips|bet size",
}
_ROLE_OF = {
    heading.replace(" ", ""): role
    for role, headings in _SYNONYMS.items()
    for heading in headings.split("|")
}
_FILLER = {"no", "nr", "num", "number", "of", "the", "id", "name", "in", "n", "which", "title"}
_TIME_UNITS = {"s", "sec", "secs", "second", "seconds", "min", "mins", "minute", "minutes"}
_IN_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]|\{.*?\}|\b[hms]+(:[hms]+)+\b", re.IGNORECASE)


@lru_cache(maxsize=4096)
def role_of(heading: str) -> str | None:
    """
    >>> role_of("No. of players"), role_of("Time (min)"), role_of("Player 2")
    ('players', 'duration', 'chair')
    """
    words = words_of(_IN_BRACKETS.sub(" ", heading[:400])).split()
    bare = [word for word in words if word not in _FILLER | _TIME_UNITS]
    if not bare and _TIME_UNITS & set(words):
        return "duration"
    if re.fullmatch(r"(?:player|seat|chair|p) ?(?:\d|10)", " ".join(bare)):
        return "chair"
    return _ROLE_OF.get("".join(words)) or _ROLE_OF.get("".join(bare))


def is_a_question(heading: str) -> bool:
    is_a_sentence = len(heading.split()) > 2 and heading.endswith((".", "]"))
    return bool(re.search("[?\uff1f\u061f]", heading) or is_a_sentence or topic_of(heading))
