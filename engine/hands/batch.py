"""``evaluate_many``: millions of five-card hands at once. NumPy loads on first use."""

from functools import cache
from itertools import combinations
from typing import TYPE_CHECKING, Any

from engine.cards import as_cards, full_deck
from engine.errors import UnreadableError
from engine.hands.counting import patterns

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

# No two sets of up to five ranks of one size share a sum of these weights; the last is a joker's.
_WEIGHTS = (0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415, 360919)
_ONE_SUIT = 3 * _WEIGHTS[-1]
_CHUNK = 32_768  # small enough to stay in the processor's cache


def evaluate_many(hands: "ArrayLike") -> "NDArray[Any]":
    """For an (n, 5) array of card numbers, n integers that are ordered as the hands' values are."""
    import numpy as np

    array = np.asarray(hands)
    if array.ndim != 2 or array.shape[1] != 5 or (array.size and array.dtype.kind not in "iu"):
        raise UnreadableError(
            f"Expected an (n, 5) array of card numbers, not {array.dtype} of shape {array.shape}."
        )
    weights, suits, places = _tables()
    result = np.empty(len(array), np.int32)
    for start in range(0, len(array), _CHUNK):
        chunk = array[start : start + _CHUNK]
        if chunk.min() < 0 or chunk.max() > 53:
            _refuse(chunk, ((chunk < 0) | (chunk > 53)).any(axis=1), start)
        columns = np.ascontiguousarray(chunk.astype(np.uint8).T)
        repeated = np.logical_or.reduce([a == b for a, b in combinations(columns, 2)])
        if repeated.any():
            _refuse(chunk, repeated, start)
        key = weights.take(columns).sum(axis=0, dtype=np.int32)
        key[np.bitwise_and.reduce(suits.take(columns)) != 0] += _ONE_SUIT
        result[start : start + _CHUNK] = places.take(key)
    return result


def _refuse(chunk: "NDArray[Any]", wrong: Any, start: int) -> None:
    row = int(wrong.argmax())
    cause = "The same joker is there twice."
    try:
        as_cards(chunk[row].tolist())
    except UnreadableError as error:
        cause = str(error)
    raise UnreadableError(f"Row {start + row}: {cause}")


@cache
def _tables() -> "tuple[NDArray[Any], NDArray[Any], NDArray[Any]]":
    import numpy as np

    values = {
        sum(_WEIGHTS[rank - 2] for rank in pattern.ranks)
        + jokers * _WEIGHTS[-1]
        + pattern.one_suit * _ONE_SUIT: pattern.value
        for jokers in range(3)
        for pattern in patterns(jokers)
    }
    place_of = {value: place for place, value in enumerate(sorted(set(values.values())))}
    places = np.zeros(2 * _ONE_SUIT, np.int16)
    places[list(values)] = [place_of[value] for value in values.values()]
    deck = full_deck(jokers=2)
    weights = np.array([_WEIGHTS[card.rank - 2] for card in deck], np.int32)
    suits = np.array([15 if card.suit is None else 1 << card.suit for card in deck], np.uint8)
    return weights, suits, places
