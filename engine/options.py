"""A rule option is declared once. Checks, forms, sweeps and the stored form all read it."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from functools import cache
from typing import Any, ClassVar, Self, TypeVar
from unicodedata import normalize

from engine.errors import require_whole
from engine.languages import _

Value = TypeVar("Value")
_LONGEST_IN_A_NAME = 60


@dataclass(frozen=True)
class Option:
    label: str
    _: KW_ONLY
    always_stored: bool = True
    """False for an option newer than format 1, so that equal rules are always stored alike."""

    control: ClassVar[str]
    """How a form asks for it."""

    @property
    def usual_values(self) -> Sequence[Any]:
        """What a sweep tries."""
        return ()

    def checked(self, name: str, value: Any) -> Any:
        raise NotImplementedError

    def stored(self, value: Any) -> Any:
        return value

    def in_words(self, value: Any) -> str:
        return str(value)

    def in_code(self, value: Any) -> str:
        return repr(value)


@dataclass(frozen=True, kw_only=True)
class Whole(Option):
    low: int
    high: int | None = None
    tries: tuple[int | None, ...] = ()
    none_means: str = ""
    control = "number"

    @property
    def usual_values(self) -> Sequence[Any]:
        return self.tries

    def checked(self, name: str, value: Any) -> Any:
        if value is not None or not self.none_means:
            require_whole(name, value, self.low, self.high)
        return value

    def in_words(self, value: Any) -> str:
        return self.none_means if value is None else f"{value:,}"


@dataclass(frozen=True)
class Switch(Option):
    short: str = field(default="", kw_only=True)
    """What a version is named as being with, or without."""
    control = "tick"

    @property
    def usual_values(self) -> Sequence[Any]:
        return False, True

    def checked(self, name: str, value: Any) -> Any:
        if not isinstance(value, bool):
            raise ValueError(f"{name} must be True or False, not {value!r}.")
        return value

    def in_words(self, value: Any) -> str:
        return _("yes") if value else _("no")


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    words: Mapping[Any, str]
    control = "select"

    @property
    def usual_values(self) -> Sequence[Any]:
        return tuple(self.words)

    def checked(self, name: str, value: Any) -> Any:
        choices = tuple(self.words)
        if value not in choices or isinstance(value, bool):
            raise ValueError(f"{name} must be one of {choices}, not {value!r}.")
        return choices[choices.index(value)]

    def in_words(self, value: Any) -> str:
        return _(self.words[value])


@dataclass(frozen=True, kw_only=True)
class Text(Option):
    longest: int
    control = "text"

    def checked(self, name: str, value: Any) -> Any:
        """Spacing and blank lines are tidied, so that the same words are the same rules."""
        if not isinstance(value, str):
            raise ValueError(f"{name} must be text, not {value!r}.")
        lines = (" ".join(line.split()) for line in normalize("NFC", value).splitlines())
        text = "\n".join(filter(None, lines))
        if len(text) > self.longest:
            raise ValueError(f"{name} can have {self.longest:,} characters, not {len(text):,}.")
        return text

    def in_words(self, value: Any) -> str:
        """Its beginning, which is enough for a version's name."""
        text = " ".join(value.split())
        return (
            text if len(text) <= _LONGEST_IN_A_NAME else f"{text[:_LONGEST_IN_A_NAME].rstrip()}…"
        ) or "none"


def option(default: Value, declared: Option) -> Value:
    return field(default=default, metadata={"option": declared})


@dataclass(frozen=True)
class RuleSet:
    """The base of a game's ``Rules``, each of whose fields is an ``option``."""

    def __post_init__(self) -> None:
        for name, declared in self.options().items():
            object.__setattr__(self, name, declared.checked(name, getattr(self, name)))

    @classmethod
    @cache
    def options(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls)}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        if unknown := [name for name in data if name not in cls.options()]:
            raise ValueError(f"This release knows no rule option called {unknown[0]!r}.")
        return cls(**data)

    def to_data(self) -> dict[str, Any]:
        """Plain values that JSON can hold."""
        changed = self.changes()
        return {
            name: declared.stored(getattr(self, name))
            for name, declared in self.options().items()
            if declared.always_stored or name in changed
        }

    def changes(self) -> dict[str, Any]:
        """The options that differ from the standard ones."""
        values = ((each, getattr(self, each.name)) for each in fields(self))
        return {each.name: value for each, value in values if value != each.default}

    def __repr__(self) -> str:
        changed = (f"{n}={self.options()[n].in_code(value)}" for n, value in self.changes().items())
        return f"{type(self).__name__}({', '.join(changed)})"
