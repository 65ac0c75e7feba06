"""The frames of players and of their answers, which are read from the log afresh each time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import nan
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from playtests import feedback
from playtests.frames.rows import PlayerRow
from playtests.frames.tables import timestamps
from sessions.store.database import DamagedError
from sessions.store.log import Log

IS_PROFILE = "key = 'profile'"
IS_RESPONSE = f"key = '{feedback.RESPONSE}'"
IS_RATING = "key GLOB 'rating/*'"
_DEAL_QUESTION = feedback.Question("deal", "rating", feedback.DEAL_QUESTION)._asdict()
_OF_THE_RECORD = ["session", "player", "deal", "at"]
_OF_THE_ANSWER = ["topic", "question", "kind", "rating", "text", "given", "scale"]


class _Profile(msgspec.Struct):
    name: str | None = None
    experience: str | None = None


class _Response(msgspec.Struct):
    sent: float | None
    answers: list[msgspec.Raw]


class _Rating(msgspec.Struct):
    rating: float


def players(log: Log, sessions: set[str]) -> pd.DataFrame:
    with _naming_damage(log):
        rows = [
            (session, player, profile.name, profile.experience)
            for session, player, _, _, profile in _records(log, sessions, IS_PROFILE, _Profile)
        ]
    return pd.DataFrame(rows, columns=list(PlayerRow._fields), dtype="str")


def answers(log: Log, sessions: set[str]) -> pd.DataFrame:
    """The answers to the questionnaire, and then the ratings of single deals."""
    with _naming_damage(log):
        return pd.concat(
            [_responses(log, sessions), _deal_ratings(log, sessions)], ignore_index=True
        )


def _responses(log: Log, sessions: set[str]) -> pd.DataFrame:
    senders, sizes = [], []
    stored: list[bytes] = []
    for session, player, _, _, response in _records(log, sessions, IS_RESPONSE, _Response):
        senders.append((session, player or None, None, response.sent))
        sizes.append(len(response.answers))
        stored += map(bytes, response.answers)
    return _frame(senders, sizes, stored, msgspec.json.decode)


def _deal_ratings(log: Log, sessions: set[str]) -> pd.DataFrame:
    senders, ratings = [], []
    for session, player, key, at, body in _records(log, sessions, IS_RATING, _Rating):
        senders.append((session, player or None, key.removeprefix("rating/"), at))
        ratings.append(body.rating)
    return _frame(senders, 1, ratings, lambda rating: _DEAL_QUESTION | {"value": rating})


def _frame(
    senders: list[Any], sizes: list[int] | int, stored: list[Any], read: Callable[[Any], Any]
) -> pd.DataFrame:
    """Each sender gave so many of the stored answers. Most are repeats, and are read only once."""
    codes, distinct = pd.factorize(np.fromiter(stored, object))
    who = _typed(senders, _OF_THE_RECORD)
    who = who.assign(at=timestamps(who["at"])).take(np.repeat(who.index, np.array(sizes, int)))
    what = _typed([_answer_columns(read(each)) for each in distinct], _OF_THE_ANSWER).take(codes)
    return pd.concat([part.reset_index(drop=True) for part in (who, what)], axis="columns")


def _typed(rows: list[Any], columns: list[str]) -> pd.DataFrame:
    dtypes = {column: float if column in ("at", "rating") else "str" for column in columns}
    return pd.DataFrame(rows, columns=columns, dtype=object).astype(dtypes)


def _answer_columns(answer: dict[str, Any]) -> tuple[Any, ...]:
    """The values of ``_OF_THE_ANSWER``."""
    question = answer["topic"], answer["wording"], answer["kind"]
    if answer["kind"] != "rating":
        return *question, nan, answer["value"], answer.get("given"), None
    scale = "{} to {}".format(*answer.get("scale", feedback.USUAL_SCALE))
    return *question, answer["value"], None, feedback.given_in(answer), scale


def _records(log: Log, sessions: set[str], condition: str, body_type: type) -> Iterator[Any]:
    """The session, player, key, time and body of each record, oldest first."""
    decoder: msgspec.json.Decoder[Any] = msgspec.json.Decoder(body_type)
    query = f"SELECT session, player, key, at, body FROM personal NOT INDEXED WHERE {condition}"
    for session, player, key, at, body in log.database.run(query):
        if session in sessions:
            yield session, player, key, at, decoder.decode(body)


@contextmanager
def _naming_damage(log: Log) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, ValueError, TypeError, KeyError):
        raise DamagedError(log.database.path, "some of its names or answers are garbled") from None
