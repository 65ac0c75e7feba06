"""Trinity Poker on a screen."""

from typing import cast

from engine import best_five, evaluate, trinity
from engine.cards import Cards
from engine.trinity.routes import DECK, TABLE, route_of
from engine.trinity.scoring import cards_short, scoring_cards
from engine.trinity.showdown import Pot
from engine.words import counted, listed
from playtests import feedback
from sessions.store.log import Event, Log
from sessions.versions import STANDARD, Version, what_sets_apart
from widgets.core.panel import Form
from widgets.games.narration import in_brief, narrate, on_screen, privately
from widgets.games.rules_sheet import RulesSheet
from widgets.games.table import TablePanel

_MOVES_IN_THE_FEED = 6
_PILES = ("hand", "bet", "discards")


def in_a_sentence(name: str) -> str:
    return "you" if name == "You" else name


def _side_of_arrival(source: int, destination: int, players: int) -> str:
    """A seat's own piles lie side by side. Cards from anywhere else come from afar."""
    if source in (DECK, TABLE) or source % players != destination % players:
        return "afar"
    return "left" if source < destination else "right"


class TrinityPanel(TablePanel):
    template = "games/trinity.html"
    aid: RulesSheet | None = None
    is_rated = True

    def _new_turn(self) -> None:
        super()._new_turn()
        self.aiming: trinity.Action | None = None

    @property
    def version_name(self) -> str | None:
        is_usual = self.deal.version == STANDARD.name and not self.table.other
        return None if is_usual else self.deal.version

    @property
    def alternation(self) -> str:
        """Which of two alternating versions is being played, or comes next, and what differs."""
        table, other = self.table, self.table.other
        if other is None:
            return ""
        own = Version(table.version or "", cast(trinity.Rules, table.rules))
        if table.in_play:
            version = other if table.deals[-1].rules == other.rules else own
        else:
            version = table.other_next or own
        when = "Next deal" if self.deal.end else "This deal"
        return (
            f"{when}: {version.name}. {what_sets_apart(version.rules, [own.rules, other.rules])}."
        )

    def toggle_aid(self) -> None:
        version = Version.of(self.view.rules)
        named = version._replace(name=self.deal.version or version.name)
        self.aid = None if self.aid else RulesSheet(named, self.table.log)

    @property
    def raters(self) -> list[str]:
        """Those at this device who made a move in the deal. Someone who watched has no rating."""
        movers = {move.body["player"] for move in self.deal.moves if move.body["by"] == "person"}
        return [player for player in self.people if player in movers]

    @property
    def _rated(self) -> tuple[Log, str, str, str]:
        """People who share a device give one rating for the table."""
        player = self.raters[0] if len(self.raters) == 1 else ""
        deal = self.table.deal_id(self.deal_number)
        return self.table.log, self.table.session, player, deal

    @property
    def rating(self) -> int | None:
        return feedback.deal_rating(*self._rated)

    def rate(self, rating: int) -> None:
        feedback.rate_deal(*self._rated, rating)

    @property
    def view(self) -> trinity.View:
        return cast(trinity.View, self.deal.state.view(self.seat))

    def why_not(self, move: str) -> str | None:
        reason = super().why_not(move)
        return reason and on_screen(reason)

    def move_of(self, action: trinity.Action, target: int | None = None) -> str:
        return str(trinity.Move(action.name, tuple(self.chosen) if action.chosen else (), target))

    def why_not_use(self, action: trinity.Action, target: int | None = None) -> str | None:
        """Without a target, an aimed action is refused only if it is for every seat."""
        if action.chosen and not self.chosen:
            return "Tap a card in your hand first." if self.view.hand else "Your hand is empty."
        if action.aimed and target is None:
            reasons = [self.why_not_use(action, seat) for seat in self.targets(action)]
            return reasons[0] if all(reasons) else None
        return self.why_not(self.move_of(action, target))

    def targets(self, action: trinity.Action) -> list[int]:
        others = [seat for seat in range(len(self.deal.players)) if seat != self.seat]
        return [*others, self.seat] if action.on_self and self.seat is not None else others

    def aim(self, kind: str | None) -> None:
        self.aiming = self.view.rules.named[kind] if kind else None

    def meaning(self, action: trinity.Action) -> str:
        return on_screen(str(action))

    def shortcut(self, pile: str) -> trinity.Action | None:
        """The published action that a tap on someone's pile takes, if the version has it free."""
        plain = (a for a in self.view.rules.card_actions if a.is_published and not a.cost)
        return next((a for a in plain if a.aimed and a.moves[0][0] == f"their {pile}"), None)

    def arrivals(self) -> dict[tuple[int, str], str]:
        """Where the last move put cards, as a seat and a pile, and the side they came from."""
        view, players = self.view, len(self.deal.players)
        if not view.history or not (action := view.rules.named.get(view.history[-1].kind)):
            return {}
        step, found = view.history[-1], {}
        for source, destination in route_of(action, players, step.seat, step.target).steps:
            source = step.seat if source is None else source
            if destination not in (DECK, TABLE):
                pile, seat = divmod(destination, players)
                found[seat, _PILES[pile]] = _side_of_arrival(source, destination, players)
        return found

    def worth(self, pile: Cards) -> str:
        cards = scoring_cards(self.view.rules, pile, self.view.table)
        headline, short = evaluate(cards).headline, cards_short(cards)
        is_short = short and self.view.rules.wins == "lowest"
        return f"{headline}, {counted(short, 'card')} short" if is_short else headline

    def counting(self, pile: Cards) -> Cards:
        return best_five(scoring_cards(self.view.rules, pile, self.view.table)).cards

    def deals_won(self, seat: int) -> int:
        """By whoever sits there, up to the deal on show, under its version alone."""
        player, so_far = self.deal.players[seat], self.table.deals[: self.deal_number]
        return sum(
            deal.players[winner] == player
            for deal in so_far
            if deal.end and deal.rules == self.deal.rules
            for winner in deal.end.body["winners"]
        )

    def amounts(self) -> list[int]:
        """A few sizes to bet in one tap."""
        amounts = self.view.moves.amounts
        return sorted({amounts[0], amounts[len(amounts) // 3], amounts[-1]})

    def wager(self, amount: int) -> str:
        return str(trinity.Move(self.view.moves.wager, amount=amount))

    def play_amount(self, turn: int, form: Form) -> None:
        self.play(turn, self.wager(max(0, form.whole("amount", "The number of chips"))))

    def last_moves(self) -> dict[int, str]:
        return {step.seat: in_brief(step, self.view.rules) for step in self.view.history}

    def winners(self) -> str:
        seats = self.view.outcome.winners if self.view.outcome else ()
        return listed(in_a_sentence(self.name(seat)) for seat in seats)

    def paid(self, pot: Pot) -> str:
        winners = listed(in_a_sentence(self.name(seat)) for seat in pot.winners)
        if len(pot.seats) == 1 < len(self.view.chips.live):
            return f"{counted(pot.chips, 'chip')} back to {winners}"
        return f"{counted(pot.chips, 'chip')} {'shared by' if pot.winners[1:] else 'to'} {winners}"

    def feed(self) -> dict[int, str]:
        """What has happened, newest first, by the number of each move. Buying in is before 0."""
        view, buy_ins = self.view, self.deal.start.body["buy_ins"]
        lines = {
            number: f"{self.name_of(player)} bought in again for {view.rules.stack}."
            for number, player in enumerate(buy_ins, -len(buy_ins))
        }
        news = self._news()
        for number in range(len(view.history))[-_MOVES_IN_THE_FEED:]:
            if view.outcome or number not in news:
                lines[number] = self._told(number)
        return dict(reversed(lines.items()))

    def news(self) -> list[str]:
        return [self._told(number) for number in self._news()]

    def _news(self) -> list[int]:
        """What was done to this seat's cards, and what it saw, since its last card action began."""
        history, named = self.view.history, self.view.rules.named
        own = [n for n, step in enumerate(history) if step.seat == self.seat and step.kind in named]
        since = range(own[-1] if own else 0, len(history))
        return [number for number in since if self._privately(number)]

    def _privately(self, number: int) -> str:
        if self.seat is None:
            return ""
        states = cast(list[trinity.State], self.deal.states()[number : number + 2])
        return privately(*(state.view(self.seat) for state in states))

    def _told(self, number: int) -> str:
        state = cast(trinity.State, self.deal.state)
        mover = self.mover(self.deal.moves[number])
        names = [self.name(seat) for seat in range(state.players)]
        line = narrate(state.history[number], names, state.rules, mover)
        return f"{line} {self._privately(number)}".strip()

    def mover(self, event: Event) -> str:
        """Who really made a move, to begin a sentence."""
        player, by = event.body["player"], event.body["by"]
        name = self.name_of(player)
        if by == "person" or self.table.ever_seated[player].bot:
            return name
        if by == "timeout":
            return f"{name} ran out of time, so a bot"
        return f"A bot, for {in_a_sentence(name)},"
