"""Two bodies of play side by side: two rules versions, or people and bots."""

from typing import Any

import pandas as pd

from engine.trinity.moves import CARD_ACTIONS
from engine.words import counted, listed
from playtests.frames.frames import Frames
from playtests.measures.figures import Figures, Measure, figure_names, name_of
from playtests.measures.intervals import COLUMNS, TAIL, summary_of
from playtests.measures.known_actions import card_actions
from playtests.measures.significance import Row, significance_of
from playtests.measures.units import UNITS
from playtests.measures.within_groups import SAME_PEOPLE, SAME_PLAYTEST, contrast, shared_deals
from playtests.measures.wording import Answer

FEWEST_DEALS = 3
ALL_PLAY = "all play"
HOW = {
    SAME_PLAYTEST: "The same people played both in one night. The change is worked out within each "
    "night and allows for practice, so it is not quite the gap between the two means.",
    SAME_PEOPLE: "The same people played both, on different nights, and are compared with "
    "themselves. Practice may explain a change: alternate the two in one night to be sure.",
}
_COLUMNS = ["measure", "unit", "first", "second", *COLUMNS, "first_deals", "second_deals", "how"]


def compare(first: Frames, second: Frames, *own: Measure) -> pd.DataFrame:
    """The main figures of each, and your ``own`` measures. ``estimate`` is the change.

    ``how`` is ``same night`` or ``same people`` where those who played both tell more than
    ``all play`` does. ``sure`` is ``clear``, ``likely``, ``no`` or ``too few deals``. If a measure
    of your own has several rows, ``part`` says which was compared.
    """
    names = dict.fromkeys([*_names_to_compare(first, second), *map(name_of, own)])
    of_first, of_second = Figures(first, own), Figures(second, own)
    shared = shared_deals(first, second)
    rows = []
    for name in names:
        after = of_second.called(name)
        if change := change_in(of_first.called(name, like=after), after, shared):
            rows.append({"measure": name, "part": after.part, **change})
    table = pd.DataFrame(rows, columns=[*_COLUMNS, "part"])
    return table.assign(sure=[_significance(row, len(table)) for row in table.to_dict("records")])


def _names_to_compare(first: Frames, second: Frames) -> list[str]:
    actions = list(dict.fromkeys((*card_actions(first), *card_actions(second))))
    # One side may never have been offered an action, and a sheet does not say what was legal.
    by_sheet = any(side.card_choices["legal"].isna().all() for side in (first, second))
    of_all = [each for each in actions if each not in CARD_ACTIONS or (by_sheet and each != "pass")]
    return figure_names(actions, of_all)


def change_in(one: Any, other: Any, shared: pd.DataFrame, tail: float = TAIL) -> dict[str, Any]:
    """The change from one figure to the other, by whichever way of comparing is the more exact.

    ``tail`` is for a comparison within one playtest. It is empty if either figure is unknown.
    """
    first, second = one.row, other.row
    if not (first and second):
        return {}
    change = _row(one.unit, ALL_PLAY, other.less(one), first, second)
    if shared.empty:
        return change
    by_deal = pd.concat([figure.by_deal(shared.index) for figure in (one, other)])
    within = contrast(shared, by_deal[~by_deal.index.duplicated()], one.unit)
    if within is None:
        return change
    _, low, high = within.ends()
    is_wider = high - low > change["high"] - change["low"]
    if is_wider and len(within.used) < change["deals"]:
        return change
    gap, low, high = within.ends(tail if within.how == SAME_PLAYTEST else TAIL)
    used = within.used
    summary = summary_of(gap, (low, high), used["n"].sum(), len(used), used["session"].nunique())
    sides = [
        {"estimate": within.mean(is_second), "deals": len(within.side(is_second))}
        for is_second in (False, True)
    ]
    return _row(one.unit, within.how, summary, *sides)


def _row(unit: str, how: str, summary: list[float], first: Row, second: Row) -> dict[str, Any]:
    return dict(zip(COLUMNS, summary, strict=True)) | {
        "unit": unit,
        "how": how,
        "first": first["estimate"],
        "second": second["estimate"],
        "first_deals": first["deals"],
        "second_deals": second["deals"],
    }


def _significance(row: Row, comparisons: int) -> str:
    is_of_deals = row["unit"] != "rating"
    if is_of_deals and min(row["first_deals"], row["second_deals"]) < FEWEST_DEALS:
        return "too few deals"
    return significance_of(row, 0, comparisons)


def answer_to_comparison(table: pd.DataFrame) -> Answer:
    clear, likely = (table.loc[table["sure"] == sure, "measure"] for sure in ("clear", "likely"))
    sentences = [f"They clearly differ in {listed(clear)}."] if len(clear) else []
    if len(likely):
        sentences.append(
            f"They likely differ in {listed(likely)}: the interval leaves out zero, but among "
            f"{len(table)} measures, chance alone may do that to one."
        )
    if (table["sure"].isin(["clear", "likely"]) & (table["how"] == SAME_PEOPLE)).any():
        sentences.append("It was the same people on different nights, so practice may explain it.")
    if sentences:
        return Answer(" ".join(sentences), "clear" if len(clear) else "likely")
    wide = sum(
        row["high"] - row["low"] > 2 * UNITS[row["unit"]].margin(row["first"])
        for row in table.to_dict("records")
    )
    if wide:
        some = f"{wide} of {counted(len(table), 'measure')} {'needs' if wide == 1 else 'need'}"
        return Answer(f"No difference shows yet, but {some} more play.", "unsure")
    return Answer("No measure differs by more than chance would explain.", "level")
