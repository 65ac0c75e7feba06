"""Ranks, suits and lists in plain English. Ranks run from 2 to 14, the ace."""

from collections.abc import Iterable

SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
_COURT = {11: "jack", 12: "queen", 13: "king", 14: "ace"}


def rank_index(rank: int) -> str:
    """What a card's corner shows: "10", "Q"."""
    return _COURT[rank][0].upper() if rank in _COURT else str(rank)


def rank_name(rank: int) -> str:
    return _COURT.get(rank, str(rank))


def rank_plural(rank: int) -> str:
    return f"{rank_name(rank)}s"


def a_rank(rank: int) -> str:
    return f"{'an' if rank in (8, 14) else 'a'} {rank_name(rank)}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
