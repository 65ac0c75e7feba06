"""Liar's Poker as tables, rooms and the lab see it."""

from collections.abc import Sequence

from engine.cards import Cards
from engine.game import Body, Game, Rows
from engine.languages import N_
from engine.liars.bots import BOTS
from engine.liars.moves import Move
from engine.liars.rows import rows_of
from engine.liars.rules import Rules
from engine.liars.state import State, start
from engine.liars.view import Outcome


class Liars(Game[Rules, State]):
    name, title = "liars", N_("Liar’s Poker")
    rules = Rules
    bots = BOTS
    usual_bot = "gentle"
    has_chips = is_playtested = False

    def start(self, players: int, rules: Rules, seed: int | None) -> State:
        return start(players, rules, seed=seed)

    def parse(self, text: str, rules: Rules) -> Move:
        return Move.parse(text)

    def dealt(self, state: State) -> Body:
        return {"deck": str(Cards(state.hand + state.stock)), "opener": state.holder}

    def restore(self, players: int, rules: Rules, dealt: Body) -> State:
        return start(players, rules, deck=dealt["deck"], opener=dealt["opener"])

    def moved(self, before: State, move: Move, after: State) -> Body:
        shuffle = {"shuffle": str(after.last_shuffle)} if after.last_shuffle else {}
        return super().moved(before, move, after) | shuffle

    def replay(self, state: State, moved: Body) -> State:
        return state.apply(moved["move"], shuffle=moved.get("shuffle"))

    def ended(self, outcome: Outcome) -> Body:
        return {"winners": outcome.winners, "scores": outcome.scores}

    def rows(self, states: Sequence[State]) -> Rows:
        return rows_of(states)

    def beats_before(self, state: State) -> int:
        return 4 if state.calls and not state.turns else 1
