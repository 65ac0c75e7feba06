"""Making rules versions."""

from collections.abc import Hashable
from urllib.parse import urlencode

from engine.trinity import ACTIONS, Action
from engine.trinity.actions import WORDING_LENGTH
from engine.trinity.rules import MAX_PLAYERS
from engine.words import capital
from playtests.design import Design
from sessions.versions import STANDARD, Version
from widgets.core.confirm import Confirm
from widgets.core.formats import link
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.games.narration import on_screen
from widgets.playtesting.version_draft import MOST_OWN, OPTIONS, VersionDraft

IDEAS = {
    action.name: action
    for action in (
        Action("peek", looks="their bet", told="peeked at the top of {their} pile"),
        Action(
            "snatch",
            moves=[("their discards", "my hand")],
            cost=2,
            told="snatched {their} top discard",
        ),
        Action(
            "redraw",
            moves=[("my hand", "my discards"), ("deck", "my hand")],
            many=True,
            told="redrew {cards}",
        ),
    )
}


class Versions(Panel):
    template = "playtesting/versions.html"
    ideas, wording_length = IDEAS, WORDING_LENGTH

    def __init__(self, visitor: Visitor) -> None:
        self.design, self.confirm = Design(visitor.log), Confirm()
        self.draft: VersionDraft | None = None
        self.replacing: str | None = None
        self.parent = ""
        if (name := visitor.query.get("variant", "")) in self.design.versions():
            self.copy(name)

    def refresh(self) -> Hashable:
        return self.design.log.database.version()

    @property
    def tab_state(self) -> dict[str, str]:
        if self.draft is None:
            return {"closed": "on"}  # or a reload would follow the journal's link again
        own = " ".join(map(str, self.draft.own))
        origin = {"replacing": self.replacing or "", "parent": self.parent}
        return self.draft.typed | {"drafting": "on", "own": own} | origin

    def resume(self, state: Form) -> None:
        if state.flag("closed"):
            self.cancel()
        elif state.flag("drafting"):
            versions, replacing = self.design.versions(), state.text("replacing")
            self.replacing = replacing if replacing in versions else None
            self.parent = state.text("parent")
            self.draft = VersionDraft(versions.get(replacing, STANDARD))
            self.draft.own = list(dict.fromkeys(map(int, state.text("own").split()[:MOST_OWN])))
            self.draft.take(state)

    def changes(self, version: Version) -> list[str]:
        rules = version.rules
        changed = [(OPTIONS[n], value) for n, value in rules.changes().items() if n in OPTIONS]
        lines = [
            f"{option.label}: {value if option.control == 'text' else option.in_words(value)}"
            for option, value in changed
        ]
        lines += [
            f"{capital(a.name)}: {self.meaning(a)}" for a in rules.actions if a not in ACTIONS
        ]
        lines += [f"No {action.name}" for action in ACTIONS if action.name not in rules.named]
        if rules.most_players < MAX_PLAYERS:
            lines.append(f"There are cards for up to {rules.most_players} players.")
        return lines

    def meaning(self, action: Action) -> str:
        return on_screen(str(action))

    def link_with(self, notebook: str, version: str) -> str:
        return f"{link(notebook)}?{urlencode({'version': version})}"

    @property
    def full(self) -> str | None:
        is_full = self.draft and len(self.draft.own) >= MOST_OWN
        return f"A version can have {MOST_OWN} actions of its own." if is_full else None

    def edit(self, name: str) -> None:
        self.draft, self.replacing = VersionDraft(self.design.version_called(name)), name
        self.parent = ""

    def copy(self, name: str) -> None:
        rules = self.design.version_called(name).rules
        self.draft, self.replacing = VersionDraft(Version("", rules)), None
        self.parent = name

    def cancel(self) -> None:
        self.draft = None

    def add_action(self, idea: str, _count: int) -> None:
        if self.draft:
            self.draft.add_action(IDEAS.get(idea))

    def drop_action(self, number: int) -> None:
        if self.draft:
            self.draft.own.remove(number)

    def save(self, form: Form) -> str | None:
        """Every change of a field comes here, and only the button saves."""
        if self.draft is None:
            return None
        self.draft.take(form)
        if not form.flag("saving"):
            return None
        self.design.save(version := self.draft.version(), self.replacing, self.parent)
        self.draft = None
        if version.rules.house_rules:
            return "Saved. Choose it when you start a playtest with real cards."
        return "Saved. Predict its effect in the journal, try it on bots, or start a playtest."
