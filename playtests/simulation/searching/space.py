"""The versions that a search may try: a base, with some changes that the designer allows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from engine import trinity
from engine.trinity.rules import CHIP_OPTIONS
from playtests.simulation.plans import values_to_try, with_option

Change = tuple[str | trinity.Action, Any]
"""An option with a value, or an action with whether it is in."""
Changes = frozenset[Change]
_MOST_CHANGES = 4


class Space(NamedTuple):
    base: trinity.Rules
    players: int
    changes: Sequence[Change]

    @classmethod
    def of(
        cls,
        base: trinity.Rules,
        players: int,
        vary: Iterable[str] | Mapping[str, Iterable[Any]],
        actions: Iterable[trinity.Action | str],
    ) -> "Space":
        """An action that the base has may be left out, and any other may be added."""
        base.require_playable(players)
        changes: list[Change] = []
        for option in dict.fromkeys([vary] if isinstance(vary, str) else vary):
            given = list(vary[option]) if isinstance(vary, Mapping) else []
            for value in values_to_try(option, given, base):
                if given:
                    with_option(base, option, value)  # refuses a mistake, and names it
                changes.append((option, tuple(value) if isinstance(value, list) else value))
        for action in map(trinity.Action.from_data, actions):
            changes.append((action, action not in base.actions))
        space = cls(base, players, list(dict.fromkeys(changes)))
        space = space._replace(changes=list(filter(space._could_matter, space.changes)))
        if not any(space.rules_with(frozenset([change])) for change in space.changes):
            raise ValueError("Choose at least one option or action that can vary at this table.")
        return space

    def _could_matter(self, change: Change) -> bool:
        option, value = change
        with suppress(ValueError):
            return not isinstance(option, str) or with_option(self.base, option, value) != self.base
        return False

    def rules_with(self, changes: Changes) -> trinity.Rules | None:
        """None if the changes clash, or the result cannot be played."""
        ordered = [change for change in self.changes if change in changes]
        options = {name: value for name, value in ordered if isinstance(name, str)}
        actions = {each.name: each for each in self.base.actions}
        toggled = {each.name: (each, is_in) for each, is_in in ordered if not isinstance(each, str)}
        if len(options) + len(toggled) < len(changes) or len(changes) > _MOST_CHANGES:
            return None
        for name, (action, is_in) in toggled.items():
            actions[name] = action
            if not is_in:
                del actions[name]
        try:
            rules = replace(self.base, actions=tuple(actions.values()))
            for option, value in options.items():
                rules = with_option(rules, option, value)
            rules.require_playable(self.players)
        except ValueError:
            return None
        if not rules.has_betting and options.keys() & CHIP_OPTIONS:
            return None
        return rules if len(rules.oddities()) <= len(self.base.oddities()) else None

    def first_field(self, size: int, rng: Random) -> list[Changes]:
        """Every single change, and then mixtures drawn by lot."""
        singles = [frozenset([change]) for change in self.changes]
        counts = (min(rng.choice((2, 2, 3)), len(singles)) for _ in range(20 * size))
        mixed = [frozenset(rng.sample(self.changes, count)) for count in counts]
        return list(islice(self.playable([*singles, *mixed]), max(size, len(singles))))

    def playable(self, field: Iterable[Changes]) -> Iterator[Changes]:
        return (changes for changes in dict.fromkeys(field) if self.rules_with(changes))
