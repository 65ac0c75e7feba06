"""Learners' sittings of the check: which edition each takes, and starting one again."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.exercises import Asked
from engine.exercises.check import EDITIONS, LATEST
from sessions.classes.learner import Learner
from sessions.rooms.room import Room
from sessions.store.log import new_id
from sessions.store.personal import Record


class Sitting(NamedTuple):
    occasion: str
    edition: int
    answers: list[Record]

    @classmethod
    def among(cls, records: Iterable[Record], occasion: str) -> "Sitting":
        """Someone who began with an older edition keeps to it, so that their scores compare."""
        records = list(records)
        begun = [n for n in EDITIONS if any(_edition_of(each) == n for each in records)]
        edition = min(begun, default=LATEST)
        prefix = _prefix(occasion, edition)
        return cls(occasion, edition, [each for each in records if each.key.startswith(prefix)])

    @property
    def length(self) -> int:
        return len(EDITIONS[self.edition])

    @property
    def score(self) -> int | None:
        """Once it is finished."""
        finished = len(self.answers) == self.length
        return sum(each.body["right"] for each in self.answers) if finished else None

    @property
    def next_key(self) -> str:
        return f"{_prefix(self.occasion, self.edition)}{len(self.answers)}"

    def next_question(self, learner: Learner) -> Asked:
        """Fixed, so that a reload gives no new question. Neighbours get other cards."""
        afresh = learner.note(f"check-reset/{self.occasion}").get("mark", "")
        seed = f"{learner.player} {self.occasion}{afresh}"
        return Asked(EDITIONS[self.edition][len(self.answers)], seed)


def _prefix(occasion: str, edition: int) -> str:
    return f"check/{occasion}/" if edition == 1 else f"check/{occasion}-{edition}/"


def _edition_of(record: Record) -> int:
    return int(record.key.split("/")[1].partition("-")[2] or 1)


def set_open(room: Room, occasion: str, is_open: bool) -> None:
    with room.changing():
        others = [each for each in room.settings.open_checks if each != occasion]
        room.configure(open_checks=[*others, occasion] if is_open else others)


def reset(room: Room, occasion: str, players: Iterable[str]) -> None:
    """Their answers go, and they get new cards."""
    personal, session = room.log.personal, room.session.id
    with room.changing():
        for player in players:
            for record in personal.find(f"check/{occasion}*", session, player):
                personal.drop(*record[:3])
            personal.put(session, player, f"check-reset/{occasion}", mark=new_id())
