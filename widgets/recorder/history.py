"""Looking back over a table's deals, and correcting them."""

from collections.abc import Mapping

from engine import Category
from engine.trinity.moves import KINDS
from engine.words import capital, counted
from playtests.exchange import values
from playtests.recorder.deal import RealDeal, Tap
from playtests.recorder.recording import Recording
from widgets.core.panel import Form, Panel

HANDS = {"": "Not shown"} | {str(each): capital(str(each)) for each in list(Category)[:-1]}


class History(Panel):
    template = "recorder/history.html"
    hands = HANDS

    def __init__(self, recording: Recording, names: Mapping[str, str]) -> None:
        self.recording, self._names = recording, names
        self.actions = {kind: capital(kind) for kind in KINDS}
        self._number: int | None = None
        self.editing: int | None = None

    def name(self, player: str) -> str:
        return self._names.get(player, "Someone")

    @property
    def deal(self) -> RealDeal:
        deals = self.recording.deals
        return next((deal for deal in deals if deal.number == self._number), deals[-1])

    def deals(self) -> dict[str, str]:
        return {str(deal.number): f"Deal {n}" for n, deal in enumerate(self.recording.deals, 1)}

    def players(self) -> dict[str, str]:
        return {player: self.name(player) for player in self.deal.players}

    def told(self, tap: Tap) -> str:
        body = tap.body
        if tap.kind == "stamped":
            return f"Stamped “{body['stamp']}”. {body.get('note', '')}".strip()
        if tap.kind != "acted":
            return "The deal ended." if tap.kind == "ended" else "Moved on."
        detail = f" {counted(body['cards'], 'card')}" if body["cards"] else ""
        if body["target"]:
            own = body["target"] == body["player"]
            detail = " on own pile" if own else f" on {self.name(body['target'])}"
        chips = "" if body["amount"] is None else f" {body['amount']}"
        return f"{self.name(body['player'])}: {body['action']}{detail}{chips}."

    def choose_deal(self, form: Form) -> None:
        self._number = int(form.choice("deal", self.deals()))

    def edit(self, number: int) -> None:
        self.editing = None if self.editing == number else number

    def correct_move(self, number: int, form: Form) -> None:
        action, players = form.choice("action", KINDS), self.players()

        def count(name: str, applies: bool) -> int | None:
            return abs(form.whole(name, f"The {name}")) if applies and form.text(name) else None

        self.recording.correct(
            number,
            player=form.choice("player", players),
            action=action,
            target=form.choice("target", players) if action in ("recover", "remove") else None,
            cards=count("cards", action in ("open", "add")),
            amount=count("amount", action in ("bet", "raise", "call")),
        )
        self.editing = None

    def correct_note(self, number: int, form: Form) -> None:
        self.recording.correct(number, note=form.text("note"))
        self.editing = None

    def save_result(self, _deal: int, form: Form) -> str:
        players, typed = self.deal.players, form.text("length")
        try:
            seconds = values.duration(typed, unit=60) if typed else None
        except ValueError as error:
            raise ValueError(f"“{typed}” {error}.") from None
        self.recording.judge(
            self.deal,
            winners=[player for player in players if form.flag(f"won {player}")],
            hands={p: hand for p in players if (hand := form.choice(f"hand {p}", HANDS))},
            seconds=seconds,
            note=form.text("note"),
        )
        return "Saved."
