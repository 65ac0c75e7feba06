"""The frames of players and of their answers, which are read from the log afresh each time."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from math import nan
from typing import Any

import msgspec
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
        rows = [*_responses(log, sessions), *_deal_ratings(log, sessions)]
    frame = pd.DataFrame(rows, columns=[*_OF_THE_RECORD, *_OF_THE_ANSWER], dtype=object)
    frame = frame.astype(dict.fromkeys(frame, "str") | {"at": float, "rating": float})
    return frame.assign(at=timestamps(frame["at"]))


def _responses(log: Log, sessions: set[str]) -> Iterator[tuple[Any, ...]]:
    @cache  # most answers are repeats
    def read(stored: bytes) -> tuple[Any, ...]:
        return _answer_columns(msgspec.json.decode(stored))

    for session, player, _, _, response in _records(log, sessions, IS_RESPONSE, _Response):
        for answer in response.answers:
            yield session, player or None, None, response.sent, *read(bytes(answer))


def _deal_ratings(log: Log, sessions: set[str]) -> Iterator[tuple[Any, ...]]:
    @cache
    def read(rating: float) -> tuple[Any, ...]:
        return _answer_columns(_DEAL_QUESTION | {"value": rating})

    for session, player, key, at, body in _records(log, sessions, IS_RATING, _Rating):
        yield session, player or None, key.removeprefix("rating/"), at, *read(body.rating)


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
