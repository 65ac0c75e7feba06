"""Looking back over a table's deals, and correcting them."""

from collections.abc import Hashable

from engine.liars.claims import categories
from engine.trinity import Rules
from engine.words import capital, counted
from playtests.recorder.deal import RealDeal, Tap
from playtests.recorder.lengths import seconds_in
from playtests.recorder.recording import Recording, recordable
from sessions.session import Session
from sessions.store.log import Event
from widgets.core.formats import clock
from widgets.core.panel import Form, Panel

_UNTAPPED = {
    "dealt": "Deal {} began.",
    "abandoned": "Deal {} was abandoned.",
    "judged": "Deal {}’s result was saved.",
}


class History(Panel):
    template = "recorder/history.html"

    def __init__(self, recording: Recording, session: Session) -> None:
        self.recording, self.session = recording, session
        self._number: int | None = None
        self.editing: int | None = None
        self._read_at: object = None
        self.refresh()

    def refresh(self) -> Hashable:
        if self._read_at != (edition := self.session.log.database.version()):
            self._read_at, self._names = edition, self.session.names_in_play()
        return tuple(self._names.items())

    def name(self, player: str) -> str:
        return self._names.get(player, "Someone")

    def last_words(self) -> str:
        """The last thing recorded, which is what Undo takes back."""
        if self.recording.last_undoable is None:
            return "Nothing recorded yet."
        number, event = self.recording.last_undoable
        if event.kind == "undone":
            return f"Struck out “{self.told(self.recording.before(number))}”"
        if event.kind == "corrected":
            old = self.recording.before(number)
            new = old._replace(body=old.body | event.body["changes"])
            return f"Corrected “{self.told(old)}” to “{self.told(new)}”"
        for place, deal in enumerate(self.recording.deals, 1):
            if deal.number == event.body.get("deal", number):
                if event.kind in _UNTAPPED:
                    return _UNTAPPED[event.kind].format(place)
                is_latest = place == len(self.recording.deals)
                return ("" if is_latest else f"Deal {place}: ") + self.told(event)
        return "A tap in a deal that was undone."

    @property
    def deal(self) -> RealDeal:
        deals = self.recording.deals
        return next((deal for deal in deals if deal.number == self._number), deals[-1])

    @property
    def rules(self) -> Rules:
        return self.deal.follower.rules

    @property
    def actions(self) -> dict[str, str]:
        return {kind: capital(kind) for kind in recordable(self.rules)}

    @property
    def hands(self) -> dict[str, str]:
        hands = map(str, categories(self.rules.jokers))
        return {"": "Not shown"} | {hand: capital(hand) for hand in hands}

    def deals(self) -> dict[str, str]:
        return {str(deal.number): f"Deal {n}" for n, deal in enumerate(self.recording.deals, 1)}

    def players(self) -> dict[str, str]:
        return {player: self.name(player) for player in self.deal.players}

    def told(self, tap: Tap | Event) -> str:
        body = tap.body
        if tap.kind == "stamped":
            return f"Stamped “{body['stamp']}”. {body.get('note', '')}".strip()
        if tap.kind != "acted":
            return "The deal ended." if tap.kind == "ended" else "Moved on."
        detail = f" {counted(body['cards'], 'card')}" if body["cards"] else ""
        if body["target"]:
            own = body["target"] == body["player"]
            detail += " on own pile" if own else f" on {self.name(body['target'])}"
        chips = "" if body["amount"] is None else f" {body['amount']}"
        return f"{self.name(body['player'])}: {body['action']}{detail}{chips}."

    def turn_to_latest(self) -> None:
        """Or a length typed for the deal just played could go to one that was chosen long ago."""
        self._number = None

    def choose_deal(self, form: Form) -> None:
        self._number = int(form.choice("deal", self.deals()))

    def edit(self, number: int) -> None:
        self.editing = None if self.editing == number else number

    def correct_move(self, number: int, form: Form) -> None:
        action, players = form.choice("action", self.actions), self.players()
        meaning = self.rules.meaning_of(action)

        def count(name: str, applies: bool) -> int | None:
            return abs(form.whole(name, f"The {name}")) if applies and form.text(name) else None

        self.recording.correct(
            number,
            player=form.choice("player", players),
            action=action,
            target=form.choice("target", players) if meaning and meaning.aimed else None,
            cards=count("cards", bool(meaning and meaning.many)),
            amount=count("amount", action in ("bet", "raise", "call")),
        )
        self.editing = None

    def correct_note(self, number: int, form: Form) -> None:
        self.recording.correct(number, note=form.text("note"))
        self.editing = None

    def save_result(self, _deal: int, form: Form) -> str:
        players, typed = self.deal.players, form.text("length")
        seconds = seconds_in(typed) if typed else None
        deal, winners = self.deal, [player for player in players if form.flag(f"won {player}")]
        hands = {p: hand for p in players if (hand := form.choice(f"hand {p}", self.hands))}
        with self.recording.changing():
            self.recording.finish(deal)
            note = form.text("note")
            self.recording.judge(deal, winners=winners, hands=hands, seconds=seconds, note=note)
        return f"Saved, with a length of {clock(seconds)}." if seconds else "Saved."
