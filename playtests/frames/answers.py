"""The frame of answers. Most answers are repeats, so each distinct one is read only once."""

import json
from math import nan
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from playtests import feedback
from playtests.frames.rows import AnswerRow
from sessions.store.database import DamagedError
from sessions.store.log import Log

_OF_THE_SENDER = ["session", "player", "deal", "at"]
_OF_THE_ANSWER = ["topic", "question", "kind", "rating", "text", "given", "scale"]
_NUMBERS = ("rating", "at")
_RESPONSES = "SELECT session, nullif(player, ''), body FROM personal WHERE key = ? ORDER BY rowid"
_RATINGS = (  # most records are these, so the plus sign leaves the index unused
    "SELECT session, nullif(player, ''), substr(key, 8), at, body FROM personal "
    "WHERE +key BETWEEN 'rating/' AND 'rating0' ORDER BY rowid"
)
_DEAL = feedback.Question("deal", "rating", feedback.DEAL_QUESTION)._asdict()


class _Response(msgspec.Struct):
    sent: float | None
    answers: list[msgspec.Raw]


def coded_answers(log: Log, sessions: set[str]) -> pd.DataFrame:
    """Each column of text is categorical."""
    responses = [r for r in log.database.run(_RESPONSES, feedback.RESPONSE) if r[0] in sessions]
    ratings = [row for row in log.database.run(_RATINGS) if row[0] in sessions]
    decode = msgspec.json.Decoder(_Response).decode
    distinct: dict[bytes, int] = {}
    codes, sizes, senders = [], [], []
    try:
        for session, player, stored in responses:
            response = decode(stored)
            senders.append((session, player, None, response.sent, None))
            sizes.append(len(response.answers))
            codes += [distinct.setdefault(a, len(distinct)) for a in map(bytes, response.answers)]
        rows = np.array([*senders, *ratings], object).reshape(-1, 5)
        rating_codes, given = pd.factorize(rows[len(senders) :, 4])
        read = [_read(msgspec.json.decode(answer)) for answer in distinct]
        read += [_read(_DEAL | {"value": json.loads(body)["rating"]}) for body in given]
    except (ValueError, TypeError, KeyError):
        raise DamagedError(log.database.path, "some of its answers are garbled") from None
    places = np.concatenate([np.array(codes, np.intp), rating_codes + len(distinct)])
    owners = np.repeat(np.arange(len(rows)), sizes + [1] * len(ratings))
    columns = _taken(rows, _OF_THE_SENDER, owners)
    columns |= _taken(np.array(read, object).reshape(-1, 7), _OF_THE_ANSWER, places)
    return pd.DataFrame({name: columns[name] for name in AnswerRow._fields}, copy=False)


def _taken(rows: Any, names: list[str], places: Any) -> dict[str, Any]:
    return {
        name: (column.astype(float) if name in _NUMBERS else _coded(column)).take(places)
        for name, column in zip(names, rows.T, strict=False)
    }


def _coded(texts: Any) -> "pd.Categorical[Any]":
    codes, words = pd.factorize(texts)
    return pd.Categorical.from_codes(codes, pd.Index(words, dtype="str"), validate=False)


def _read(answer: dict[str, Any]) -> tuple[object, ...]:
    about = answer["topic"], answer["wording"], answer["kind"]
    if answer["kind"] != "rating":
        return *about, nan, answer["value"], answer.get("given"), None
    scale = "{} to {}".format(*answer.get("scale", feedback.USUAL_SCALE))
    return *about, answer["value"], None, feedback.given_in(answer), scale
