"""Learners' sittings of the check: which one counts, who may sit it, and starting it again."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.exercises import Asked
from engine.exercises.check import EDITION, LENGTHS, QUESTIONS
from sessions.classes.joining import rows_of
from sessions.classes.learner import Learner
from sessions.rooms.room import Room
from sessions.store.log import new_id
from sessions.store.personal import Record


class Sitting(NamedTuple):
    occasion: str
    edition: int
    answers: list[Record]

    @classmethod
    def among(cls, records: Iterable[Record], occasion: str, row: str | None = None) -> "Sitting":
        """The first that was finished, or else the one to go on with.

        A student with joined rows may have begun one in each, and those are never mixed: they go
        on with that of the ``row`` that they are using. The earlier edition is only read.
        """
        begun: dict[tuple[str, int], Sitting] = {}
        for each in records:
            if each.key.startswith(f"check/{occasion}"):
                edition = _edition_of(each)
                fresh = cls(occasion, edition, [])
                begun.setdefault((each.player, edition), fresh).answers.append(each)
        if finished := [each for each in begun.values() if each.score is not None]:
            return min(finished, key=lambda sitting: sitting.answers[-1].at)
        unfinished = [
            sitting
            for (player, edition), sitting in begun.items()
            if edition == EDITION and row in (None, player)
        ]
        return max(unfinished, key=lambda s: len(s.answers), default=cls(occasion, EDITION, []))

    @property
    def length(self) -> int:
        return LENGTHS[self.edition]

    @property
    def score(self) -> int | None:
        """Once it is finished."""
        finished = len(self.answers) == self.length
        return sum(each.body["right"] for each in self.answers) if finished else None

    @property
    def _next_place(self) -> int:
        """The first without an answer. Work that is taken back can leave a gap."""
        answered = {int(each.key.rpartition("/")[2]) for each in self.answers}
        return min(set(range(self.length + 1)) - answered)

    @property
    def next_key(self) -> str:
        return f"check/{self.occasion}-{EDITION}/{self._next_place}"

    def next_question(self, learner: Learner) -> Asked:
        """Fixed, so that a reload gives no new question. Neighbours get other cards."""
        afresh = learner.note(f"check-reset/{self.occasion}").get("mark", "")
        seed = f"{learner.player} {self.occasion}{afresh}"
        return Asked(QUESTIONS[self._next_place], seed)


def _edition_of(record: Record) -> int:
    return int(record.key.split("/")[1].partition("-")[2] or 1)


def is_open(room: Room, occasion: str, player: str) -> bool:
    """To the whole class, or to this student."""
    if occasion in room.settings.open_checks:
        return True
    return not opened_for(room, occasion).isdisjoint(rows_of(room.log, room.session.id, player))


def opened_for(room: Room, occasion: str) -> set[str]:
    """Those who were sent to it one by one."""
    records = room.log.personal.find(f"check-open/{occasion}", room.session.id)
    return {each.player for each in records}


def open_for(room: Room, occasion: str, player: str) -> None:
    room.log.personal.put(room.session.id, player, f"check-open/{occasion}")


def set_open(room: Room, occasion: str, is_open: bool) -> None:
    """For everyone, so closing it also closes it for those who were sent to it."""
    with room.changing():
        others = [each for each in room.settings.open_checks if each != occasion]
        room.configure(open_checks=[*others, occasion] if is_open else others)
        for player in opened_for(room, occasion):
            room.log.personal.drop(room.session.id, player, f"check-open/{occasion}")


def reset(room: Room, occasion: str, players: Iterable[str] | None = None) -> None:
    """Their answers go, and they get new cards. Without ``players``, it is for everyone."""
    personal, session = room.log.personal, room.session.id
    with room.changing():
        if players is None:
            players = (*room.members, *room.removed)
        for player in players:
            for record in personal.find(f"check/{occasion}*", session, player):
                personal.drop(*record.primary_key)
            personal.put(session, player, f"check-reset/{occasion}", mark=new_id())
