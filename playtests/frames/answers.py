"""The frame of answers. Most answers are repeats, so each distinct one is read only once."""

import json
from math import nan
from typing import Any

import numpy as np
import pandas as pd

from playtests import feedback
from playtests.frames.rows import AnswerRow
from sessions.store.log import Log
from sessions.store.personal import bodies

_OF_THE_ANSWER = ["topic", "question", "kind", "rating", "text", "given", "scale"]
_ROWS = (
    "SELECT session, nullif(player, ''), substr(key, 8), at, body FROM personal "
    "WHERE key BETWEEN ? AND ? ORDER BY rowid"
)
_RESPONSES_AT_ONCE = 2000


def answers_frame(log: Log, sessions: set[str]) -> pd.DataFrame:
    responses, ratings = (
        [row for row in log.database.run(_ROWS, *keys) if row[0] in sessions]
        for keys in ((feedback.RESPONSE,) * 2, ("rating/", "rating0"))
    )
    distinct: dict[object, int] = {}
    read: list[tuple[object, ...]] = []
    codes, sizes, sent = [], [], []
    for first in range(0, len(responses), _RESPONSES_AT_ONCE):
        for body in bodies(log.database, responses[first : first + _RESPONSES_AT_ONCE]):
            sizes.append(len(body["answers"]))
            sent.append(body["sent"])
            for answer in body["answers"]:
                key = repr(answer) if "scale" in answer else tuple(answer.values())
                if (code := distinct.get(key)) is None:
                    code = distinct[key] = len(read)
                    read.append(_read(answer))
                codes.append(code)
    rows = np.array([*responses, *ratings], object).reshape(-1, 5)
    rating_codes, given = pd.factorize(rows[len(responses) :, 4])
    places = np.concatenate([np.array(codes, np.intp), rating_codes + len(read)])
    deal = feedback.Question("deal", "rating", feedback.DEAL_QUESTION)._asdict()
    read += [_read(deal | {"value": json.loads(body)["rating"]}) for body in given]
    rows[: len(responses), 2], rows[: len(responses), 3] = None, sent
    owners = np.repeat(np.arange(len(rows)), sizes + [1] * len(ratings))
    frame = pd.concat(
        [
            _taken(rows[:, :4], ["session", "player", "deal", "at"], owners),
            _taken(read, _OF_THE_ANSWER, places),
        ],
        axis=1,
    )
    return frame[list(AnswerRow._fields)]


def _taken(rows: Any, columns: list[str], places: Any) -> pd.DataFrame:
    kinds = {column: float if column in ("rating", "at") else "str" for column in columns}
    frame = pd.DataFrame(rows, columns=columns, dtype=object).astype(kinds)
    return frame.take(places).reset_index(drop=True)


def _read(answer: dict[str, Any]) -> tuple[object, ...]:
    about = answer["topic"], answer["wording"], answer["kind"]
    if answer["kind"] != "rating":
        return *about, nan, answer["value"], answer.get("given"), None
    scale = "{} to {}".format(*answer.get("scale", feedback.USUAL_SCALE))
    return *about, answer["value"], None, feedback.given_in(answer), scale
