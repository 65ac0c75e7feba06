"""The options of Trinity Poker."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

from engine.errors import require_whole
from engine.options import Choice, Option, RuleSet, Switch, Text, Whole, option
from engine.trinity.actions import ACTIONS, CHIP_ACTIONS, OPEN, PASS, Action, as_read, how_often
from engine.trinity.schedule import PHASES, WITH_BETS, WITH_CARDS, Schedule
from engine.words import listed

MAX_PLAYERS = 10
MOST_HELD = 12
"""No action may fill a hand past this."""
MOST_ACTIONS = 10
MOST_ROUNDS = 100
MOST_PHASES = 6
MOST_HOUSE_RULES = 1000
"""In characters."""
CHIP_OPTIONS = ("stack", "ante", "min_bet", "max_bet", "max_raises")
PHASE_WORDS = {"cards": "a card action", "betting": "betting", "either": "an action or a bet"}
HOUSE_RULES_NEED_PEOPLE = (
    "{version} has house rules, which screens and bots cannot follow. "
    "Play it with real cards, and use the recorder."
)


@dataclass(frozen=True)
class Phases(Option):
    control = "phases"

    @property
    def usual_values(self) -> Sequence[Any]:
        return ("cards", "betting"), ("betting", "cards"), ("either",), ("cards",)

    def checked(self, name: str, value: Any) -> tuple[str, ...]:
        """As text, they are joined by spaces or plus signs: ``cards+betting``."""
        phases = re.findall(r"[^\s+,]+", value) if isinstance(value, str) else value
        is_a_list = isinstance(phases, list | tuple) and 1 <= len(phases) <= MOST_PHASES
        if not (is_a_list and all(phase in PHASES for phase in phases)):
            raise ValueError(f"{name} must be 1 to {MOST_PHASES} of {PHASES}, not {value!r}.")
        return tuple(phases)

    def stored(self, value: Sequence[str]) -> list[str]:
        return list(value)

    def in_words(self, value: Sequence[str]) -> str:
        words = ", then ".join(PHASE_WORDS[phase] for phase in value)
        return words if set(value) & set(WITH_BETS) else f"{words}, with no chips"


@dataclass(frozen=True)
class Actions(Option):
    control = "actions"

    def checked(self, name: str, value: Any) -> tuple[Action, ...]:
        if not isinstance(value, list | tuple) or len(value) > MOST_ACTIONS:
            raise ValueError(f"{name} must be a list of up to {MOST_ACTIONS} actions.")
        actions = tuple(map(Action.from_data, value))
        names = [action.name for action in actions]
        for each in names:
            if each in (OPEN.name, PASS.name):
                raise ValueError(f"“{each}” cannot be one of the {name}. To pass, use allow_pass.")
            if names.count(each) > 1:
                raise ValueError(f"Two {name} are called {each}. Give each a name of its own.")
        return actions

    def stored(self, value: Sequence[Action]) -> list[Any]:
        return [action.to_data() for action in value]

    def in_code(self, value: Sequence[Action]) -> str:
        return repr([action.name if action in ACTIONS else action for action in value])

    def in_words(self, value: Sequence[Action]) -> str:
        """How they differ from the published four."""
        names = [action.name for action in value]
        differences = [_difference(action) for action in value if action not in ACTIONS]
        differences += [f"no {action.name}" for action in ACTIONS if action.name not in names]
        return listed(differences or names)


def _difference(action: Action) -> str:
    if action.uses and replace(action, uses=None) in ACTIONS:
        return f"{action.name} {how_often(action.uses)} a deal"
    return f"{'changed' if action.is_published else 'with'} {action.name}"


_SCORING = {"best_five": "its best five cards", "top_five": "its top five cards"}
_WINNING = {"highest": "the highest hand", "lowest": "the lowest hand"}
_RECOVERING = {
    "own": "their discard to their pile",
    "give": "your discard to their pile",
    "steal": "their discard to your pile",
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(RuleSet):
    rounds: int = option(3, Whole("Rounds", low=1, high=MOST_ROUNDS, tries=(1, 2, 3, 4)))
    stack: int = option(100, Whole("Starting chips", low=1))
    ante: int = option(1, Whole("Ante", low=0, tries=(1, 2, 4)))
    min_bet: int = option(2, Whole("Smallest bet", low=1))
    max_bet: int | None = option(
        10,
        Whole("Largest bet", low=1, tries=(4, 10, None), none_means="no limit"),
    )
    max_raises: int = option(3, Whole("Raises a round", low=0, tries=(0, 1, 3)))
    scoring: str = option("best_five", Choice("A pile counts", words=_SCORING))
    recover_other: str = option("own", Choice("Recover, on another player", words=_RECOVERING))
    allow_lock: bool = option(
        True, Switch("Opening with the whole hand locks the pile", short="locking")
    )
    allow_pass: bool = option(False, Switch("Players may pass", short="passing"))
    open_discards: bool = option(False, Switch("Discards lie face up", short="open discards"))
    rotate_lead: bool = option(False, Switch("The lead moves on each round", short="a moving lead"))
    hand_size: int = option(
        5, Whole("Cards dealt", low=1, high=MOST_HELD, tries=(4, 5, 6), always_stored=False)
    )
    jokers: int = option(0, Whole("Jokers", low=0, high=2, tries=(0, 1, 2), always_stored=False))
    face_up: bool = option(
        False,
        Switch("A bet pile’s top card is face up", short="a face-up card", always_stored=False),
    )
    actions: Sequence[Action] = option(ACTIONS, Actions("Card actions", always_stored=False))
    phases: Sequence[str] = option(("cards", "betting"), Phases("Each round", always_stored=False))
    shared: int = option(
        0, Whole("Shared cards", low=0, high=5, tries=(0, 1, 2), always_stored=False)
    )
    wins: str = option("highest", Choice("The winner has", words=_WINNING, always_stored=False))
    house_rules: str = option(
        "", Text("House rules", longest=MOST_HOUSE_RULES, always_stored=False)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.has_betting:
            self._put_the_chips_away()
        if self.max_bet is not None:
            require_whole("max_bet", self.max_bet, self.min_bet)
        for action in self.actions:
            if action.cost > self.stack:
                raise ValueError(
                    f"{action.name} costs {action.cost:,}, but a stack is only {self.stack:,}."
                )

    def _put_the_chips_away(self) -> None:
        """Stakes mean nothing here, so they must not tell two versions apart."""
        if priced := [action.name for action in self.actions if action.cost]:
            raise ValueError(f"Without betting there are no chips, so {priced[0]} must be free.")
        for each in fields(self):
            if each.name in CHIP_OPTIONS:
                object.__setattr__(self, each.name, each.default)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """Format 1 set no limit on rounds. Such rules open, but ``require_playable`` refuses."""
        rounds = data.get("rounds")
        if type(rounds) is not int or not MOST_ROUNDS < rounds <= 1_000_000:
            return super().from_data(data)
        rules = super().from_data({**data, "rounds": MOST_ROUNDS})
        object.__setattr__(rules, "rounds", rounds)
        return rules

    def schedule(self, players: int) -> Schedule:
        return Schedule(tuple(self.phases), self.rounds, self.rotate_lead, players)

    @cached_property
    def has_betting(self) -> bool:
        """Without it there are no chips at all, and an evening is scored by deals won."""
        return any(phase in WITH_BETS for phase in self.phases)

    @cached_property
    def has_card_turns(self) -> bool:
        return any(phase in WITH_CARDS for phase in self.phases)

    @cached_property
    def has_table(self) -> bool:
        """Whether cards can ever lie face up in the middle."""
        moves = (move for action in self.actions for move in action.moves)
        return bool(self.shared) or any(destination == "table" for _, destination in moves)

    @cached_property
    def limits(self) -> dict[str, int]:
        """The ``uses`` of each action that has a limit."""
        return {action.name: action.uses for action in self.actions if action.uses}

    def used_up(self, taken: Iterable[str]) -> list[str]:
        """The actions that a player may take no more, having made moves of these kinds."""
        kinds = list(taken)
        return [name for name, uses in self.limits.items() if kinds.count(name) >= uses]

    @cached_property
    def card_actions(self) -> tuple[Action, ...]:
        """``actions`` as these rules play them, with passing if it is allowed."""
        read = [as_read(action, self.recover_other) for action in self.actions]
        return (*read, PASS) if self.allow_pass else tuple(read)

    @cached_property
    def named(self) -> dict[str, Action]:
        """Every move of cards by its name, the opening included."""
        return {action.name: action for action in (OPEN, *self.card_actions)}

    @cached_property
    def known_routes(self) -> dict[tuple[int, int], dict[Any, Any]]:
        """Filled by ``routes.routes_in``."""
        return {}

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        return (*self.named, *CHIP_ACTIONS) if self.has_betting else tuple(self.named)

    @cached_property
    def hand_can_score(self) -> bool:
        """Whether any action gets a card from a hand onto its holder's bet pile."""
        adds = any(("my hand", "my bet") in action.moves for action in self.actions)
        return adds and self.has_card_turns

    @cached_property
    def can_always_add(self) -> bool:
        return self.named.get("add") in ACTIONS

    @property
    def pack_size(self) -> int:
        return 52 + self.jokers

    @property
    def most_players(self) -> int:
        return min(MAX_PLAYERS, (self.pack_size - self.shared) // self.hand_size)

    def meaning_of(self, kind: str) -> Action | None:
        """At a real table, people may take a published action that the version leaves out."""
        published = (as_read(each, self.recover_other) for each in (*ACTIONS, PASS))
        return self.named.get(kind) or next((a for a in published if a.name == kind), None)

    def oddities(self) -> list[str]:
        """What is playable here, but seldom meant."""
        found = []
        if self.ante >= self.stack:
            found.append("The ante takes every chip, so nobody can bet.")
        if not (self.actions and self.has_card_turns):
            found.append(
                "There are no card actions, so a round is only betting."
                if self.has_betting
                else "There are no card actions and no betting, so the openings decide the deal."
            )
        for action in self.actions:
            shown = {"their bet": self.face_up, "their discards": self.open_discards}
            if shown.get(action.looks or ""):
                found.append(f"What {action.name} looks at is face up already.")
            if not self.has_table and any(source == "table" for source, _ in action.moves):
                found.append(f"No card ever lies on the table, so nobody can {action.name}.")
        if self.recover_other != "own" and "recover" not in self.named:
            found.append("Recover is left out, so its reading makes no difference.")
        return found

    def locks(self, opening_cards: float) -> bool:
        return self.allow_lock and opening_cards == self.hand_size

    def require_playable(self, players: int) -> None:
        """By the engine, on screens or by bots."""
        self.require_no_house_rules()
        self.require_dealable(players)

    def require_no_house_rules(self, name: str = "") -> None:
        if self.house_rules:
            version = f"The version “{name}”" if name else "This version"
            raise ValueError(HOUSE_RULES_NEED_PEOPLE.format(version=version))

    def require_dealable(self, players: int) -> None:
        require_whole("The number of players", players, 2, MAX_PLAYERS)
        require_whole("rounds", self.rounds, 1, MOST_ROUNDS)
        if players > self.most_players:
            shared = f" and {self.shared} shared" if self.shared else ""
            raise ValueError(
                f"{players} players need {players * self.hand_size + self.shared} cards at "
                f"{self.hand_size} each{shared}, and the pack has {self.pack_size}. "
                f"At most {self.most_players} can play."
            )


STANDARD_RULES = Rules()
