"""The deals behind one row of a measure's table."""

import json
from typing import NamedTuple

from playtests.frames.frames import Frames
from playtests.measures.estimating import MOST_DEALS_KEPT, plain_label
from playtests.measures.shape import Shape
from playtests.measures.significance import Row


class Behind(NamedTuple):
    total: int
    deals: dict[str, float | None]
    """The latest of them, each with its own figure if that is known."""


class Tracer:
    """``estimate`` leaves a record of them. For any other table, its labels are matched."""

    def __init__(self, shape: Shape, frames: object) -> None:
        self._shape, self._frames = shape, frames
        record = shape.table.attrs.get("behind")
        self._record = None if record is None else json.loads(record)

    def behind(self, row: Row) -> Behind | None:
        """None if the row is not about deals."""
        if not isinstance(self._frames, Frames):
            return None
        if self._record is None:
            return self._by_labels(row, self._frames)
        for entry in self._record:
            if all(str(plain_label(row.get(name))) == v for name, v in entry["labels"].items()):
                return Behind(entry["count"], entry["deals"])
        return None

    def _by_labels(self, row: Row, frames: Frames) -> Behind | None:
        deals, labels = frames.finished, self._shape.labels
        if not labels or not set(labels) <= set(deals.columns) or "match" in row:
            return None
        for label in labels:
            deals = deals[deals[label] == row[label]]
        return Behind(len(deals), dict.fromkeys(deals["deal"][-MOST_DEALS_KEPT:]))
