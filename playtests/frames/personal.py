"""Reading players and answers. Most answers are repeats, so each distinct one is read once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, compress, count
from math import nan
from typing import Any

import msgspec
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from playtests import feedback
from playtests.frames.answers import CodedAnswers
from playtests.frames.rows import AnswerRow
from playtests.frames.unpacking import timestamps
from sessions.store.database import DamagedError
from sessions.store.log import Log

IS_PROFILE, IS_RESPONSE = "key = 'profile'", f"key = '{feedback.RESPONSE}'"
IS_RATING = "+key BETWEEN 'rating/' AND 'rating0'"
"""Most records are these, so the plus sign leaves the index unused."""
_PLAYER, _DEAL = "nullif(player, '')", "substr(key, length('rating/') + 1)"
_MILLISECONDS = "CAST(round(at * 1000) AS INTEGER)"  # as JSON, a float would lose digits
_ROWS_AT_ONCE = 4000
_OF_THE_ANSWER = ["topic", "question", "kind", "rating", "text", "given", "scale"]
_DEAL_QUESTION = feedback.Question("deal", "rating", feedback.DEAL_QUESTION)._asdict()


class _Profile(msgspec.Struct):
    name: str | None = None
    experience: str | None = None


class _Response(msgspec.Struct):
    sent: float | None
    answers: list[msgspec.Raw]


class _Rating(msgspec.Struct):
    rating: float


def players(log: Log, sessions: set[str]) -> pd.DataFrame:
    with _reading(log):
        profiles, owners, ids = _whole(_records(log, sessions, IS_PROFILE, _Profile, "player"))
    names, levels = [each.name for each in profiles], [each.experience for each in profiles]
    columns = {"session": owners, "player": ids, "name": names, "experience": levels}
    return pd.DataFrame(columns, dtype="str")


def answers(log: Log, sessions: set[str], lazily: bool) -> CodedAnswers:
    """With ``lazily``, the ratings of deals are only counted, until they are asked for."""
    responses = _responses(log, sessions)
    if not lazily:
        ratings = _ratings(log, sessions, len(responses))
        return CodedAnswers(responses, lambda: ratings)
    found = CodedAnswers(responses, lambda: _ratings(log, sessions, len(responses)))
    with _reading(log):
        parts = _records(log, sessions, IS_RATING, _Rating)
        counts = Counter([each.rating for bodies, _ in parts for each in bodies])
    found.rating_counts = pd.Series(counts, dtype=int)
    return found


def _responses(log: Log, sessions: set[str]) -> pd.DataFrame:
    code_of = defaultdict[bytes, int](count().__next__)

    def parts() -> Iterator[list[Any]]:
        for bodies, *senders in _records(log, sessions, IS_RESPONSE, _Response, _PLAYER):
            lists = [each.answers for each in bodies]
            stored = map(bytes, chain.from_iterable(lists))
            codes = np.fromiter(map(code_of.__getitem__, stored), np.intp)
            yield [[codes], map(len, lists), [each.sent for each in bodies], *senders]

    with _reading(log):
        codes, sizes, sent, owners, ids = _whole(parts())
        read = [_read(msgspec.json.decode(answer)) for answer in code_of]
    senders = np.repeat(np.arange(len(sizes)), np.array(sizes, np.intp))
    return _frame(
        read,
        np.concatenate(codes),
        session=_coded(owners).take(senders),
        player=_coded(ids).take(senders),
        deal=_coded([None]).repeat(len(senders)),
        at=timestamps(np.array(sent, float)[senders]),
    )


def _ratings(log: Log, sessions: set[str], first_row: int) -> pd.DataFrame:
    with _reading(log):
        parts = _records(log, sessions, IS_RATING, _Rating, _PLAYER, _DEAL, _MILLISECONDS)
        bodies, owners, ids, deals, milliseconds = _whole(parts)
    codes, values = pd.factorize(np.array([each.rating for each in bodies]))
    frame = _frame(
        [_read(_DEAL_QUESTION | {"value": value}) for value in values],
        codes,
        session=_coded(owners),
        player=_coded(ids),
        deal=_coded(deals),
        at=timestamps(np.array(milliseconds) / 1000),
    )
    return frame.set_axis(frame.index + first_row)


def _frame(distinct: list[tuple[object, ...]], codes: NDArray[Any], **columns: Any) -> pd.DataFrame:
    table = np.array(distinct, object).reshape(-1, len(_OF_THE_ANSWER))
    for name, column in zip(_OF_THE_ANSWER, table.T, strict=True):
        columns[name] = (column.astype(float) if name == "rating" else _coded(column)).take(codes)
    return pd.DataFrame({name: columns[name] for name in AnswerRow._fields}, copy=False)


def _read(answer: dict[str, Any]) -> tuple[object, ...]:
    about = answer["topic"], answer["wording"], answer["kind"]
    if answer["kind"] != "rating":
        return *about, nan, answer["value"], answer.get("given"), None
    scale = "{} to {}".format(*answer.get("scale", feedback.USUAL_SCALE))
    return *about, answer["value"], None, feedback.given_in(answer), scale


def _coded(texts: Iterable[str | None]) -> "pd.Categorical[Any]":
    codes, words = pd.factorize(np.fromiter(texts, object))
    return pd.Categorical.from_codes(codes, pd.Index(words, dtype="str"), validate=False)


def _records(
    log: Log, sessions: set[str], condition: str, body: type, *columns: str
) -> Iterator[list[list[Any]]]:
    """Lists of bodies, playtests and ``columns``, oldest first, in one or more parts.

    Fetching them as rows takes about twice as long.
    """
    arrays = ", ".join(f"json_group_array({each})" for each in ("session", *columns))
    query = (
        f"SELECT CAST(group_concat(body, ' ') AS BLOB), {arrays} FROM personal "
        f"WHERE {condition} AND rowid BETWEEN ? AND ?"
    )
    decode: Callable[[bytes], list[Any]] = msgspec.json.Decoder(body).decode_lines
    [(last,)] = log.database.run("SELECT coalesce(max(rowid), 0) FROM personal")
    for first in range(0, last + 1, _ROWS_AT_ONCE):
        [(stored, *listed)] = log.database.run(query, first, first + _ROWS_AT_ONCE - 1)
        bodies, owners, *others = decode(stored or b""), *map(msgspec.json.decode, listed)
        if len(bodies) != len(owners):
            raise ValueError("A record is not one JSON object.")
        if sessions.issuperset(owners):
            yield [bodies, owners, *others]
        else:
            wanted = [each in sessions for each in owners]
            yield [list(compress(each, wanted)) for each in (bodies, owners, *others)]


def _whole(parts: Iterable[list[Any]]) -> list[list[Any]]:
    return [list(chain.from_iterable(column)) for column in zip(*parts, strict=True)]


@contextmanager
def _reading(log: Log) -> Iterator[None]:
    try:
        with log.transaction("DEFERRED"):
            yield
    except (msgspec.DecodeError, ValueError, TypeError, KeyError):
        raise DamagedError(log.database.path, "some of its names or answers are garbled") from None
