"""Two unlike strong players, and how far a verdict depends on which of them is asked."""

from collections.abc import Iterable

from engine.game import Bot
from engine.trinity.bots.search import Searcher
from engine.trinity.bots.strong import Strong

JUDGES: dict[str, Bot] = {"strong": Strong(), "searcher": Searcher(effort=1500)}
"""One learnt by self-play. The other imagines deals, at a quarter of the effort that would play
best, and bets by rules of thumb."""
JUDGE_WORDS = {"strong": "the learnt bot", "searcher": "the searching bot"}


def verdict(intervals: Iterable[tuple[float, float]], even: float = 0) -> str:
    """``more`` or ``less`` than even if every judge is sure of it; ``level`` if none is sure.

    Anything between is ``unsettled``.
    """
    ways = {_way(low, high, even) for low, high in intervals}
    return ways.pop() if len(ways) == 1 else "unsettled"


def _way(low: float, high: float, even: float) -> str:
    if low > even:
        return "more"
    return "less" if high < even else "level"
