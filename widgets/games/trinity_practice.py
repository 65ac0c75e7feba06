"""Trinity for a newcomer: a guided deal, the rules, and practice. None of it is analysed."""

from collections.abc import Hashable

from engine.games import TRINITY
from engine.trinity import Rules, tutorial
from playtests.design import Design
from sessions.classes.learner import Learner
from sessions.people import devices, invitations
from sessions.session import Session
from sessions.tables.autopilot import SlowWork
from sessions.tables.table import Player, Table
from sessions.versions import STANDARD, Version, as_json, each_change
from widgets.core.bookmarks import current_playtest
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.games.narration import new_actions
from widgets.games.rules_sheet import RulesSheet
from widgets.games.trinity import TrinityPanel
from widgets.games.tutorial import GuidedDeal

TABS = {"tutorial": "Guided deal", "rules": "Rules", "practice": "Play bots"}


def versions_for(visitor: Visitor) -> tuple[Version, ...]:
    """Those of the playtest which the visitor is part of. A student or a stranger has none."""
    log, member = visitor.log, visitor.member()
    if visitor.is_host:
        if named := Design(log).versions().get(visitor.query.get("version", "")):
            return (named,)
        current = current_playtest(visitor)
        return current.versions if current else (STANDARD,)
    if member and member.room.is_class:
        return ()
    session = (
        invitations.invited_to(log, invitations.FEEDBACK, visitor.query.get("for"))
        or (member and member.player in member.room.members and member.room.session.id)
        or invitations.invited_to(log, invitations.RECORD, visitor.invitation)
    )
    return Session(log, session).versions if session else ()


class TrinityPractice(Panel):
    template = "games/trinity_practice.html"
    tabs = TABS

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.tab = visitor, "tutorial"
        self.panel: TrinityPanel | None = None
        self.finished = False
        self.refresh()

    @property
    def value(self) -> object:
        return self.panel and self.panel.value

    @property
    def tab_state(self) -> dict[str, str]:
        return {"tab": self.tab}

    def resume(self, state: Form) -> None:
        self.tab = state.choice("tab", TABS)

    def refresh(self) -> Hashable:
        self.versions = versions_for(self.visitor)
        record = devices.recall(self.visitor.log, self.visitor.device, f"trinity-{self.tab}")
        if not (self.version and record and record.body["rules"] == as_json(self.version.rules)):
            self.panel = None
        elif not self.panel or self.panel.table.id != record.body["table"]:
            table, rules = Table(self.visitor.log, record.body["table"]), self.version.rules
            if self.tab == "tutorial":
                locking = record.body["locking"]
                self.panel = GuidedDeal(table, record.player, rules, locking, self.go_on)
            else:
                self.panel = TrinityPanel(table, [record.player])
                self.panel.is_rated = False
        return self.versions, self.panel and (self.panel.table.id, self.panel.refresh())

    def due_work(self) -> SlowWork | None:
        return self.panel.due_work() if self.panel else None

    @property
    def version(self) -> Version | None:
        """The one that is taught. Of two that alternate, it is dealt first."""
        return self.versions[0] if self.versions else None

    @property
    def sheets(self) -> list[RulesSheet]:
        return [RulesSheet(version, self.visitor.log) for version in self.versions]

    def differences(self, other: Version) -> list[str]:
        """What someone who has learnt the first version must be told of the other."""
        return each_change(other.rules, self._rules) + new_actions(other.rules, self._rules)

    @property
    def _rules(self) -> Rules:
        return (self.version or STANDARD).rules

    def choose(self, tab: str) -> None:
        self.tab = tab

    def begin(self) -> None:
        actions = len(tutorial.to_try(self._rules))
        self._open("tutorial", tutorial.guided_rules(self._rules, actions), bots=1, locking=False)

    def go_on(self) -> None:
        if self._rules.allow_lock and isinstance(self.panel, GuidedDeal) and not self.panel.locking:
            self._open("tutorial", tutorial.guided_rules(self._rules, 1), bots=1, locking=True)
        else:
            devices.forget(self.visitor.log, self.visitor.device, "trinity-tutorial")
            self.finished = True

    def practise(self) -> None:
        self._open("practice", self._rules, bots=2)

    def _open(self, tab: str, rules: Rules, bots: int, **more: object) -> None:
        log, device = self.visitor.log, self.visitor.device
        with log.transaction():
            _, session, player = Learner.alone(log, device)
            others = [Player.new_bot(TRINITY.usual_bot) for _ in range(bots)]
            table = Table.open(Session(log, session), rules, [Player(player), *others])
            table.start_deal(table.turn)
            body = {"table": table.id, "rules": as_json(self._rules), **more}
            devices.remember(log, device, f"trinity-{tab}", session, player, **body)
        self.tab = tab
