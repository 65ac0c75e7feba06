"""What both games' screens share: whose cards to show, the ring of seats, and the bots."""

from collections.abc import Hashable, Sequence
from math import ceil
from typing import NamedTuple

from engine import Card, IllegalMoveError
from engine.languages import N_, _
from sessions.tables.autopilot import Autopilot, SlowWork
from sessions.tables.deals import Deal
from sessions.tables.table import Table
from sessions.text import upright
from widgets.core.panel import Panel, toggle_in
from widgets.games.ladder import Ladder

# Translators: the bots' names. Any short animals will do, if the first is your word for "Fox".
_BOT_NAMES = N_("Fox, Owl, Cat, Elk, Yak, Jay, Ant, Ram, Emu, Bee")
# Names that the kit gives. They are stored so, and shown in the page's language.
YOU = N_("You")
SOMEONE = N_("Someone")
THE_CLASS = N_("The class")


class Ring(NamedTuple):
    """Seats by the side of the table that they are drawn on. Play runs clockwise."""

    near: list[int]
    left: list[int]
    top: list[int]
    right: list[int]


def player_names(table: Table) -> dict[str, str]:
    known = table.log.personal.names_in_play(table.session)
    bots = [player.id for player in table.ever_seated.values() if player.bot]
    names = {player: _as_shown(known.get(player, SOMEONE)) for player in table.ever_seated}
    animals = _(_BOT_NAMES).split(",")
    for count, bot in enumerate(bots):
        lap, place = divmod(count, len(animals))
        name = _("Bot %(animal)s", animal=animals[place].strip())
        names[bot] = f"{name} {lap + 1}" if lap else name
    return names


def _as_shown(name: str) -> str:
    return _(name) if name in (YOU, SOMEONE, THE_CLASS) else upright(name)


class TablePanel(Panel):
    """A table, for the people who use this device. If there are several, they pass it round."""

    def __init__(self, table: Table, people: Sequence[str]) -> None:
        self.table, self.people = table, list(people)
        self.autopilot = Autopilot(table)
        self.holder = people[0] if len(people) == 1 else None
        self.chosen: list[Card] = []
        self.ladder: Ladder | None = None
        self.away: frozenset[str] = frozenset()
        self.deal_number = 0
        """Of the deal on this screen. A result stays until its people choose to go on."""
        self._turn = -1
        self.refresh()

    def refresh(self) -> Hashable:
        head = self.table.refresh()
        deals = self.table.deals
        if not 0 < self.deal_number <= len(deals) or not set(self.people) & set(self.deal.players):
            self.deal_number = len(deals)
        if self.table.turn != self._turn:
            self._turn, self.chosen = self.table.turn, []
            self._new_turn()
        next_person = self.table.to_move in self.people and self.table.to_move != self.holder
        if len(self.people) > 1 and (next_person or self.deal.end or self.paused):
            self.holder = None
        self.ticking = self.seconds_left is not None
        return head, self.seconds_left, self.away

    @property
    def value(self) -> object:
        return self.deal.state.view(self.seat)

    def _new_turn(self) -> None:
        self.names = player_names(self.table)

    def due_work(self) -> SlowWork | None:
        mine = (place for place, player in enumerate(self.table.people) if player in self.people)
        return self.autopilot.due(rank=next(mine, 0))

    @property
    def deal(self) -> Deal:
        return self.table.deals[self.deal_number - 1]

    @property
    def is_a_deal_behind(self) -> bool:
        """Whether the others have begun the next deal."""
        return self.deal_number < len(self.table.deals)

    @property
    def waits_for_a_person(self) -> bool:
        player = self.table.to_move
        return player is not None and player not in self.people and not self.table.bot_for(player)

    @property
    def seat(self) -> int | None:
        """The seat whose cards may be shown now."""
        return self.deal.players.index(self.holder) if self.holder in self.deal.players else None

    @property
    def paused(self) -> bool:
        return self.table.paused_at is not None

    @property
    def stood_in(self) -> bool:
        return self.holder in self.table.stand_ins

    @property
    def my_turn(self) -> bool:
        mine = self.holder is not None and self.table.to_move == self.holder
        return mine and not (self.paused or self.stood_in or self.is_a_deal_behind)

    @property
    def awaited(self) -> str | None:
        """The person to whom the device must be passed."""
        player = self.table.to_move
        return (
            player
            if player in self.people and self.holder is None and not self.is_a_deal_behind
            else None
        )

    @property
    def seconds_left(self) -> int | None:
        """For whoever is to move, if they are timed."""
        table, player = self.table, self.table.to_move
        if not (table.turn_seconds and player) or table.bot_for(player) or self.paused:
            return None
        return max(0, ceil(table.turn_seconds - max(table.timed(), self.autopilot.watched())))

    def waited_for(self, seat: int) -> str:
        return _("a bot") if self.deal.players[seat] in self.table.stand_ins else self.name(seat)

    def name(self, seat: int) -> str:
        return self.name_of(self.deal.players[seat])

    def is_you(self, seat: int) -> bool:
        return self.speaks_to(self.deal.players[seat])

    def speaks_to(self, player: str) -> bool:
        """Sentences say “you” to someone who has this screen to themselves."""
        return self.people == [player]

    def name_of(self, player: str) -> str:
        if player not in self.names:
            self.names = player_names(self.table)
        return self.names[player]

    def absence(self, seat: int) -> str | None:
        player = self.deal.players[seat]
        if player in self.table.stand_ins:
            return _("bot playing")
        if player in self.table.kept_for:
            return _("in %(name)s’s chair", name=self.name_of(self.table.kept_for[player]))
        return _("away") if player in self.away else None

    def colour(self, seat: int) -> int:
        return list(self.table.ever_seated).index(self.deal.players[seat])

    def ring(self) -> Ring:
        players = self.deal.players
        anchor = next((p for p in (*self.people, *self.table.ever_seated) if p in players), "")
        first = players.index(anchor)
        near, *others = [(first + step) % len(players) for step in range(len(players))]
        side = (len(others) - 1) // 2
        top = len(others) - side
        return Ring([near], others[:side], others[side:top], others[top:])

    def why_not(self, move: str) -> str | None:
        """The engine's reason for refusing a move, if it would."""
        if not self.my_turn:
            return _("Wait for your turn.")
        try:
            self.deal.state.apply(move)
        except IllegalMoveError as error:
            return str(error)
        return None

    def play(self, turn: int, move: str) -> None:
        self.table.play(self.holder or "", move, turn)

    def choose(self, card: Card) -> None:
        toggle_in(self.chosen, card)

    def uncover(self, player: str) -> None:
        self.holder = player

    def take_back(self) -> None:
        self.table.stand_in(self.holder or "", bot_plays=False)

    def next_deal(self, _number: int) -> None:
        with self.table.changing():
            for player in self.table.stand_ins.intersection(self.people):
                self.table.stand_in(player, bot_plays=False)
            if not self.is_a_deal_behind:
                self.table.start_deal(self.table.turn)
        self.deal_number = len(self.table.deals)
        self._new_turn()

    def toggle_ladder(self) -> None:
        self.ladder = None if self.ladder else self._ladder()

    def _ladder(self) -> Ladder:
        return Ladder(self.deal.rules.jokers)
