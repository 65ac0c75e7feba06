"""Trinity's guided deals on a screen. Only the move being taught is on offer."""

from collections.abc import Callable
from typing import NamedTuple, cast

from engine import trinity
from engine.trinity import tutorial
from engine.trinity.actions import CHIP_ACTIONS
from engine.trinity.schedule import WITH_CARDS
from engine.words import counted, listed
from sessions.tables.autopilot import Autopilot
from sessions.tables.table import Table
from widgets.games.narration import on_screen
from widgets.games.trinity import TrinityPanel


class Tip(NamedTuple):
    title: str
    text: str


class GuidedDeal(TrinityPanel):
    template = "games/tutorial.html"

    def __init__(
        self,
        table: Table,
        learner: str,
        real: trinity.Rules,
        locking: bool,
        go_on: Callable[[], None],
    ) -> None:
        """``real`` are the rules being taught. A ``locking`` deal teaches only the lock."""
        super().__init__(table, [learner])
        self.real, self.locking = real, locking
        self.go_on = go_on
        self.autopilot = Autopilot(table, script=tutorial.partners_move)

    @property
    def state(self) -> trinity.State:
        return cast(trinity.State, self.deal.state)

    @property
    def to_open(self) -> int:
        return self.real.hand_size if self.locking else tutorial.opening_size(self.real)

    @property
    def missed(self) -> list[trinity.Action]:
        return [] if self.locking else tutorial.untried(self.state)

    def why_not(self, move: str) -> str | None:
        if refusal := super().why_not(move):
            return refusal
        kind, cards, _, amount = trinity.Move.parse(move, self.state.rules)
        if kind == "open" and len(cards) != self.to_open:
            return f"This time, choose {counted(self.to_open, 'card')}."
        if self.state.phase in WITH_CARDS and (wanted := tutorial.next_action(self.state)):
            return None if kind == wanted.name else f"This time, try {wanted.name}."
        if kind == "fold" or (amount or 0) > self.real.min_bet:
            return "In a real deal you may. Here, stay in cheaply and see the rest."
        return None

    def play(self, turn: int, move: str) -> None:
        if refusal := self.why_not(move):
            raise ValueError(refusal)
        super().play(turn, move)

    def amounts(self) -> list[int]:
        return [self.view.moves.amounts[0]]

    @property
    def tip(self) -> Tip | None:
        if not self.my_turn:
            return None
        if self.state.phase == "opening":
            return self._opening_tip()
        if (action := tutorial.next_action(self.state)) is None:
            return self._other_tip()
        cards = "one or more cards" if action.many else counted(action.chosen, "card")
        how = f"Tap {cards} in your hand, then" if action.chosen else "Tap"
        whom = ", then choose whose pile" if action.aimed else ""
        rule = on_screen(str(action))
        return Tip(f"Try {action.name}", f"{rule} {how} {action.name.capitalize()}{whom}.")

    def _other_tip(self) -> Tip:
        """For a turn with no new action to try."""
        if "check" not in self.view.moves.kinds:
            return Tip("Your choice", "Take any action that is on offer.")
        own = (step for step in self.state.history if step.seat == tutorial.LEARNER)
        if self.locking or any(step.kind in CHIP_ACTIONS for step in own):
            return Tip("Check, to go on", "")
        return _EITHER if self.state.phase == "either" else _BETTING

    def _opening_tip(self) -> Tip:
        if self.locking:
            return Tip("Now lock", f"Tap all {self.to_open} cards. Nobody can touch a locked pile.")
        kinds = listed(action.name for action in tutorial.to_try(self.real))
        then = f" Then you will try {kinds}." if kinds else ""
        goal = _GOALS[self.real.wins, self.real.has_betting]
        table = " The cards on the table count in every pile." if self.real.shared else ""
        which = "low ones that differ" if self.real.wins == "lowest" else "matching ones"
        cards = counted(self.to_open, "card")
        return Tip("Start your pile", f"{goal}{table} Tap {cards}, {which} if you can.{then}")


_GOALS = {
    ("highest", True): "Everyone has paid into the pot, and the best poker hand in a pile wins it.",
    ("lowest", True): "Everyone has paid into the pot, and the lowest hand of five cards wins it.",
    ("highest", False): "The best poker hand in a pile wins the deal.",
    ("lowest", False): "The lowest hand of five cards in a pile wins the deal.",
}
_EITHER = Tip(
    "Try a bet",
    "On any such turn you may bet chips in place of a card action. The others must at once call "
    "(pay as much), raise (pay more) or fold (give up), and they keep their own turns.",
)
_BETTING = Tip(
    "Bet, or check",
    "Every round has betting. Bet chips if you like your pile. The others must then call "
    "(pay as much), raise (pay more) or fold (give up). Check to bet nothing.",
)
