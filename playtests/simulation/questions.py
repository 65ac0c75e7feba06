"""What the rules lab reports, in the dashboard's terms."""

from functools import partial

import pandas as pd

from engine.words import capital
from playtests.analysis.grouping import Grouped
from playtests.analysis.inquiries import INQUIRIES, Inquiry
from playtests.analysis.sentences import Finding, differs, extremes, too_few, with_interval
from playtests.frames.frames import Frames
from playtests.simulation.duels import STUDIES


def chips_by_bot(frames: Frames) -> pd.DataFrame:
    """Each bot's chips a deal."""
    seats = frames.playing_seats
    return Grouped(frames, seats, bot=seats["bot"], version=frames.of_deal(seats, "version")).mean(
        seats["chips"]
    )


def _clearest(sentence: str, even: float, table: pd.DataFrame, unit: str) -> Finding:
    rows = sorted(table.to_dict("records"), key=lambda row: -abs(row["estimate"] - even))
    clear = [
        r for r in rows if differs(r["estimate"] - even, r["error"], r["playtests"], len(rows))
    ]
    if not clear:
        return too_few(rows[0], max(abs(rows[0]["estimate"] - even) / 1.5, 0.02))
    under = f" under {clear[0]['version']}" if table["version"].nunique() > 1 else ""
    text = sentence.format(match=clear[0]["match"], value=with_interval(clear[0], unit))
    return Finding(
        f"{capital(text)}{under}. {len(clear)} of {len(rows)} results are clear.", "clear"
    )


_OF_STUDIES = {
    "skill": [
        ("chips", "{match} makes {value} chips a deal", ""),
        ("wins", "{match} takes {value} of the deals", " In deals won:"),
    ],
    "styles": [("chips", "the widest gap is {match}, at {value} chips a deal", "")],
    "actions": [
        (
            "chips",
            "against a twin that is barred from it, “{match}” makes {value} chips a deal",
            "",
        ),
        (
            "wins",
            "against a twin that is barred from it, “{match}” takes {value} of the deals",
            " In deals won:",
        ),
    ],
}


def inquiries(studies: pd.DataFrame | None) -> dict[str, Inquiry]:
    best = partial(extremes, "{bot}", words="best worst")
    found = {key: INQUIRIES[key] for key in ("seats", "wins", "lock results", "deck")}
    found["bots"] = Inquiry(
        "Which bot wins chips?", chips_by_bot, "chips", best, "deals", "bot", "version", 0
    )
    for study, table in () if studies is None else studies.groupby("study", sort=False):
        for measure, sentence, suffix in _OF_STUDIES[str(study)]:
            part = table[table["measure"] == measure].drop(columns="study")
            part.attrs = {
                "deals": int(part["deals"].sum()),
                "playtests": int(part["playtests"].max()),
            }
            unit, even = ("share", 0.5) if measure == "wins" else ("chips", 0.0)
            found[f"{study} {measure}"] = Inquiry(
                STUDIES[str(study)] + suffix,
                partial(_given, part),
                unit,
                partial(_clearest, sentence, even),
                "deals",
                "match",
                "version",
                even,
            )
    return found


def _given(table: pd.DataFrame, _: Frames) -> pd.DataFrame:
    return table
