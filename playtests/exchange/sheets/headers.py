"""Telling a sheet's kind and its columns from the words in its header."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from playtests.topics import topic_of

_SYNONYMS = {
    "playtest": "session|playtest|play test|test|event|night|game night|evening|group|meeting|"
    "sitzung|which session did you attend|which playtest did you attend",
    "date": "date|day|when|played|played on|date played|session date|playtest date|datum|"
    "when did you play",
    "time": "timestamp|time stamp|submitted|submitted at|submit date|completion time|end date|"
    "recorded date|date submitted|sent|zeitstempel|horodateur|marca temporal|submit date utc",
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
_CONTACT = re.compile(
    r"\be ?mail|\bip\b|\bipaddress|\b(?:tele)?phone\b|^username$|latitude|longitude|^recipient"
)
_HOUSEKEEPING = re.compile(
    r"(?:respons?e|respondent|collector|submission|network)? ?id|start (?:time|date)(?: utc)?"
    r"|last modified time|total (?:points|score)|score|progress|finished|status|response type"
    r"|duration in seconds|external (?:data )?reference|distribution channel|(?:user )?language"
    r"|q recaptcha score|quiz feedback|grade posted time|custom data \d+|token"
)
_QUIZ_MARKS = re.compile(r"(?:Points|Feedback) - .*|.* \[(?:Score|Feedback)\]")
_COLUMN_OF = {
    word.replace(" ", ""): column
    for column, words in _SYNONYMS.items()
    for word in words.split("|")
}
_FILLER = {"no", "nr", "num", "number", "of", "the", "id", "name", "in", "n", "which", "title"}
_TIME_UNITS = {"s", "sec", "secs", "second", "seconds", "min", "mins", "minute", "minutes"}


def _spaced(heading: str) -> str:
    text = unicodedata.normalize("NFKC", heading[:400])
    return re.sub("['’]", "", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)).lower()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)


@lru_cache(maxsize=4096)
def role_of(heading: str) -> str | None:
    words = _words(re.sub(r"\(.*?\)|\[.*?\]|\{.*?\}|\b[hms]+(:[hms]+)+\b", " ", _spaced(heading)))
    bare = [word for word in words if word not in _FILLER | _TIME_UNITS]
    if not bare and _TIME_UNITS & set(words):
        return "duration"
    if re.fullmatch(r"(?:player|seat|chair|p) ?(?:\d|10)", " ".join(bare)):
        return "chair"
    return _COLUMN_OF.get("".join(words)) or _COLUMN_OF.get("".join(bare))


def asks_for_contact(heading: str) -> bool:
    return bool(_CONTACT.search(" ".join(_words(_spaced(heading)))))


def is_housekeeping(heading: str) -> bool:
    """What a form service adds of its own accord."""
    words = " ".join(_words(_spaced(heading)))
    return heading == "#" or bool(_HOUSEKEEPING.fullmatch(words) or _QUIZ_MARKS.fullmatch(heading))


def _is_a_question(heading: str) -> bool:
    is_sentence = len(heading.split()) > 2 and heading.endswith((".", "]"))
    return bool(topic_of(heading)) or "?" in heading or is_sentence


def sheet_kind(columns: Iterable[tuple[str, str | None]]) -> str | None:
    """``actions``, ``deals`` or ``feedback``, if these headings and roles are those of one."""
    columns = list(columns)
    roles = {role for _, role in columns}
    if "action" in roles and roles & {"deal", "seat"}:
        return "actions"
    unknown = [heading for heading, role in columns if heading and role is None]
    of_deals = len(roles & {"deal", "duration", "winner", "players"})
    if of_deals >= 2 and roles & {"deal", "winner"} and not any(map(topic_of, unknown)):
        return "deals"
    if of_deals >= 3:
        return "deals"
    asks = any(map(_is_a_question, unknown)) and roles & {"time", "playtest", "name", "date"}
    if asks or any(map(topic_of, unknown)) or roles & {"rating", "choice", "ticks", "comment"}:
        return "feedback"
    if of_deals >= 2 or ("playtest" in roles and "deal" in roles):
        return "deals"
    if unknown and ("time" in roles or {"playtest", "name"} <= roles):
        return "feedback"
    return "deals" if {"playtest", "duration"} <= roles else None


def likeness(row: list[str]) -> float:
    """How many kinds of column it names. Among rows that name none, the widest is the likeliest."""
    known = {role_of(cell) or topic_of(cell) for cell in row[:100]} - {None}
    return len(known) * len(row[1:2]) + min(sum(map(bool, row)), 99) / 100
