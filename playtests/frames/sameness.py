"""One deal, playtest or player that came in by two ways is counted once."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from playtests.frames import copied
from playtests.frames.packing import Packed, deals_in, without
from sessions.session import TWINS
from sessions.store.log import Log, StreamInfo

_IDS = ("session", "group", "player", "target_player")


def each_deal_once(log: Log, streams: Sequence[StreamInfo], packed: list[Packed]) -> list[Packed]:
    twins = {record.session: record.body for record in log.personal.find(TWINS)}
    return [
        without(rows, twins[info.session]) if info.session in twins else rows
        for info, rows in zip(streams, without_copies(streams, packed), strict=True)
    ]


def without_copies(streams: Sequence[StreamInfo], packed: list[Packed]) -> list[Packed]:
    """A copied deal gives way to its original."""
    originals = {copied.PREFIX + info.id: rows for info, rows in zip(streams, packed, strict=True)}
    return [
        without(rows, {deal.id for deal in deals_in(originals[info.id])})
        if info.id in originals
        else rows
        for info, rows in zip(streams, packed, strict=True)
    ]


def translate_ids(frame: pd.DataFrame, current: Mapping[str, str]) -> pd.DataFrame:
    for column in frame.columns.intersection(list(_IDS)) if current else ():
        frame[column] = _translated(frame[column], current)
    return frame


def _translated(column: "pd.Series[Any]", current: Mapping[str, str]) -> Any:
    names = [current.get(each, each) for each in column.cat.categories]
    codes, categories = pd.factorize(pd.Index(names, dtype="str"), sort=True)
    return pd.Categorical.from_codes(
        np.append(codes, -1).astype(np.int32)[column.cat.codes], categories
    )
