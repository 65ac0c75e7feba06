"""A game on one device: choosing the players, then the table, which a reload comes back to."""

from collections.abc import Hashable, Sequence
from datetime import date

from engine import liars
from engine.games import GAMES, LIARS, TRINITY, GameRules
from engine.languages import N_, _
from engine.options import Option
from playtests.design import Design
from sessions.people import devices
from sessions.session import Session, playtests_in
from sessions.tables.autopilot import SlowWork
from sessions.tables.table import Player, Table
from sessions.text import folded, require_own_name
from sessions.versions import Version
from widgets.core.bookmarks import current_playtest, make_current
from widgets.core.confirm import Confirm
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.games.liars import LiarsPanel
from widgets.games.option_fields import chosen_options
from widgets.games.table import YOU, TablePanel
from widgets.games.trinity import TrinityPanel

BOT_LEVELS = {"gentle": N_("Gently"), "odds": N_("By the odds"), "strong": N_("Strongly")}
_PANELS = {LIARS.name: LiarsPanel, TRINITY.name: TrinityPanel}


def table_panel(table: Table, people: Sequence[str]) -> TablePanel:
    return _PANELS[table.game.name](table, people)


class LocalGame(Panel):
    template = "games/local.html"

    def __init__(
        self,
        visitor: Visitor,
        game: str,
        version: Version | None = None,
        rules: liars.Rules | None = None,
    ) -> None:
        """A ``version`` is offered first, beside the designer's own.

        ``rules`` are not chosen on the page, and their table is kept apart from any other's.
        """
        self.visitor = visitor
        self.game = GAMES[game]
        self.rules = rules
        self._given = version
        self._bookmark = f"{game} {rules!r}" if rules else game
        self.wanted = version.name if version else visitor.query.get("version")
        self.people, self.bots = 1, 2
        self.standard = self.game.rules()
        self.most = self.standard.most_players
        self.bot_names = {
            name: _(BOT_LEVELS.get(name, f"Fairly well: {name} style")) for name in self.game.bots
        }
        self.confirm = Confirm()
        record = devices.recall(visitor.log, visitor.device, self._bookmark)
        table = Table(visitor.log, record.body["table"]) if record else None
        self.panel = table_panel(table, table.people) if table else None

    def refresh(self) -> Hashable:
        if self.panel and (self.panel.table.closed or not self.panel.table.exists):
            self.panel = None
        if self.panel:
            return self.panel.refresh()
        return tuple(self.versions)

    @property
    def value(self) -> object:
        return self.panel and self.panel.value

    @property
    def versions(self) -> dict[str, str]:
        return {name: name for name in self._versions() if not self.visitor.on_site}

    def _versions(self) -> dict[str, Version]:
        known = Design(self.visitor.log).versions() if self.game.is_playtested else {}
        return known | {self._given.name: self._given} if self._given else known

    @property
    def deals_other_rules(self) -> bool:
        """Whether a link asked for one version, and an unfinished table has another."""
        wanted = self._versions().get(self.wanted) if self.wanted else None
        return bool(wanted and self.panel and wanted.rules != self.panel.table.rules)

    @property
    def options(self) -> dict[str, Option]:
        """A playtested game takes them from a version instead."""
        options = {} if self.game.is_playtested or self.rules else self.game.rules.options()
        return {name: each for name, each in options.items() if each.usual_values}

    @property
    def asks_names(self) -> bool:
        return self.people > 0 and not self._is_practice

    def due_work(self) -> SlowWork | None:
        return self.panel.due_work() if self.panel else None

    @property
    def full(self) -> str | None:
        is_full = self.people + self.bots == self.most
        return _("At most %(count)s can play.", count=self.most) if is_full else None

    def why_not_fewer(self, count: int) -> str | None:
        if self.people + self.bots == 2:
            return _("A game needs at least two players.")
        return None if count else _("There are none.")

    def add_people(self, step: int) -> None:
        self.people += step

    def add_bots(self, step: int) -> None:
        self.bots += step

    def start(self, form: Form) -> None:
        log = self.visitor.log
        bot = form.choice("bot", self.bot_names) if self.bots else ""
        with log.transaction():
            session, rules = self._session_and_rules(form)
            people = [Player(player) for player in self._people(session, form)]
            players = [*people, *(Player.new_bot(bot) for _bot in range(self.bots))]
            table = Table.open(session, rules, players)
            table.start_deal(table.turn)
            owner = people[0].id if people else ""
            devices.remember(
                log, self.visitor.device, self._bookmark, session.id, owner, table=table.id
            )
        self.panel, self.wanted = table_panel(table, table.people), table.version

    @property
    def _is_practice(self) -> bool:
        """A learner's games against bots belong with their lessons, and are erased with them."""
        return not self.game.is_playtested and self.people == 1

    def _people(self, session: Session, form: Form) -> list[str]:
        if self._is_practice:
            return [self.visitor.learner().player]
        names = [form.text(f"name{n}") or self.usual_name(n) for n in range(self.people)]
        if names != [YOU]:
            for name in names:
                require_own_name(name)
        people = [session.player_called(name) for name in names]
        if len(set(people)) < len(people):
            raise ValueError(_("Two people have the same name. Add an initial."))
        return people

    def usual_name(self, number: int) -> str:
        return YOU if self.people == 1 else _("Player %(number)s", number=number + 1)

    def _session_and_rules(self, form: Form) -> tuple[Session, GameRules]:
        if self.game.is_playtested:
            session = self._playtest(form)
            return session, session.version.rules
        log = self.visitor.log
        rules = self.rules or self.game.rules(**chosen_options(form, self.options))
        if self._is_practice:
            return Session(log, self.visitor.learner().session), rules
        return Session.open(log, "practice", self.game.title), rules

    def _playtest(self, form: Form) -> Session:
        """Tables with one name, day and version are one playtest: the same people are at them."""
        log, given = self.visitor.log, self.visitor.on_site and current_playtest(self.visitor)
        if given and self.people:
            return given
        known = self._versions()
        version = given.version if given else known[form.choice("version", self.versions)]
        other = known[form.choice("other", self.versions)] if form.text("other") else None
        name, today = form.text("playtest") or "Play on one device", date.fromtimestamp(log.now())
        if not self.people:
            return Session.open(log, "playtest", name, source="simulation", version=version)
        alike = (
            s for s in playtests_in(log) if (s.day, s.version, s.other) == (today, version, other)
        )
        session = next((each for each in alike if folded(each.name) == folded(name)), None)
        session = session or Session.open(log, "playtest", name, version=version, other=other)
        make_current(self.visitor, session.id)
        return session

    def pause(self, paused: bool) -> None:
        if self.panel:
            self.panel.table.pause(paused)

    def leave(self) -> None:
        if self.panel:
            self.panel.table.close()
        self.panel = None
