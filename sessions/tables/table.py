"""A table: who sits at it, and its deals. Every move passes the engine and then the log."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine import IllegalMoveError, trinity
from engine.game import Standing
from engine.games import GAMES, GameRules, game_of
from engine.languages import _
from sessions.alternating import is_others_turn
from sessions.session import Session
from sessions.store.log import Event, StaleError, new_id
from sessions.store.stream import Stream
from sessions.tables.deals import Deal
from sessions.versions import Version


class Player(NamedTuple):
    id: str
    bot: str | None = None
    """The name of the bot that this player is; None for a person."""

    @classmethod
    def new_bot(cls, bot: str) -> "Player":
        return cls(new_id(), bot)


def opening(session: Session, rules: GameRules, players: Sequence[Player]) -> dict[str, Any]:
    """The body of a table's first event."""
    version = session.version if rules == session.version.rules else None
    other = session.other if version else None
    return {
        "session": session.id,
        "game": game_of(rules).name,
        "rules": rules.to_data(),
        "version": version.name if version else None,
        "source": session.source if session.source in ("simulation", "example") else "screen",
        "players": [player._asdict() for player in players],
        **({"other": other._replace(note="").to_body()} if other else {}),
    }


def _starting_stack(rules: GameRules) -> int | None:
    """None under rules that have no chips."""
    return rules.stack if isinstance(rules, trinity.Rules) and rules.has_betting else None


class Table(Stream):
    @classmethod
    def open(cls, session: Session, rules: GameRules, players: Sequence[Player]) -> "Table":
        body = opening(session, rules, players)
        plays_the_sessions_rules = body["version"] is not None
        if plays_the_sessions_rules:
            for version in session.versions:
                version.rules.require_no_house_rules(version.name)
        rules.require_playable(len(players))
        if "other" in body:
            Version.from_body(body["other"]).rules.require_playable(len(players))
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
        self.kept_for: dict[str, str] = {}
        """Each bot that took over a person's cards and chips, and that person."""
        self._stacks: dict[str, int] = {}
        self._untimed = 0.0
        """How much of this turn had gone when the timer was set."""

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
    def bots(self) -> list[str]:
        return [player.id for player in self.players if player.bot]

    @property
    def leaving(self) -> list[str]:
        """Bots that have been sent away, and are playing out the deal."""
        playing = self.deals[-1].players if self.in_play else []
        return [each for each in playing if self.ever_seated[each].bot and each not in self.bots]

    @property
    def to_move(self) -> str | None:
        seat = self.deal.state.to_move if self.deal and not self.closed else None
        return None if self.deal is None or seat is None else self.deal.players[seat]

    def deal_id(self, number: int) -> str:
        return f"{self.id}-{number}"

    def bot_for(self, player: str) -> str | None:
        """The bot that moves for a player: itself, or a stand-in."""
        return self.game.usual_bot if player in self.stand_ins else self.ever_seated[player].bot

    def waited(self) -> float:
        """Seconds that this turn has lasted, pauses aside."""
        return max(0.0, (self.paused_at or self.log.now()) - self.turn_began - self.paused_for)

    def timed(self) -> float:
        """Seconds of this turn that count against the timer."""
        return max(0.0, self.waited() - self._untimed)

    def chair_for(self, player: str) -> str | None:
        """The bot whose place a person can take without getting anyone else's cards or chips."""
        if self._has_belongings(player):
            return self._kept_chair(player)
        return next((bot for bot in self.bots if bot not in self.kept_for), None)

    def can_return(self, player: str) -> bool:
        """Whether cards or chips of theirs wait here, and a place to take them to."""
        has_room = len(self.players) < self.rules.most_players
        return bool(self._kept_chair(player)) or (self._has_belongings(player) and has_room)

    def _kept_chair(self, player: str) -> str | None:
        return next((bot for bot in self.bots if self.kept_for.get(bot) == player), None)

    def _has_belongings(self, player: str) -> bool:
        return player in self._stacks or player in self.kept_for.values()

    def start_deal(self, turn: int, *, seed: int | None = None) -> None:
        with self.changing():
            self._require_open(turn)
            if self.in_play:
                raise StaleError
            ids = [player.id for player in self.players]
            other = self.other_next
            rules = other.rules if other else self.rules
            before = Standing(self.deal.players if self.deal else (), self._stacks_for(rules))
            dealt = self.game.next_deal(rules, ids, before, seed)
            self._append("dealt", **dealt, **({"other": True} if other else {}))

    @property
    def other_next(self) -> Version | None:
        """The second of two alternating versions, if the next deal is to be played by it."""
        return self.other if is_others_turn(len(self.deals)) else None

    @property
    def _starting_stacks(self) -> set[int]:
        """Of those of the table's versions that are played for chips."""
        versions = (self.rules, self.other.rules) if self.other else (self.rules,)
        return {stack for rules in versions if (stack := _starting_stack(rules))}

    def _stacks_for(self, rules: GameRules) -> dict[str, int]:
        """Chips sit out a deal without betting, and are not carried between unequal stacks."""
        return self._stacks if self._starting_stacks == {_starting_stack(rules)} else {}

    def play(self, player: str, move: str, turn: int, by: str = "person") -> None:
        """``by`` is ``person``, ``bot`` or ``timeout``."""
        with self.changing():
            self._require_open(turn)
            if not self.deal or player != self.to_move:
                raise IllegalMoveError(_("It is not your turn."))
            if (by == "bot") != bool(self.bot_for(player)):
                raise StaleError(
                    _("A bot is playing that seat.") if by == "person" else "Seat taken."
                )
            before = self.deal.state
            parsed = self.game.parse(move, self.deal.rules)
            after = before.apply(move)
            timing = {"began": self.turn_began, "paused": self.paused_for}
            self._append(
                "moved", player=player, by=by, **self.game.moved(before, parsed, after), **timing
            )
            if by == "timeout":  # so that someone who has gone costs the table only one wait
                self.stand_in(player, bot_plays=True)
            if after.outcome:
                self._append("ended", **self.game.ended(after.outcome))

    def _require_open(self, turn: int) -> None:
        if turn != self.turn or self.closed:
            raise StaleError
        if self.paused_at is not None:
            raise IllegalMoveError(_("The game is paused."))

    def pause(self, paused: bool) -> None:
        with self.changing():
            if paused != (self.paused_at is not None):
                self._append("paused" if paused else "resumed")

    def set_timer(self, seconds: int | None) -> None:
        self._append("timer_set", seconds=seconds)

    def stand_in(self, player: str, bot_plays: bool) -> None:
        self._append("stood_in", player=player, bot_plays=bot_plays)

    def give_up_chair(self, player: str) -> None:
        """They will not be back, so a latecomer may have the chair that a bot keeps for them."""
        if player in self.kept_for.values():
            self._append("chair_given_up", player=player)

    def seat(self, player: Player, replacing: str | None = None) -> None:
        """Replacing someone takes over their cards and chips at once; else wait for a deal."""
        with self.changing():
            if not replacing and len(self.players) >= self.rules.most_players:
                raise ValueError("That table is full.")
            self._append("seated", player=player._asdict(), replacing=replacing)

    def unseat(self, player: str) -> None:
        self._append("unseated", player=player)

    def close(self) -> None:
        self._append("closed")

    def _on_opened(self, event: Event) -> None:
        body = event.body
        self.session: str = body["session"]
        self.game = GAMES[body["game"]]
        self.source: str = body["source"]
        self.version: str | None = body["version"]
        self.rules: GameRules = self.game.rules.from_data(body["rules"])
        self.other = Version.from_body(body["other"]) if "other" in body else None
        """A version that alternates with the table's own."""
        self.players = [Player(**player) for player in body["players"]]
        self.ever_seated = {player.id: player for player in self.players}

    def _on_dealt(self, event: Event) -> None:
        other = self.other if event.body.get("other") else None
        rules, version = (other.rules, other.name) if other else (self.rules, self.version)
        self.deals.append(Deal(rules, event, list(event.body["players"]), version))
        self._next_turn(event)

    def _on_moved(self, event: Event) -> None:
        self.deals[-1].moves.append(event)
        self._next_turn(event)

    def _next_turn(self, event: Event) -> None:
        self.turn += 1
        self.turn_began = event.at
        self.paused_for = self._untimed = 0.0

    def _on_ended(self, event: Event) -> None:
        deal = self.deals[-1]
        deal.end = event
        chips_sat_out = self._starting_stacks and not _starting_stack(deal.rules)
        if not chips_sat_out:
            self._stacks.update(zip(deal.players, event.body.get("stacks", ()), strict=False))
        self._hand_back_chips()

    def _on_paused(self, event: Event) -> None:
        self.paused_at = event.at

    def _on_resumed(self, event: Event) -> None:
        self.paused_for += max(0.0, event.at - (self.paused_at or event.at))
        self.paused_at = None

    def _on_timer_set(self, event: Event) -> None:
        self.turn_seconds = event.body["seconds"]
        self._untimed = max(0.0, (self.paused_at or event.at) - self.turn_began - self.paused_for)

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
        self.kept_for.pop(old, None)
        if player.bot and not self.ever_seated[old].bot:
            self.kept_for[player.id] = old
        if old in self._stacks:
            self._stacks[player.id] = self._stacks.pop(old)
        if self.deal and self.in_play:
            self.deal.players = [player.id if each == old else each for each in self.deal.players]

    def _on_chair_given_up(self, event: Event) -> None:
        gone = event.body["player"]
        self.kept_for = {bot: person for bot, person in self.kept_for.items() if person != gone}

    def _on_unseated(self, event: Event) -> None:
        self.players = [each for each in self.players if each.id != event.body["player"]]
        self._hand_back_chips()

    def _hand_back_chips(self) -> None:
        """The chips of a bot that has gone wait for the person whose chair it had."""
        for bot in self.kept_for.keys() - {*self.bots, *self.leaving}:
            person = self.kept_for.pop(bot)
            if bot in self._stacks:
                self._stacks[self._kept_chair(person) or person] = self._stacks.pop(bot)

    def _on_closed(self, _: Event) -> None:
        self.closed = True
