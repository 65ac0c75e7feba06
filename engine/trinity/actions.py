"""Card actions as data: what each moves or shows, what it costs, and how it is worded."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields, replace
from functools import cached_property
from typing import Any

from engine.errors import require_whole
from engine.words import capital, counted, listed

PLACES = (
    "deck",
    "table",
    *(f"{whose} {pile}" for whose in ("my", "their") for pile in ("hand", "bet", "discards")),
)
HIDDEN_PLACES = tuple(place for place in PLACES if not place.startswith(("my", "table")))
CHIP_ACTIONS = ("check", "bet", "call", "raise", "fold")
MOST_MOVES = 4
WORDING_LENGTH = 200
_NAME = re.compile(r"[^\W\d_][\w-]{0,15}")

_BLANKS = ("{my}", "{their}", "{them}", "{cards}")
_PUBLISHED_FOUR = ("swap", "add", "recover", "remove")

_RECOVERIES = {
    "own": (("their discards", "their bet"),),
    "give": (("my discards", "their bet"),),
    "steal": (("their discards", "my bet"),),
}
_FIXED_MEANINGS: dict[str, Sequence[object]] = {
    "open": [(("my hand", "my bet"),)],
    "swap": [(("my hand", "my discards"), ("deck", "my hand"))],
    "add": [(("my hand", "my bet"),)],
    "recover": list(_RECOVERIES.values()),
    "remove": [(("their bet", "their discards"),)],
    "pass": [()],
    **dict.fromkeys((*CHIP_ACTIONS, "lock"), ()),
}
"""These names mean one thing in every version, so that results can be compared."""


@dataclass(frozen=True, repr=False)
class Action:
    """One thing that a player may do on their turn. "Their" is the player whom they aim it at.

    >>> print(Action("snatch", moves=[("their discards", "my hand")], cost=2))
    Move the top card of their discards to your hand. It costs 2 chips, paid into the pot.
    """

    name: str
    _: KW_ONLY
    moves: Sequence[tuple[str, str]] = ()
    """From where to where a card goes, in order."""
    looks: str | None = None
    """The place whose top card (or the hand) the actor sees, before anything moves."""
    cost: int = 0
    uses: int | None = None
    """How often each player may take it in a deal. None is no limit."""
    many: bool = False
    """Whether the actor chooses any number of cards from hand; every move then takes as many."""
    on_self: bool = False
    """Whether "their" may also be the actor."""
    rule: str = ""
    """For the rules sheet. Left empty, it is worded from the moves, as is ``told``."""
    told: str = ""
    """What the table reads after the actor's name, its blanks filled in."""

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and _NAME.fullmatch(self.name)):
            raise ValueError(
                f"An action's name is one word of up to 16 letters, like peek, not {self.name!r}."
            )
        object.__setattr__(self, "name", self.name.lower())
        object.__setattr__(self, "moves", _checked_moves(self.name, self.moves))
        if self.name in _PUBLISHED_FOUR and not (self.moves or self.looks):
            published = Action.from_data(self.name)  # so that Action("swap", cost=2) is enough
            for part in ("moves", "many", "on_self", *_WORDINGS):
                object.__setattr__(self, part, getattr(self, part) or getattr(published, part))
        require_whole(f"The cost of {self.name}", self.cost, 0)
        if self.uses is not None:
            require_whole(f"The uses of {self.name}", self.uses, 1)
        if fault := _fault(self):
            raise ValueError(fault)

    @cached_property
    def aimed(self) -> bool:
        """Whether the actor names a seat."""
        places = [self.looks or "", *(place for move in self.moves for place in move)]
        return any(place.startswith("their") for place in places)

    @cached_property
    def chosen(self) -> int:
        """How many cards the actor names from their hand, or the fewest if it takes ``many``."""
        return sum(source == "my hand" for source, _ in self.moves)

    @property
    def is_published(self) -> bool:
        return self.name in _FIXED_MEANINGS

    @property
    def attacks(self) -> bool:
        return any(source == "their bet" for source, _ in self.moves)

    def to_data(self) -> str | dict[str, Any]:
        """A published action is stored as its name, so that its wording is free to change."""
        if self in ACTIONS:
            return self.name
        moves = {"moves": [list(move) for move in self.moves]} if self.moves else {}
        return self._declared() | moves

    @classmethod
    def from_data(cls, data: "Action | str | Mapping[str, Any]") -> "Action":
        if isinstance(data, Action):
            return data
        if isinstance(data, Mapping) and {"name"} <= set(data) <= {f.name for f in fields(cls)}:
            return cls(**data)
        for action in ACTIONS:
            if action.name == data:
                return action
        raise ValueError(f"{data!r} is neither an Action nor the name of a published one.")

    def _declared(self) -> dict[str, Any]:
        return {f.name: value for f in fields(self) if (value := getattr(self, f.name))}

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        price = f" It costs {counted(self.cost, 'chip')}, paid into the pot." if self.cost else ""
        limit = f" Each player may do this {how_often(self.uses)} a deal." if self.uses else ""
        return (self.rule or _as_a_rule(self)) + price + limit

    def __repr__(self) -> str:
        declared = self._declared()
        shown = [f"{key}={declared[key]!r}" for key in declared if key not in _WORDINGS]
        return f"Action({', '.join(shown).removeprefix('name=')})"


_WORDINGS = ("rule", "told")


def how_often(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times:,} times")


def _checked_moves(name: str, moves: Any) -> tuple[tuple[str, str], ...]:
    pairs = isinstance(moves, list | tuple) and all(
        isinstance(move, list | tuple) and len(move) == 2 for move in moves
    )
    if not pairs or len(moves) > MOST_MOVES:
        raise ValueError(
            f"The moves of {name} are up to {MOST_MOVES} pairs of places, "
            f"such as [('deck', 'my hand')], not {moves!r}."
        )
    for source, destination in moves:
        for place in (source, destination):
            if place not in PLACES:
                raise ValueError(f"{place!r} is not a place. Choose from: {', '.join(PLACES)}.")
        if source == destination:
            raise ValueError(f"{name} moves a card from {source} to the same place.")
    return tuple((source, destination) for source, destination in moves)


def _fault(action: Action) -> str | None:
    name = action.name
    if action.is_published and (action.looks or action.moves not in _FIXED_MEANINGS[name]):
        return f"“{name}” already means something else in this game. Choose another name."
    if action.looks not in (None, *HIDDEN_PLACES):
        return f"{name} can look at {', '.join(HIDDEN_PLACES)}, but not {action.looks!r}."
    if not (action.moves or action.looks or action.is_published):
        return f"{name} does nothing. Have it move a card, or look at one."
    if not (isinstance(action.many, bool) and isinstance(action.on_self, bool)):
        return f"many and on_self of {name} must be True or False."
    if action.many and action.chosen != 1:
        return f"To take any number of cards, {name} needs exactly one move from my hand."
    wordings = [getattr(action, each) for each in _WORDINGS]
    if not all(isinstance(text, str) and len(text) <= WORDING_LENGTH for text in wordings):
        return f"The wording of {name} is text of up to {WORDING_LENGTH} characters."
    blanks = _BLANKS if action.aimed else ("{my}", "{cards}")
    for found in re.findall(r"\{[^{}]*\}|[{}]", action.told):
        if found not in blanks:
            return f"What the table reads for {name} can fill in {listed(blanks)}, but not {found}."
    return None


def _place(place: str) -> str:
    whose, _, pile = place.partition(" ")
    if not pile:
        return f"the {place}"
    blank = "{" + whose + "}"
    return f"{blank} bet pile" if pile == "bet" else f"{blank} {pile}"


def _card_from(place: str, action: Action, chosen: str) -> str:
    if place == "my hand":
        return f"{chosen} from {_place(place)}"
    if action.many:
        return f"as many from {_place(place)}"
    if place == "their hand":
        return f"a card picked blind from {_place(place)}"
    if place == "table":
        return "the last card on the table"
    return f"the top card of {_place(place)}"


def _clauses(action: Action, look: str, move: str, chosen: str) -> str:
    clauses = [
        f"{move} {_card_from(source, action, chosen)} to {_place(destination)}"
        for source, destination in action.moves
    ]
    if action.looks:
        top = "" if action.looks == "their hand" else "the top card of "
        clauses.insert(0, f"{look} at {top}{_place(action.looks)}")
    return ", then ".join(clauses)


def _as_a_rule(action: Action) -> str:
    text = _clauses(action, "look", "move", "one or more cards" if action.many else "a card")
    aim = " You may aim it at yourself." if action.aimed and action.on_self else ""
    return capital(text.format(my="your", their="their")) + "." + aim


def tell(action: Action, my: str, their: str, them: str, cards: int) -> str:
    """What an actor did. ``my`` and ``their`` say whose piles those were, as in "Ann’s"."""
    chosen = "{cards}" if action.many else "a card"
    text = action.told or f"used {action.name}: {_clauses(action, 'looked', 'moved', chosen)}"
    words = dict(zip(_BLANKS, (my, their, them, counted(cards, "card")), strict=True))
    text = re.sub("|".join(map(re.escape, words)), lambda found: words[found[0]], text)
    return f"{text}, for {counted(action.cost, 'chip')}" if action.cost else text


OPEN = Action("open", moves=[("my hand", "my bet")], many=True, told="put down {cards}")
PASS = Action("pass", rule="Do nothing.", told="passed")
ACTIONS = (
    Action(
        "swap",
        moves=[("my hand", "my discards"), ("deck", "my hand")],
        rule="Discard a card from your hand, and draw one.",
        told="swapped a card",
    ),
    Action(
        "add",
        moves=[("my hand", "my bet")],
        many=True,
        rule="Put one or more cards from your hand on your bet pile.",
        told="added {cards}",
    ),
    Action(
        "recover",
        moves=_RECOVERIES["own"],
        on_self=True,
        rule="Move the top card of any discard pile onto its owner’s bet pile.",
        told="moved {their} top discard onto the bet pile",
    ),
    Action(
        "remove",
        moves=[("their bet", "their discards")],
        on_self=True,
        rule="Move the top card of any bet pile onto its owner’s discard pile.",
        told="removed the top card of {their} bet pile",
    ),
)
_OTHER_READINGS = {
    "give": (
        "Move your top discard onto any bet pile.",
        "moved {my} top discard onto {their} bet pile",
    ),
    "steal": (
        "Move the top card of any discard pile onto your bet pile.",
        "moved {their} top discard onto {my} bet pile",
    ),
}


def as_read(action: Action, recover_other: str) -> Action:
    """The published text leaves open what recovering does to another player."""
    if action.name != "recover" or recover_other == "own":
        return action
    rule, told = _OTHER_READINGS[recover_other]
    return replace(action, moves=_RECOVERIES[recover_other], rule=rule, told=told)
