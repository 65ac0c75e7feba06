"""Telling a sheet's kind and its columns from the words in its header."""

import re
import unicodedata

from playtests.exchange.files import Row, cell_text

_SYNONYMS = {
    "session": (
        "session|playtest|play test|test|event|night|game night|evening|group|meeting|sitzung"
    ),
    "date": "date|day|when|played|played on|date played|session date|playtest date|datum",
    "timestamp": "timestamp|time stamp|submitted|submitted at|submit date|completion time|"
    "date submitted|sent|zeitstempel",
    "place": "place|location|venue|where|ort",
    "version": "version|rules|rules version|ruleset|rule set|variant",
    "deal": "deal|hand|game|spiel",
    "players": "players|player count|people|table size|spieler",
    "duration": "duration|time|time taken|length|elapsed|elapsed time|how long|deal time|dauer|"
    "deal length|deal duration|game length|play time|playtime|total time|think time|turn time",
    "winner": "winner|winners|won|won by|who won|winning seat|winner seat|winning chair|gewinner",
    "first": "first|first player|first seat|first chair|first to act|went first|starter|lead",
    "notes": "notes|note|comments|comment|remarks|remark|observations|notizen",
    "round": "round|runde",
    "seat": "seat|chair|actor|by|position",
    "player": "player|name|your name|player name|respondent|who",
    "action": "action|move|action taken|action type|choice|aktion",
    "target": "target|target seat|target chair|target player|on|against|victim|ziel",
    "cards": "cards|card count",
    "amount": "amount|chips|bet size",
    "private": "email|e mail|email address|username|ip address|start time|response|phone",
}
_COLUMN_OF = {
    word.replace(" ", ""): column
    for column, words in _SYNONYMS.items()
    for word in words.split("|")
}
_FILLER = {"no", "nr", "num", "number", "of", "the", "id", "name", "in", "n", "which", "title"}
_TIME_UNITS = {"s", "sec", "secs", "second", "seconds", "min", "mins", "minute", "minutes"}
_TOPICS = {
    "least useful": r"least useful|useless",
    "favourite": r"favou?rite",
    "change": r"change|improve|suggest",
    "confusing": r"confus|dull",
    "best": r"best moment",
    "again": r"again|replay",
    "enjoyment": r"enjoy|\bfun\b",
    "clarity": r"clear|clarity|understand",
    "control": r"control|luck|choices",
    "pace": r"\bpac(e|ing)\b|speed",
}


def column_of(header: object) -> str | None:
    text = unicodedata.normalize("NFKC", cell_text(header))
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()
    words = re.findall(r"[^\W_]+", re.sub(r"\(.*?\)|\[.*?\]|\b[hms]+(:[hms]+)+\b", " ", text))
    bare = [word for word in words if word not in _FILLER | _TIME_UNITS]
    if not bare and _TIME_UNITS & set(words):
        return "duration"
    return _COLUMN_OF.get("".join(words)) or _COLUMN_OF.get("".join(bare))


def topic_of(header: object) -> str | None:
    """Which of our own questions a form's question is about, if any."""
    text = cell_text(header).lower()
    return next((topic for topic, words in _TOPICS.items() if re.search(words, text)), None)


def kind_of(row: Row) -> str | None:
    """``actions``, ``deals`` or ``feedback``, if this row is the header of one."""
    columns = {column_of(cell) for cell in row}
    if {"action", "deal"} <= columns or {"action", "seat"} <= columns:
        return "actions"
    if len(columns & {"deal", "duration", "winner", "players"}) >= 2:
        return "deals"
    asks = any(
        topic_of(cell) or cell_text(cell).endswith("?") for cell in row if not column_of(cell)
    )
    if asks and columns & {"timestamp", "session", "player", "date"}:
        return "feedback"
    if {"session", "timestamp"} <= columns:
        return "feedback"
    return "deals" if "session" in columns and columns & {"deal", "duration"} else None


def likeness(row: Row) -> int:
    return len({column_of(cell) or topic_of(cell) for cell in row[:60]} - {None}) * len(row[1:2])
