"""The order in which one group plays two versions."""


def is_others_turn(deals_so_far: int) -> bool:
    """A B B A, B A A B, and so on (the Thue–Morse sequence).

    Each pair of deals has one of each, neither version comes earlier on average, and neither keeps
    to one dealer.

    >>> "".join("AB"[is_others_turn(deal)] for deal in range(12))
    'ABBABAABBAAB'
    """
    return deals_so_far.bit_count() % 2 == 1
