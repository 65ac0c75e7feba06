"""What an archive may hold. It may come from anyone, and none of it was typed into our forms."""

import re
from math import isfinite
from typing import Any

from playtests import feedback
from sessions.session import DUPLICATES, EXPERIENCE, KNOWN_AS, SOURCES, day_in, details
from sessions.store.database import NewerError
from sessions.store.log import Event
from sessions.store.personal import Record
from sessions.text import NAME_LENGTH, NOTE_LENGTH, TITLE_LENGTH
from sessions.versions import Version

FAULTS = (LookupError, TypeError, AttributeError, ValueError, OverflowError, RecursionError)
LAST_MOMENT = 7_300_000_000
"""Early in the year 2201."""
_LONGEST_TEXT = 10_000
"""A version with ten actions of its own, as JSON."""
_ID = re.compile(r"[\w-]{1,80}", re.ASCII)
_MOST = {"players": 10, "round": 100, "cards": 12, "amount": 1_000_000, "seconds": 86_400}


def in_words(error: Exception) -> str:
    said = isinstance(error, ValueError)
    return str(error).rstrip(".")[:300] if said else "a part is missing or of the wrong type"


def finite(text: str) -> float:
    if not isfinite(number := float(text)):
        raise ValueError(f"{text} is not a number")
    return number


def check_ids(*ids: str) -> None:
    if not all(map(_ID.fullmatch, ids)):
        raise ValueError("an id is not one")


def check_own_ids(*ids: str) -> None:
    """A stream's or an alias's. As they are random, none can be what the log calls its own."""
    if not all(re.fullmatch("(?:copy-)?[0-9a-f]{24}", each) for each in ids):
        raise ValueError("an id is not one that Bluff Lab makes")


def _check_moment(at: float) -> None:
    if not 0 <= at <= LAST_MOMENT:
        raise ValueError("a time is not a real one")


def _check_text(text: Any, what: str, limit: int) -> None:
    str.encode(text)  # refuses anything but text that can be stored
    if len(text) > limit:
        raise ValueError(f"{what} has {len(text):,} characters, and the limit is {limit:,}")


def _check_texts(value: Any) -> None:
    if isinstance(value, str):
        _check_text(value, "a text", _LONGEST_TEXT)
    elif isinstance(value, dict):
        _check_texts([*value.keys(), *value.values()])
    elif isinstance(value, list):
        for each in value:
            _check_texts(each)


def check_event(stream_kind: str, event: Event, size: int) -> None:
    _check_moment(event.at)
    _check_text(event.kind, "an event’s kind", TITLE_LENGTH)
    body = dict(event.body)
    if size > _LONGEST_TEXT:
        _check_texts(body)
    if stream_kind == "playtest" and event.kind in ("opened", "edited"):
        if body["kind"] != "playtest" or body["source"] not in SOURCES:
            raise ValueError("it holds something other than playtests")
        version = Version.from_body(body["version"])
        details("playtest", body["name"], body["source"], day_in(body), body["place"], version)
        if body.get("other"):
            Version.from_body(body["other"]).tidied()
    elif stream_kind == "playtest":
        raise NewerError("It", f"it has an event called “{event.kind}”")
    elif event.kind == "entered":
        _check_deal(body["number"], body["known"])
    elif event.kind == "struck":
        for number in body["deals"]:
            _check_deal(number, {})
    elif event.kind == "listed":
        for number, known in body["deals"]:
            _check_deal(number, known)


def _check_deal(number: int, known: dict[str, Any]) -> None:
    for part in (known, *known.get("actions", ())):
        people = [each for key in ("winners", "people", "chairs") for each in part.get(key, ())]
        people += map(part.get, ("first", "seat", "target"))
        chairs = [each for each in people if each is not None and not isinstance(each, str)]
        is_sound = all(0 <= part.get(key, 0) <= most for key, most in _MOST.items())
        if not (is_sound and 0 <= number <= 1_000_000 and set(chairs) <= set(range(1, 11))):
            raise ValueError(f"a number in deal {number} is out of range")


def check_record(record: Record) -> None:
    body, key = record.body, record.key
    _check_moment(record.at)
    check_ids(record.player or "table", key.removeprefix("rating/"))
    if key == "profile":
        for name in (body["name"], *body.get("formerly", ())):
            _check_text(name, "a name", NAME_LENGTH)
        if body["experience"] not in (None, *EXPERIENCE):
            raise ValueError(f"experience is one of {', '.join(EXPERIENCE)}")
    elif key == feedback.RESPONSE:
        _check_moment(body["sent"] or 0)
        check_ids(*body.get("formerly", ()))
        for answer in body["answers"]:
            _check_answer(answer)
    elif key.startswith("rating/"):
        _check_rating(body["rating"])
    elif key == KNOWN_AS:
        for name, day in body["labels"]:
            _check_text(name, "a playtest’s name", 3 * TITLE_LENGTH)
            day_in({"date": day})
    elif key == DUPLICATES:
        check_ids(*body, *body.values())
    else:
        raise NewerError("It", f"it has a record called “{key}”")


def _check_answer(answer: dict[str, Any]) -> None:
    if answer["kind"] not in feedback.STORED_KINDS:
        raise NewerError("It", f"it has an answer of kind “{str(answer['kind'])[:40]}”")
    for part in ("topic", "wording"):
        _check_text(answer[part], "a question", NOTE_LENGTH)
    _check_text(answer.get("given", ""), "an answer", NOTE_LENGTH)
    if answer["kind"] == "rating":
        _check_rating(answer["value"])
        worst, best = answer.get("scale", feedback.USUAL_SCALE)
        if not (0 <= worst < 1000 and 0 <= best < 1000):
            raise ValueError("a rating’s scale is out of range")
    else:
        _check_text(answer["value"], "an answer", NOTE_LENGTH)


def _check_rating(rating: float) -> None:
    if not 1 <= rating <= 5:
        raise ValueError("a rating is not from 1 to 5")
