"""Two bodies of play side by side: two rules versions, or people and bots."""

import pandas as pd

from engine.trinity.moves import CARD_ACTIONS
from engine.words import counted, listed
from playtests.frames.frames import Frames
from playtests.measures import balance, timing
from playtests.measures.estimating import KINDS, sample
from playtests.measures.intervals import COLUMNS, Sample, difference
from playtests.measures.repertoire import card_actions, when_legal
from playtests.measures.seats import at_the_ends, with_openings
from playtests.measures.sureness import Row, sureness_of
from playtests.measures.units import UNITS
from playtests.measures.wording import Answer

FEWEST_DEALS = 3
Figures = dict[tuple[str, str], Sample]
"""By name and kind."""


def _moves_made(frames: Frames) -> "pd.Series[float]":
    """Only a screen or a simulation is sure to have them all."""
    deals = frames.finished
    made = frames.actions["deal"].value_counts().reindex(deals["deal"]).set_axis(deals.index)
    return made.astype(float).where(deals["deck_out"].notna())


def _figures(frames: Frames, actions: list[str], of_all: list[str]) -> Figures:
    """``of_all`` are the actions to give as a share of all card actions too."""
    deals, timed = frames.finished, timing.among_people(frames)
    seats, moves = with_openings(frames), frames.card_choices
    enjoyment = frames.answers[frames.answers["topic"] == "enjoyment"]
    wanted = [
        ("length of a deal", "time", timed, timing.lengths(timed)),
        ("moves in a deal", "count", deals, _moves_made(frames)),
        ("enjoyment", "rating", enjoyment, "rating"),
    ]
    for end, is_there in at_the_ends(frames, seats).items():
        wanted.append((f"{end}’s edge", "edge", seats[is_there], "won"))
    wanted.append(("edge of a lock", "edge", seats[seats["locked"] == 1], "won"))
    for action in actions:
        is_chosen, is_legal = when_legal(moves, action)
        wanted.append((f"{action} when legal", "share", moves.loc[is_legal, ["deal"]], is_chosen))
    for action in of_all:
        wanted.append((f"{action} among card actions", "share", moves, moves["action"] == action))
    wanted += [
        ("openings that lock", "share", seats, "locked"),
        ("ended by folds", "share", deals, balance.by_folds(frames)),
        ("best dealt hand wins", "share", deals, balance.best_dealt_share(frames)),
        ("comebacks", "share", deals, "comeback"),
    ]
    return {(name, kind): sample(frames, rows, value, kind) for name, kind, rows, value in wanted}


def compare(first: Frames, second: Frames) -> pd.DataFrame:
    """The main figures of each. ``estimate`` and its interval are the second less the first.

    ``sure`` is ``clear``, ``likely``, ``no`` or ``too few deals``.
    """
    actions = list(dict.fromkeys((*card_actions(first), *card_actions(second))))
    # One side may never have been offered an action, and a sheet does not say what was legal.
    by_sheet = any(side.card_choices["legal"].isna().all() for side in (first, second))
    of_all = [each for each in actions if each not in CARD_ACTIONS or (by_sheet and each != "pass")]
    before, after = (_figures(side, actions, of_all) for side in (first, second))
    rows = []
    for (name, kind), one in before.items():
        other = after[name, kind]
        if one.n and other.n:
            about = [name, KINDS[kind].unit, one.mean, other.mean]
            rows.append([*about, *difference(one, other), one.deals, other.deals])
    sides = ["first_deals", "second_deals"]
    table = pd.DataFrame(rows, columns=["measure", "unit", "first", "second", *COLUMNS, *sides])
    return table.assign(sure=[_sureness(row, len(table)) for row in table.to_dict("records")])


def _sureness(row: Row, comparisons: int) -> str:
    is_of_deals = row["unit"] != "rating"
    if is_of_deals and min(row["first_deals"], row["second_deals"]) < FEWEST_DEALS:
        return "too few deals"
    return sureness_of(row, 0, comparisons)


def answer_to_comparison(table: pd.DataFrame) -> Answer:
    clear, likely = (table.loc[table["sure"] == sure, "measure"] for sure in ("clear", "likely"))
    sentences = [f"They clearly differ in {listed(clear)}."] if len(clear) else []
    if len(likely):
        sentences.append(
            f"They likely differ in {listed(likely)}: the interval leaves out zero, but among "
            f"{len(table)} measures, chance alone may do that to one."
        )
    if sentences:
        return Answer(" ".join(sentences), "clear" if len(clear) else "likely")
    wide = sum(
        row["high"] - row["low"] > 2 * UNITS[row["unit"]].margin(row["first"])
        for row in table.to_dict("records")
    )
    if wide:
        still = (
            f"{wide} of {counted(len(table), 'interval')} {'is' if wide == 1 else 'are'} still wide"
        )
        return Answer(f"No difference shows yet, but {still}.", "unsure")
    return Answer("No measure differs by more than chance would explain.", "level")
