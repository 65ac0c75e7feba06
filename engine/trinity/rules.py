"""The options of Trinity Poker."""

from dataclasses import dataclass

from engine.errors import require_whole

MAX_PLAYERS = 10
CHOICES = {"scoring": ("best_five", "top_five"), "recover_other": ("own", "give", "steal")}
SWITCHES = ("allow_lock", "allow_pass", "open_discards", "rotate_lead")


@dataclass(frozen=True, kw_only=True, slots=True)
class Rules:
    rounds: int = 3
    stack: int = 100
    ante: int = 1
    min_bet: int = 2
    max_bet: int | None = 10
    max_raises: int = 3
    scoring: str = "best_five"
    recover_other: str = "own"
    allow_lock: bool = True
    allow_pass: bool = False
    open_discards: bool = False
    rotate_lead: bool = False

    def __post_init__(self) -> None:
        for name, low in {
            "rounds": 1,
            "stack": 1,
            "ante": 0,
            "min_bet": 1,
            "max_raises": 0,
        }.items():
            require_whole(name, getattr(self, name), low)
        if self.max_bet is not None:
            require_whole("max_bet", self.max_bet, self.min_bet)
        for name, choices in CHOICES.items():
            if getattr(self, name) not in choices:
                raise ValueError(f"{name} must be one of {choices}, not {getattr(self, name)!r}.")
        for name in SWITCHES:
            if not isinstance(getattr(self, name), bool):
                raise ValueError(f"{name} must be True or False, not {getattr(self, name)!r}.")
