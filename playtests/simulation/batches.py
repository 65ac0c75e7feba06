"""The work that an executor is handed. Each deal has its own seed, so it may run anywhere."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from engine.game import Bot
from engine.games import TRINITY, GameRules, game_of
from playtests.frames.screen import screen_rows
from playtests.frames.tables import Tables, tables_of
from sessions.store.log import Event, new_id
from sessions.tables.table import Player, Table

Entrant = tuple[str, Bot]


def first_state(rules: GameRules, players: int, seed: int | str, shuffle: int) -> Any:
    """The same cards for every rules version and every rotation of the seats."""
    number = Random(f"cards {seed} {shuffle}").getrandbits(64)
    return game_of(rules).start(players, rules, number)


def passed_round(state: Any, seats: int) -> Any:
    """A new deal of Trinity Poker with each hand moved on by this many seats."""
    hands = state.piles.hands
    return state._replace(piles=state.piles._replace(hands=hands[seats:] + hands[:seats]))


def winnings(first: Any, last: Any, seat: int) -> float:
    """A seat's chips from a heads-up deal of Trinity Poker. Without chips, a deal is worth one."""
    if first.rules.has_betting:
        return TRINITY.chips_won(first, last, seat)
    return float(2 * last.share_won(seat) - 1)


def play(state: Any, seated: Sequence[Entrant], label: str) -> Iterator[tuple[Any, Any, Any]]:
    """Each decision has randomness of its own, so two bots that agree play the very same deal."""
    turn = 0
    while (seat := state.to_move) is not None:
        name, bot = seated[seat]
        before = state
        turn += 1
        try:
            move = bot(state.view(seat), Random(f"{label} {turn}"))
            if not isinstance(move, tuple):
                move = game_of(state.rules).parse(move, state.rules)
            state = state.apply(move)
        except Exception as error:  # it may be anyone's function
            raise ValueError(
                f"The bot “{name}” failed in the {before.phase} phase: {error!r}"
            ) from error
        yield before, move, state


class TableBatch(NamedTuple):
    """Deals for the log. Deal n is a rotation of the seats on shuffle n // players."""

    opening: dict[str, Any]
    bots: Mapping[str, Bot]
    players: int
    seed: int
    deals: range
    at: float

    def __call__(self) -> tuple[str, list[Event], Tables]:
        rules, stream = TRINITY.rules.from_data(self.opening["rules"]), new_id()
        everyone = {
            (name, n): Player.new_bot(name) for name in self.bots for n in range(self.players)
        }
        seats = [player._asdict() for player in everyone.values()]
        events = [Event("opened", self.at, self.opening | {"players": seats})]
        for deal in self.deals:
            shuffle, turned = divmod(deal, self.players)
            names = self._lineup(shuffle)
            lineup = [everyone[name, n] for n, name in enumerate(names)]
            lineup = lineup[turned:] + lineup[:turned]
            names = names[turned:] + names[:turned]
            ids, label = [player.id for player in lineup], f"{self.seed}-{shuffle}"
            state = first_state(rules, self.players, self.seed, shuffle)
            start = {"players": ids, "buy_ins": [], "group": label, **TRINITY.dealt(state)}
            events.append(Event("dealt", self.at, start))
            seated = [(name, self.bots[name]) for name in names]
            for before, move, after in play(state, seated, f"{label} {turned}"):
                body = {
                    "player": ids[before.to_move],
                    "by": "bot",
                    **TRINITY.moved(before, move, after),
                }
                events.append(Event("moved", self.at, body))
            events.append(Event("ended", self.at, TRINITY.ended(after.outcome)))
        return stream, events, tables_of({stream: screen_rows(Table.of_events(stream, events))})

    def _lineup(self, shuffle: int) -> list[str]:
        """Each bot sits as often as any other, as nearly as the seats allow."""
        whole, extra = divmod(self.players, len(self.bots))
        rng = Random(f"bots {self.seed} {shuffle}")
        names = list(self.bots) * whole + rng.sample(list(self.bots), extra)
        return rng.sample(names, len(names))


class DuelBatch(NamedTuple):
    """Two bots, each shuffle played from both seats."""

    rules: GameRules
    entrants: tuple[Entrant, Entrant]
    seed: int
    deals: range
    keeps_seat: bool = False
    """Whether the first bot stays in the last seat, and the hands change places."""

    def __call__(self) -> list[tuple[float, float]]:
        """The first bot's share of the win and its chips, deal by deal."""
        results: list[tuple[float, float]] = []
        for deal in self.deals:
            shuffle, seat = divmod(deal, 2)
            state = first_state(self.rules, 2, self.seed, shuffle)
            if self.keeps_seat:
                state, seat = passed_round(state, seat), 1
            seated = self.entrants[::-1] if seat else self.entrants
            *_, last = (after for _, _, after in play(state, seated, f"{self.seed}-{shuffle}"))
            won = (seat in last.outcome.winners) / len(last.outcome.winners)
            results.append((won, game_of(self.rules).chips_won(state, last, seat)))
        return results
