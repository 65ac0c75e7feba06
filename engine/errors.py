"""The two ways a player's input can be wrong, and the check that settings share."""


class UnreadableError(ValueError):
    """Text that names no card, claim or move."""


class IllegalMoveError(ValueError):
    """A well-formed move that the rules do not allow now."""


def require_whole(name: str, value: object, low: int, high: int | None = None) -> None:
    if type(value) is not int or value < low or (high is not None and value > high):
        span = f"of at least {low}" if high is None else f"from {low} to {high}"
        raise ValueError(f"{name} must be a whole number {span}, not {value!r}.")
