"""A game of Liar's Poker, as an immutable state."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import combinations
from random import Random

from engine.cards import Card, Cards, as_cards, full_deck, shuffled, take
from engine.errors import IllegalMoveError, require_whole
from engine.game import check_seat
from engine.hands.wording import in_words
from engine.languages import _
from engine.liars.claims import Claim
from engine.liars.moves import Move, Moves
from engine.liars.packs import stacked
from engine.liars.rules import MAX_PLAYERS, MOST_DISCARDS, Rules
from engine.liars.view import Call, Memory, Outcome, Turn, View
from engine.words import capital

_EXPECTED = {
    "claim": "make a claim",
    "respond": "accept the claim or call “Liar!”",
    "draw": "discard up to four cards, or none",
}


@dataclass(frozen=True, repr=False)
class State:
    rules: Rules
    scores: tuple[int, ...]
    holder: int
    hand: Cards
    stock: Cards
    seed: int = field(compare=False)
    """Decides the next shuffle."""
    phase: str = "claim"
    discards: tuple[Card, ...] = ()
    turns: tuple[Turn, ...] = ()
    drew: int | None = None
    memories: tuple[Memory, ...] = ()
    """One for each turn of this round."""
    calls: tuple[Call, ...] = ()
    last_shuffle: Cards | None = None
    """The order that the last move's shuffle gave, if it shuffled: keep it to replay the move."""

    @property
    def players(self) -> int:
        return len(self.scores)

    @property
    def round(self) -> int:
        return len(self.calls) + (self.phase != "over")

    @property
    def claim(self) -> Claim | None:
        return self.turns[-1].claim if self.turns else None

    @property
    def to_move(self) -> int | None:
        if self.phase == "over":
            return None
        return (self.holder + (self.phase == "respond")) % self.players

    @property
    def outcome(self) -> Outcome | None:
        if self.phase != "over":
            return None
        lowest = min(self.scores)
        return Outcome(tuple(s for s, n in enumerate(self.scores) if n == lowest), self.scores)

    def legal_moves(self) -> Moves:
        if self.phase == "claim":
            claims = self.rules.claims
            first = bisect_right(claims, self.claim) if self.claim else 0
            return Moves(claims=range(first, len(claims)), rules=self.rules)
        if self.phase == "respond":
            return Moves((Move("liar"),) if self._at_the_top else (Move("accept"), Move("liar")))
        if self.phase == "draw":
            sets = (c for n in range(MOST_DISCARDS + 1) for c in combinations(self.hand, n))
            return Moves(tuple(Move("discard", cards=cards) for cards in sets))
        return Moves()

    def apply(self, move: Move | str, *, shuffle: str | Iterable[Card] | None = None) -> "State":
        """The state after a move. ``shuffle`` replays a ``last_shuffle`` that was kept."""
        if not isinstance(move, Move):
            move = Move.parse(move)
        order = None if shuffle is None else as_cards(shuffle)
        state = replace(self, last_shuffle=None)
        match self.phase, move:
            case "claim", Move("claim", Claim() as claim):
                return state._claim(claim)
            case "respond", Move("accept"):
                return state._accept()
            case "respond", Move("liar"):
                return state._call(order)
            case "draw", Move("discard", cards=cards):
                return state._draw(cards, order)
            case "over", _:
                raise IllegalMoveError("The game is over.")
        raise IllegalMoveError(f"You cannot do that now: {_EXPECTED[self.phase]}.")

    def view(self, seat: int | None) -> View:
        check_seat(seat, self.players)
        opener = self.turns[0].seat if self.turns else self.holder
        return View(
            rules=self.rules,
            seat=seat,
            to_move=self.to_move,
            phase=self.phase,
            holder=self.holder,
            hand=self.hand if seat == self.holder else Cards(),
            turns=self.turns,
            drew=self.drew,
            memories=tuple(m for m in self.memories if (opener + m.turn) % self.players == seat),
            calls=self.calls,
            scores=self.scores,
            stock=len(self.stock),
            moves=self.legal_moves() if seat == self.to_move else Moves(),
            outcome=self.outcome,
        )

    @property
    def _at_the_top(self) -> bool:
        return self.claim == self.rules.claims[-1]

    def _claim(self, claim: Claim) -> "State":
        if claim.category > self.rules.top:
            raise IllegalMoveError(f"In this game no claim is above {Claim(self.rules.top)}.")
        if claim.names_kickers and not self.rules.kickers:
            raise IllegalMoveError("In this game claims name no kickers.")
        if not self.rules.allows(claim):
            raise IllegalMoveError(f"Without jokers nobody can hold {claim}.")
        if self.claim and claim <= self.claim:
            raise IllegalMoveError(capital(f"{claim} is not higher than {self.claim}."))
        turns = (*self.turns, Turn(self.holder, claim, self.drew))
        return replace(self, phase="respond", turns=turns)

    def _accept(self) -> "State":
        if self._at_the_top:
            top = in_words(self.rules.claims[-1])
            raise IllegalMoveError(
                _("Nothing is higher than %(claim)s, so you must call.", claim=top)
            )
        return replace(self, phase="draw", holder=(self.holder + 1) % self.players, drew=None)

    def _draw(self, cards: tuple[Card, ...], order: Cards | None) -> "State":
        if len(cards) > MOST_DISCARDS:
            raise IllegalMoveError(_("You may discard at most four cards."))
        thrown, kept = take(self.hand, cards)
        state = self
        stock, discards = self.stock, self.discards
        if len(stock) < len(thrown):
            state, stock = self._shuffle((*stock, *discards), order)
            discards = ()
        hand = Cards((*kept, *stock[: len(thrown)]))
        return replace(
            state,
            phase="claim",
            hand=hand,
            stock=Cards(stock[len(thrown) :]),
            discards=(*discards, *thrown),
            drew=len(thrown),
            memories=(*self.memories, Memory(len(self.turns), Cards(thrown), hand)),
        )

    def _call(self, order: Cards | None) -> "State":
        caller = (self.holder + 1) % self.players
        call = Call(caller, self.turns, self.turns[-1].claim.proof(self.hand))
        scores = tuple(n + (seat == call.loser) for seat, n in enumerate(self.scores))
        state = replace(self, scores=scores, calls=(*self.calls, call))
        if max(scores) >= self.rules.points:
            return replace(state, phase="over")
        state, deck = state._shuffle(full_deck(self.rules.jokers), order, to_deal=True)
        return state._dealt(deck, call.loser)

    def _shuffle(
        self, cards: tuple[Card, ...], order: Cards | None, to_deal: bool = False
    ) -> "tuple[State, Cards]":
        rng = Random(self.seed)
        fresh = shuffled(cards, rng)
        if to_deal:
            fresh = stacked(fresh, self.rules, self.round, rng)
        if order is not None and sorted(order) != sorted(cards):
            raise ValueError("The shuffle to replay does not hold the cards being shuffled.")
        order = order or fresh
        return replace(self, seed=rng.getrandbits(128), last_shuffle=order), order

    def _dealt(self, deck: Cards, opener: int) -> "State":
        hand = Cards(deck[:5])
        return replace(
            self,
            phase="claim",
            holder=opener,
            hand=hand,
            stock=Cards(deck[5:]),
            discards=(),
            turns=(),
            drew=None,
            memories=(Memory(0, Cards(), hand),),
        )

    def __repr__(self) -> str:
        return f"<Liar's Poker, round {self.round}, {self.phase}, scores {self.scores}>"

    def _repr_html_(self) -> str:
        return self.view(None)._repr_html_()


def start(
    players: int,
    rules: Rules | None = None,
    *,
    seed: int | None = None,
    deck: str | Iterable[Card] | None = None,
    opener: int | None = None,
) -> State:
    """A new game. ``deck`` is the top of the first round's pack; the rest is shuffled below it."""
    require_whole("players", players, 2, MAX_PLAYERS)
    check_seat(opener, players)
    rules = rules or Rules()
    rng = Random(seed)
    given = as_cards(() if deck is None else deck)
    if sum(card.is_joker for card in given) > rules.jokers:
        raise ValueError(f"That deck has more jokers than the rules' {rules.jokers}.")
    top, rest = take(full_deck(rules.jokers), given)
    order = Cards((*top, *shuffled(rest, rng)))
    if not given:
        order = stacked(order, rules, 1, rng)
    opener = _high_card_draw(players, rng) if opener is None else opener
    empty = State(rules, (0,) * players, opener, Cards(), Cards(), rng.getrandbits(128))
    return empty._dealt(order, opener)


def _high_card_draw(players: int, rng: Random) -> int:
    seats = list(range(players))
    while len(seats) > 1:
        ranks = [card.rank for card in rng.sample(full_deck(), len(seats))]
        seats = [seat for seat, rank in zip(seats, ranks, strict=True) if rank == max(ranks)]
    return seats[0]
