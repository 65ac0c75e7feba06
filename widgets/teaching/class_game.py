"""The whole class against a bot, on the projector. The teacher taps for them."""

from collections.abc import Hashable
from random import Random
from typing import NamedTuple

from engine import liars
from engine.exercises.levels import Level
from engine.languages import _
from sessions.classes import course
from sessions.people import devices
from sessions.session import Session
from sessions.tables.autopilot import SlowWork
from sessions.tables.table import Table
from widgets.core.confirm import Confirm
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.games.liars import LiarsPanel
from widgets.games.local import BOT_LEVELS
from widgets.games.table import THE_CLASS
from widgets.lessons.course import stops_for
from widgets.teaching.live import hands_up

_BOOKMARK = "class-game"


class Vote(NamedTuple):
    turn: int
    believe: int
    liar: int


class ClassTable(LiarsPanel):
    template = "teaching/class_table.html"
    vote: Vote | None = None

    def speaks_to(self, player: str) -> bool:
        """Sentences name the class, since the teacher taps for it."""
        return False

    @property
    def vote_on_the_call(self) -> Vote | None:
        """The show of hands that has just ended the round, if one did."""
        return self.vote if self.vote and self.vote.turn + 1 == self.table.turn else None

    def count_hands(self, turn: int, form: Form) -> None:
        believe, liar = hands_up(form, "believe"), hands_up(form, "liar")
        if believe == liar:
            raise ValueError(_("There is no majority. Let them argue, and count again."))
        self.play(turn, "accept" if believe > liar else "liar")
        self.vote = Vote(turn, believe, liar)


class ClassGame(Panel):
    """Its games are nobody's work, so they are kept apart from any class's marks."""

    template = "teaching/class_game.html"

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.confirm = visitor, Confirm()
        self.bots = {"": _("As the level has it")} | {
            bot: _(how) for bot, how in BOT_LEVELS.items()
        }
        levels: list[Level] = [stop.level for stop in stops_for(visitor) if stop.level]
        self.levels = {str(level.number): level for level in levels}
        self.names = {number: level.name for number, level in self.levels.items()}
        self.game: ClassTable | None = None

    def refresh(self) -> Hashable:
        """Another tab, such as the laptop's own screen, shows the same game."""
        record = devices.recall(self.visitor.log, self.visitor.device, _BOOKMARK)
        self.level = self.levels.get(record.body["level"]) if record else None
        table = record.body["table"] if record else None
        if table != (self.game.table.id if self.game else None):
            opened = Table(self.visitor.log, table) if table else None
            self.game = ClassTable(opened, opened.people) if opened else None
        return table, self.game and self.game.refresh()

    @property
    def value(self) -> object:
        return self.game and self.game.value

    @property
    def suggested(self) -> str:
        """The level after the last one played."""
        numbers = list(self.levels)
        played = numbers.index(str(self.level.number)) if self.level else -1
        return numbers[min(played + 1, len(numbers) - 1)]

    def due_work(self) -> SlowWork | None:
        return self.game.due_work() if self.game else None

    def start(self, form: Form) -> None:
        log, number = self.visitor.log, form.choice("level", self.levels)
        level, bot = self.levels[number], form.choice("bot", self.bots)
        if bot in liars.BOTS:
            level = level._replace(bot=bot)
        with log.transaction():
            if record := devices.recall(log, self.visitor.device, _BOOKMARK):
                session = Session(log, record.session)
            else:
                session = Session.open(log, "practice", "On the projector")
            table = course.open_game(session, session.player_called(THE_CLASS), level, Random())
            self._remember(session.id, number, table.id)

    def leave(self) -> None:
        if self.game:
            self.game.table.close()
            self._remember(self.game.table.session, str(self.level and self.level.number), None)

    def _remember(self, session: str, level: str, table: str | None) -> None:
        log, device = self.visitor.log, self.visitor.device
        devices.remember(log, device, _BOOKMARK, session, level=level, table=table)
