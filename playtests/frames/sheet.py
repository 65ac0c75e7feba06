"""Rows from imported sheets, which name chairs or people. Seats follow if the order is known."""

from math import nan
from typing import Any

from engine.trinity import Rules
from engine.trinity.moves import phase_of
from playtests.frames.ledger import Known, Ledger
from playtests.frames.rows import ActionRow, DealRow, SeatRow, StreamRows, or_nan, phase_columns
from playtests.frames.seat_columns import HITS, with_public_columns
from sessions.versions import as_json

Person = int | str


class _Seating:
    """Who was in one deal of a sheet, and in which seat, as far as the sheet shows."""

    def __init__(self, session: str, deal: Known, by_name: bool) -> None:
        """``by_name`` is whether the sheet's other deals name people, and not chairs."""
        self._session = session
        self._ids = {n: each for n, each in enumerate(deal.get("chairs", ()), 1) if each}
        self._chairs = {each: n for n, each in self._ids.items()}
        self._seats: dict[Person, int] = {}
        self.players: int | None = deal.get("players")
        self.winners = list(map(self._one, deal.get("winners", ())))

        moves = deal.get("actions", [])
        named = self._named_in(deal)
        first_to_move = moves[0].get("seat") if moves else None
        first = self._one(deal.get("first") or first_to_move or 0)

        # The first to act has a row even if they lost, or that seat would seem always to win.
        mentioned = (*named, *self.winners, first)
        has_names = any(isinstance(each, str) for each in mentioned)
        mentions_nobody = not named and not self.winners
        if has_names or (by_name and mentions_nobody):
            self.everyone = [each for each in dict.fromkeys(mentioned) if each][: self.players]
            self._seat_by_turns(first, moves)
        else:
            self.everyone = [*range(1, self.players + 1)] if self.players else self.winners
            self._seat_by_chairs(first, self.players or max(map(int, named), default=0))

    def _named_in(self, deal: Known) -> list[Person]:
        """Everyone who has a chair, is listed, acts or is acted on."""
        moves = deal.get("actions", [])
        actors = [move["seat"] for move in moves if "seat" in move]
        targets = [move["target"] for move in moves if "target" in move]
        others = map(self._one, (*deal.get("people", ()), *actors, *targets))
        return list(dict.fromkeys((*self._ids, *others)))

    def _one(self, person: Person) -> Person:
        """Someone whose chair is known goes by that chair, however the sheet calls them."""
        return self._chairs.get(person, person)

    def _seat_by_chairs(self, first: Person, size: int) -> None:
        """Seats run round the chairs, from that of the first to act."""
        if first and isinstance(first, int):
            self._seats = {chair: (chair - first) % size + 1 for chair in range(1, size + 1)}

    def _seat_by_turns(self, first: Person, moves: list[dict[str, Any]]) -> None:
        """Names give no order of chairs, but a round in which everyone acts shows it."""
        size = self.players or len(self.everyone)
        first_round = [move for move in moves if move.get("round") == moves[0].get("round")]
        order = [self._one(move["seat"]) for move in first_round[:size] if move.get("seat")]
        if size > 1 and len(set(order)) == size:
            self._seats = {person: seat for seat, person in enumerate(order, 1)}
        elif first:
            self._seats = {first: 1}

    def seat(self, person: Person | None) -> float:
        return self._seats.get(self._one(person or 0), nan)

    def player(self, person: Person | None) -> str | None:
        if not person or isinstance(person, str):
            return person or None
        return self._ids.get(person) or f"{self._session}-chair-{person}"

    def rows(self, deal_id: str) -> list[SeatRow]:
        share, lost = (1 / len(self.winners), 0) if self.winners else (nan, nan)
        rows = [
            SeatRow(deal_id, self.player(p), self.seat(p), won=share if p in self.winners else lost)
            for p in self.everyone
        ]
        unnamed = (self.players or 0) - len(rows)
        rows += [SeatRow(deal_id, None, nan, won=lost)] * unnamed
        if self.players == 2 and any(row.seat == 1 for row in rows):  # so the other is last
            return [row if row.seat == 1 else row._replace(seat=2) for row in rows]
        return rows


def sheet_rows(ledger: Ledger) -> StreamRows:
    found, rules = StreamRows(), as_json(ledger.version.rules)
    by_name = any(str in map(type, deal.get("winners", ())) for deal in ledger.deals.values())
    every_move = (move for deal in ledger.deals.values() for move in deal.get("actions", ()))
    has_bets = any(phase_of(move["action"]) == "betting" for move in every_move)
    notes_betting = has_bets and ledger.version.rules.has_betting
    for number, deal in sorted(ledger.deals.items()):
        deal_id, seating = f"{ledger.id}-{number}", _Seating(ledger.session, deal, by_name)
        moves = enumerate(deal.get("actions", ()), 1)
        actions = [_action(deal_id, place, move, seating) for place, move in moves]
        found.deals.append(
            DealRow(
                deal=deal_id,
                session=ledger.session,
                source="sheet",
                version=ledger.version.name,
                rules=rules,
                number=number,
                players=or_nan(seating.players),
                people=or_nan(seating.players),
                finished=True,
                group=ledger.session,
                seconds=or_nan(deal.get("seconds")),
                ended_by=_ended_by(actions, seating.players) if notes_betting else None,
                notes=deal.get("notes"),
                **_phase_times(actions),
            )
        )
        found.seats += _with_piles(seating.rows(deal_id), actions, ledger.version.rules)
        found.actions += actions
    return found


def _ended_by(actions: list[ActionRow], players: int | None) -> str | None:
    """A sheet that lists nothing but folds may have left out the deals that had none."""
    folds = sum(action.action == "fold" for action in actions)
    if not players or folds == len(actions):
        return None
    return "folds" if folds >= players - 1 else "showdown"


def _phase_times(actions: list[ActionRow]) -> dict[str, Any]:
    """A phase with no moves but folds is one that nobody wrote down."""
    noted = {action.phase for action in actions if action.action != "fold"}
    seconds = {phase: sum(a.seconds for a in actions if a.phase == phase) for phase in noted}
    return phase_columns(seconds)


def _action(deal_id: str, place: int, move: dict[str, Any], seating: _Seating) -> ActionRow:
    return ActionRow(
        deal=deal_id,
        number=place,
        round=move.get("round", nan),
        phase=phase_of(move["action"]),
        seat=seating.seat(move.get("seat")),
        player=seating.player(move.get("seat")),
        by="person",
        action=move["action"],
        target=seating.seat(move.get("target")),
        target_player=seating.player(move.get("target")),
        cards=move.get("cards", nan),
        amount=move.get("amount", nan),
        seconds=move.get("seconds", nan),
    )


def _with_piles(seats: list[SeatRow], actions: list[ActionRow], rules: Rules) -> list[SeatRow]:
    """The seats with their openings, and the attacks on them if every seat is known.

    A sheet may leave out whole phases, so it says nothing of folds or waiting.
    """
    opened = {a.player: a.cards for a in actions if a.action == "open" and a.cards > 0 and a.player}
    if not opened:
        return seats
    seats = [
        row._replace(opening=opened[row.player], locked=rules.locks(opened[row.player]))
        if row.player in opened
        else row
        for row in seats
    ]
    has_card_actions = any(action.phase == "cards" for action in actions)
    if rules.house_rules or not has_card_actions or not _knows_every_seat(seats, actions, rules):
        return seats
    in_order = with_public_columns(sorted(seats, key=lambda row: row.seat), actions, rules)
    hits = {row.seat: {column: getattr(row, column) for column in HITS} for row in in_order}
    return [row._replace(**hits[row.seat]) for row in seats]


def _knows_every_seat(seats: list[SeatRow], actions: list[ActionRow], rules: Rules) -> bool:
    """Whether each player, and each action's actor and target, has a seat at this table."""
    numbers = [row.seat for row in seats]
    for row in actions:
        numbers.append(row.seat)
        if (action := rules.meaning_of(row.action)) and action.aimed:
            numbers.append(row.target)
    return all(number <= len(seats) for number in numbers)  # an unknown seat is NaN, and fails
