"""Homework as a code: a learner's work, packed to be pasted into a message."""

import base64
import json
import math
import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any, NamedTuple

from sessions.classes.learner import Learner
from sessions.store.personal import to_json
from sessions.text import NAME_LENGTH, tidy

FORMAT = 1
SHORT_LENGTH = 4000
"""A message of this many characters fits the usual chat apps."""
MOST_RECORDS = 5000
MOST_BYTES = 2_000_000
MOST_CODES = 300
_KINDS = re.compile(
    r"answer/|check/(before|after)(-\d)?/\d\d?|own/[0-9a-f]{16}/\d{1,4}|level/\d{1,10}"
    r"|coding/\w{1,40}/(passed|missed)"
)
_CODE = re.compile(r"BLUFF(\d{1,4})\.([A-Za-z0-9+/]*)(\.END)?")
_ADDED_BY_MAIL = re.compile(r"[\s>\u00ad\u200b]+")


class Work(NamedTuple):
    key: str
    at: float
    body: dict[str, Any]


class HandIn(NamedTuple):
    sender: str
    """Random, and the same for all that one browser hands in."""
    name: str
    personal_code: str
    skipped: int
    """How many earlier answers it leaves out."""
    work: Sequence[Work]

    @classmethod
    def of(cls, learner: Learner, name: str, personal_code: str) -> "HandIn":
        records = learner.log.personal.find("*", learner.session, learner.player)
        keyed = (("answer/" if r.key.startswith("answer/") else r.key, r) for r in records)
        work = [Work(key, r.at, r.body) for key, r in keyed if _KINDS.fullmatch(key)]
        whole = cls(learner.player[:12], name, personal_code, 0, work)
        return whole.latest(MOST_RECORDS // 2)

    @property
    def answers(self) -> list[Work]:
        return [each for each in self.work if each.key == "answer/"]

    def keyed(self) -> list[Work]:
        """An answer is known by its number, so handing in again doubles nothing."""
        numbered = enumerate(self.answers, self.skipped)
        answers = [each._replace(key=f"answer/{self.sender}-{n}") for n, each in numbered]
        return [*answers, *(each for each in self.work if each.key != "answer/")]

    def latest(self, count: int) -> "HandIn":
        """With every check, level and coding exercise, but only so many other answers."""
        answers = self.answers
        dropped = max(0, len(answers) - count)
        others = [each for each in self.work if each.key != "answer/"]
        return self._replace(skipped=self.skipped + dropped, work=[*others, *answers[dropped:]])

    def short(self) -> "HandIn":
        fits = self
        while len(fits.code()) > SHORT_LENGTH and fits.answers:
            fits = fits.latest(len(fits.answers) * 9 // 10)
        return fits

    def code(self) -> str:
        """Like values stand together, which packs them to about half."""
        seconds = [round(each.at) for each in self.work]
        columns = defaultdict(list)
        for each in self.work:
            for field, value in each.body.items():
                columns[field].append(value)
        steps = [later - earlier for earlier, later in zip([0, *seconds], seconds, strict=False)]
        shapes = [" ".join([each.key, *each.body]) for each in self.work]
        packed = zlib.compress(to_json([*self[:4], shapes, steps, columns]).encode(), 9)
        return f"BLUFF{FORMAT}.{base64.b64encode(packed).decode().rstrip('=')}.END"


def read_codes(text: str) -> tuple[list[HandIn], list[str]]:
    """Every code in some text, such as a whole chat, and a sentence for each that is unusable."""
    read, refused = [], []
    for number, found in enumerate(_CODE.finditer(_ADDED_BY_MAIL.sub("", text)), 1):
        if number > MOST_CODES:
            raise ValueError(f"That is more than {MOST_CODES} codes. Give fewer at a time.")
        if int(found[1]) > FORMAT:
            refused.append(f"Code {number} is from a newer Bluff Lab. Update this one to read it.")
        elif hand_in := found[3] and _unpacked(found[2]):
            read.append(hand_in)
        else:
            refused.append(f"Code {number} is cut short or changed. Ask for it again, as a file.")
    return read, refused


def _unpacked(text: str) -> HandIn | None:
    with suppress(ValueError, TypeError, LookupError, AttributeError, ArithmeticError, zlib.error):
        unpacker = zlib.decompressobj()
        content = unpacker.decompress(base64.b64decode(text + "=="), MOST_BYTES)
        with suppress(RecursionError, StopIteration):
            return _checked(*json.loads(content)) if unpacker.eof else None
    return None


def _checked(
    sender: str, name: str, code: str, skipped: int, shapes: Any, steps: Any, columns: Any
) -> HandIn:
    values = {field: iter(column) for field, column in columns.items()}
    work = []
    for shape, at in zip(shapes, accumulate(map(float, steps)), strict=True):
        key, *fields = shape.split()
        work.append(Work(key, at, {field: next(values[field]) for field in fields}))
        if not (_KINDS.fullmatch(key) and math.isfinite(at) and 0 < at < 2**32):
            raise ValueError("This is not a learner's work.")
    if len(work) > MOST_RECORDS or not re.fullmatch(r"\w{1,24}", sender, re.ASCII):
        raise ValueError("This is not a hand-in.")
    to_json(work)  # refuses NaN
    name, code = tidy(name, "A name", NAME_LENGTH, required=True), tidy(code, "A code", NAME_LENGTH)
    return HandIn(sender, name, code, range(10**6)[skipped], work)
