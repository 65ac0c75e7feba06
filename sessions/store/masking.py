"""Masking names in what people have written: recorders' notes, and players' comments."""

import json
import re
from collections.abc import Callable
from typing import Any

from sessions.store.database import Database
from sessions.text import folded

MASK = "[name]"
IsName = Callable[[str], bool]
"""Whether a folded word is part of a name that is to be masked."""
_NOTES = ("note", "notes", "preface")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]")
"""Thai, Japanese, Chinese and Korean, in which a name runs into the words around it."""
_LONGEST_UNSPACED_NAME = 8


def masked(text: str, is_name: IsName) -> str:
    """
    >>> masked("Ada Byron took ages, said ADA’s friend", {"ada", "byron"}.__contains__)
    '[name] took ages, said [name]’s friend'
    """

    def in_word(found: re.Match[str]) -> str:
        word = found[0]
        if word == MASK or word.isdecimal() or word.lower() in ("you", "player"):
            return word
        if is_name(folded(word)):
            return MASK
        return _masked_within(word, is_name) if _UNSPACED.search(word) else word

    changed = re.sub(r"\[name\]|\w\w+", in_word, text)
    return text if changed == text else re.sub(r"\[name\](?:[ -]?\[name\])+", MASK, changed)


def _masked_within(word: str, is_name: IsName) -> str:
    for size in range(_LONGEST_UNSPACED_NAME, 1, -1):
        for part in [word[start : start + size] for start in range(len(word) - size + 1)]:
            if is_name(folded(part)):
                word = word.replace(part, MASK)
    return word


def with_notes(body: Any, change: Callable[[str], str]) -> Any:
    """An event's body, with each note in it changed. A rules version is left as it is."""
    if isinstance(body, list | tuple):
        return [with_notes(each, change) for each in body]
    if not isinstance(body, dict):
        return body
    changed = {}
    for key, value in body.items():
        if key in _NOTES and isinstance(value, str):
            changed[key] = change(value)
        else:
            changed[key] = value if key == "version" else with_notes(value, change)
    return changed


def with_comments(response: dict[str, Any], change: Callable[[str], str]) -> dict[str, Any]:
    """A response, with its own words changed. A player called Lock does not unmake an action."""
    answers = [
        each | {"value": change(each["value"])} if each["kind"] in ("text", "choice") else each
        for each in response["answers"]
    ]
    return response | {"answers": answers}


def mask_session(database: Database, session: str, is_name: IsName) -> bool:
    """Returns whether any note was changed."""

    def mask(text: str) -> str:
        return masked(text, is_name)

    responses = "SELECT rowid, body FROM personal WHERE session = ? AND key GLOB '*feedback'"
    for row, stored in database.run(responses, session):
        if (body := with_comments(json.loads(stored), mask)) != json.loads(stored):
            database.run("UPDATE personal SET body = ? WHERE rowid = ?", json.dumps(body), row)
    noted = (
        "SELECT stream, number, body FROM streams JOIN events ON stream = id "
        "WHERE (session = ? AND instr(body, '\"note')) OR id = 'journal'"
    )
    changed = [
        (json.dumps(body), stream, number)
        for stream, number, stored in database.run(noted, session)
        if (body := with_notes(json.loads(stored), mask)) != json.loads(stored)
    ]
    database.run_many("UPDATE events SET body = ? WHERE stream = ? AND number = ?", changed)
    return bool(changed)
