"""A stored answer, read back with its question."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from engine.exercises import DRILLS, OWN, VOTE, Asked
from engine.exercises.exercise import SKILLS, Exercise, Marking
from engine.languages import N_, _
from sessions.store.personal import Record

KINDS = ("check", "answer", "own", "live")
"""The first part of the keys that answers are stored under."""


class Answered(NamedTuple):
    record: Record

    @property
    def asked(self) -> Asked:
        return Asked.of(self.record.body)

    def exercise(self) -> Exercise:
        """With the key by which it is marked, which the teacher may have changed."""
        exercise, new_key = self.asked.exercise(), self.record.body.get("new_key")
        return exercise.with_key(new_key) if new_key else exercise

    @property
    def marking(self) -> Marking:
        """Format 1 did not keep what was given."""
        body = self.record.body
        given = body.get("given") or ()
        given = given if isinstance(given, str) else tuple(given)
        return Marking(given, body["right"], body.get("misconception"))

    @property
    def where(self) -> str:
        kind, _slash, rest = self.record.key.partition("/")
        if kind == "check":
            return N_("check before") if rest.startswith("before") else N_("check after")
        if kind == "answer":
            return N_("game") if self.asked.about else N_("practice")
        return N_("class question") if kind == "live" else N_("notebook")

    @property
    def topic(self) -> str:
        drill, _seed, about = self.asked
        if drill == OWN and about:
            return str(self.record.body.get("name") or about["prompt"])
        if drill == VOTE:
            return _("Believe or call?")
        return _(SKILLS[DRILLS[drill].skill]) if drill in DRILLS else drill

    @property
    def own_question(self) -> str | None:
        """What tells one of the teacher's questions from another."""
        drill, _seed, about = self.asked
        return question_id(self.record.body.get("name") or about) if drill == OWN else None

    @property
    def counts(self) -> bool:
        """Towards marks. A guess at the start, a vote on luck and a second thought do not."""
        body = self.record.body
        is_marked = body["right"] is not None and body["drill"] != VOTE
        is_set_aside = body.get("again") or body.get("withdrawn")
        return is_marked and not is_set_aside and self.where != N_("check before")

    @property
    def is_a_miss(self) -> bool:
        """A vote on a claim is lost by luck, so it is none."""
        body = self.record.body
        return body["right"] is False and body["drill"] != VOTE and not body.get("withdrawn")


def question_id(name_or_question: str | Mapping[str, Any] | None) -> str:
    """Without a name, a question that is edited is a new one, unless only its ``why`` changed."""
    known = name_or_question
    known = {**known, "why": ""} if isinstance(known, Mapping) else known
    return hashlib.sha256(json.dumps(known, sort_keys=True).encode()).hexdigest()[:16]
