"""Trinity Poker as tables, rooms and the lab see it."""

from collections.abc import Sequence

from engine.cards import Cards
from engine.game import Body, Game, Rows, Standing
from engine.trinity.bots import BOTS
from engine.trinity.evening import Evening
from engine.trinity.moves import Move
from engine.trinity.rows import rows_of
from engine.trinity.rules import Rules
from engine.trinity.showdown import Outcome
from engine.trinity.state import State, start


class Trinity(Game[Rules, State]):
    name, title = "trinity", "Trinity Poker"
    rules = Rules
    bots, usual_bot = BOTS, "raid"
    has_chips = is_playtested = True

    def start(self, players: int, rules: Rules, seed: int | None) -> State:
        return start(players, rules, seed=seed)

    def parse(self, text: str, rules: Rules) -> Move:
        return Move.parse(text, rules)

    def next_deal(
        self, rules: Rules, players: Sequence[str], before: Standing, seed: int | None
    ) -> Body:
        stayed = [player for player in before.order if player in players]
        dealer = players.index(stayed[0]) if stayed else len(players) - 1
        evening = Evening(rules, tuple(before.stacks.get(p, rules.stack) for p in players), dealer)
        return {
            "players": [players[number] for number in evening.order],
            **self.dealt(evening.deal(seed=seed)),
            "buy_ins": [players[number] for number in evening.buy_ins],
        }

    def dealt(self, state: State) -> Body:
        deck = Cards(card for pile in state.piles.places() for card in pile)
        stacks = [sum(pair) for pair in zip(state.chips.stacks, state.chips.staked, strict=True)]
        return {"deck": str(deck), "stacks": stacks}

    def restore(self, players: int, rules: Rules, dealt: Body) -> State:
        return start(players, rules, deck=dealt["deck"], stacks=dealt["stacks"])

    def moved(self, before: State, move: Move, after: State) -> Body:
        return super().moved(before, move, after) | {"target": move.target}

    def ended(self, outcome: Outcome) -> Body:
        return {"winners": outcome.winners, "stacks": outcome.stacks}

    def rows(self, states: Sequence[State]) -> Rows:
        return rows_of(states)

    def chips_won(self, first: State, last: State, seat: int) -> int:
        return last.view(None).stacks[seat] - first.chips.stacks[seat] - first.chips.staked[seat]
