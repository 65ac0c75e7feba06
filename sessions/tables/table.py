"""A table: who sits at it, and its deals. Every move passes the engine and then the log."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from engine import IllegalMoveError, liars, trinity
from engine.errors import require_whole
from sessions.session import Session
from sessions.store.log import Event, StaleError, new_id
from sessions.store.stream import Stream
from sessions.tables import deals
from sessions.tables.deals import Deal, GameRules, GameState

TITLES = {"liars": "Liar’s Poker", "trinity": "Trinity Poker"}
MOST_PLAYERS = {"liars": liars.rules.MAX_PLAYERS, "trinity": trinity.rules.MAX_PLAYERS}
BOTS = {"liars": liars.BOTS, "trinity": trinity.BOTS}
USUAL_BOT = {"liars": "gentle", "trinity": "raid"}


class Player(NamedTuple):
    id: str
    bot: str | None = None
    """The name of the bot that this player is; None for a person."""

    @classmethod
    def new_bot(cls, bot: str) -> "Player":
        return cls(new_id(), bot)


def opening(session: Session, rules: GameRules, players: Sequence[Player]) -> dict[str, Any]:
    """The body of a table's first event."""
    game = "liars" if isinstance(rules, liars.Rules) else "trinity"
    version = session.version if rules == session.version.rules else None
    return {
        "session": session.id,
        "game": game,
        "rules": asdict(rules),
        "version": version.name if version else None,
        "source": session.source if session.source in ("simulation", "example") else "screen",
        "players": [player._asdict() for player in players],
    }


class Table(Stream):
    @classmethod
    def open(cls, session: Session, rules: GameRules, players: Sequence[Player]) -> "Table":
        body = opening(session, rules, players)
        require_whole("The number of players", len(players), 2, MOST_PLAYERS[body["game"]])
        return cls._create(session.log, body["game"], session.id, **body)

    def _reset(self) -> None:
        self.players: list[Player] = []
        """Clockwise. Those who joined during a deal wait for the next."""
        self.ever_seated: dict[str, Player] = {}
        self.stand_ins: set[str] = set()
        """People for whom a bot is playing."""
        self.deals: list[Deal] = []
        self.turn = 0
        """Goes up with each deal and move. A tap names it, so that a stale one is refused."""
        self.turn_began = 0.0
        self.turn_seconds: int | None = None
        self.paused_at: float | None = None
        self.paused_for = 0.0
        self.closed = False
        self._stacks: dict[str, int] = {}

    @property
    def deal(self) -> Deal | None:
        return self.deals[-1] if self.deals else None

    @property
    def in_play(self) -> bool:
        return bool(self.deal and not self.deal.end and not self.closed)

    @property
    def people(self) -> list[str]:
        return [player.id for player in self.players if not player.bot]

    @property
    def to_move(self) -> str | None:
        seat = self.deal.state.to_move if self.deal and not self.closed else None
        return None if self.deal is None or seat is None else self.deal.players[seat]

    def deal_id(self, number: int) -> str:
        return f"{self.id}-{number}"

    def bot_for(self, player: str) -> str | None:
        """The bot that moves for a player: itself, or a stand-in."""
        return USUAL_BOT[self.game] if player in self.stand_ins else self.ever_seated[player].bot

    def waited(self) -> float:
        """Seconds that this turn has lasted, pauses aside."""
        return max(0.0, (self.paused_at or self.log.now()) - self.turn_began - self.paused_for)

    def start_deal(self, turn: int, *, seed: int | None = None) -> None:
        with self.changing():
            self._require_open(turn)
            if self.in_play:
                raise StaleError
            ids = [player.id for player in self.players]
            state: GameState
            if isinstance(self.rules, liars.Rules):
                state, extra = liars.start(len(ids), self.rules, seed=seed), {}
            else:
                evening = self._evening(self.rules, ids)
                state, extra = (
                    evening.deal(seed=seed),
                    {"buy_ins": [ids[n] for n in evening.buy_ins]},
                )
                ids = [ids[number] for number in evening.order]
            self._append("dealt", players=ids, **deals.dealt(state), **extra)

    def _evening(self, rules: trinity.Rules, ids: list[str]) -> trinity.Evening:
        stayed = [player for player in (self.deal.players if self.deal else ()) if player in ids]
        dealer = ids.index(stayed[0]) if stayed else len(ids) - 1
        return trinity.Evening(rules, tuple(self._stacks.get(p, rules.stack) for p in ids), dealer)

    def play(self, player: str, move: str, turn: int, by: str = "person") -> None:
        """``by`` is ``person``, ``bot`` or ``timeout``."""
        with self.changing():
            self._require_open(turn)
            if not self.deal or player != self.to_move:
                raise IllegalMoveError("It is not your turn.")
            if (by == "bot") != bool(self.bot_for(player)):
                raise StaleError("A bot is playing that seat." if by == "person" else "Seat taken.")
            before = self.deal.state
            parsed = (liars.Move if self.game == "liars" else trinity.Move).parse(move)
            after = before.apply(move)
            timing = {"began": self.turn_began, "paused": self.paused_for}
            self._append(
                "moved", player=player, by=by, **deals.moved(before, parsed, after), **timing
            )
            if after.outcome:
                self._append("ended", **deals.ended(after))

    def _require_open(self, turn: int) -> None:
        if turn != self.turn or self.closed:
            raise StaleError
        if self.paused_at is not None:
            raise IllegalMoveError("The game is paused.")

    def pause(self, paused: bool) -> None:
        with self.changing():
            if paused != (self.paused_at is not None):
                self._append("paused" if paused else "resumed")

    def set_timer(self, seconds: int | None) -> None:
        self._append("timer_set", seconds=seconds)

    def stand_in(self, player: str, bot_plays: bool) -> None:
        self._append("stood_in", player=player, bot_plays=bot_plays)

    def seat(self, player: Player, replacing: str | None = None) -> None:
        """Replacing someone takes over their cards and chips at once; else wait for a deal."""
        with self.changing():
            if not replacing and len(self.players) >= MOST_PLAYERS[self.game]:
                raise ValueError("That table is full.")
            self._append("seated", player=player._asdict(), replacing=replacing)

    def unseat(self, player: str) -> None:
        self._append("unseated", player=player)

    def close(self) -> None:
        self._append("closed")

    def _on_opened(self, event: Event) -> None:
        body = event.body
        self.session: str = body["session"]
        self.game: str = body["game"]
        self.source: str = body["source"]
        self.version: str | None = body["version"]
        self.rules: GameRules = (liars if self.game == "liars" else trinity).Rules(**body["rules"])
        self.players = [Player(**player) for player in body["players"]]
        self.ever_seated = {player.id: player for player in self.players}

    def _on_dealt(self, event: Event) -> None:
        self.deals.append(Deal(self.rules, event, list(event.body["players"])))
        self._next_turn(event)

    def _on_moved(self, event: Event) -> None:
        self.deals[-1].moves.append(event)
        self._next_turn(event)

    def _next_turn(self, event: Event) -> None:
        self.turn, self.turn_began, self.paused_for = self.turn + 1, event.at, 0.0

    def _on_ended(self, event: Event) -> None:
        self.deals[-1].end = event
        self._stacks.update(zip(self.deals[-1].players, event.body.get("stacks", ()), strict=False))

    def _on_paused(self, event: Event) -> None:
        self.paused_at = event.at

    def _on_resumed(self, event: Event) -> None:
        self.paused_for += event.at - (self.paused_at or event.at)
        self.paused_at = None

    def _on_timer_set(self, event: Event) -> None:
        self.turn_seconds = event.body["seconds"]

    def _on_stood_in(self, event: Event) -> None:
        change = self.stand_ins.add if event.body["bot_plays"] else self.stand_ins.discard
        change(event.body["player"])

    def _on_seated(self, event: Event) -> None:
        player, old = Player(**event.body["player"]), event.body["replacing"]
        self.ever_seated[player.id] = player
        self.stand_ins.discard(player.id)
        if old is None:
            self.players.append(player)
            return
        self.players = [player if each.id == old else each for each in self.players]
        if old in self._stacks:
            self._stacks[player.id] = self._stacks.pop(old)
        if self.deal and self.in_play:
            self.deal.players = [player.id if each == old else each for each in self.deal.players]

    def _on_unseated(self, event: Event) -> None:
        self.players = [each for each in self.players if each.id != event.body["player"]]

    def _on_closed(self, _: Event) -> None:
        self.closed = True
