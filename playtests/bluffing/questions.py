"""Who bluffs, when and with what, and who calls. Only people's decisions count.

A player's claims share their habits, so here the player is the independent unit.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from engine import Category
from engine.words import capital, counted
from playtests.analysis.grouping import labelled
from playtests.analysis.inquiries import Inquiry
from playtests.analysis.intervals import COLUMNS, SHARE, Sums
from playtests.analysis.sentences import Finding
from playtests.bluffing.frames import LiarsFrames

_FEW = 5
_KINDS = [str(category) for category in Category]


def made(frames: LiarsFrames) -> pd.DataFrame:
    return frames.claims[frames.claims["by"] == "person"]


def faced(frames: LiarsFrames) -> pd.DataFrame:
    return frames.claims[frames.claims["answered_by"] == "person"]


def _shares(rows: pd.DataFrame, who: str, values: Any, **by: Any) -> pd.DataFrame:
    frame = pd.DataFrame({**by, "who": rows[who], "value": np.asarray(values, float)}).dropna()
    found = []
    for key, part in frame.groupby(list(by), observed=True):
        each = part.groupby("who")["value"]
        counts, totals = each.size(), each.sum().to_numpy()
        found.append(
            [*key, *Sums(counts.index, counts.to_numpy(), totals, totals, 0, SHARE).summary()]
        )
    table = pd.DataFrame(found, columns=[*by, *COLUMNS]).drop(columns="deals")
    table.attrs = {
        "basis": f"{counted(len(frame), 'claim')}, {counted(frame['who'].nunique(), 'player')}"
    }
    return table.rename(columns={"playtests": "people"})


def bluffs_by_turn(frames: LiarsFrames) -> pd.DataFrame:
    claims = made(frames)
    places = {"opening claim": 1, "second claim": 2, "third claim": 3, "later claim": np.inf}
    when = labelled({label: claims["turn"] <= turn for label, turn in places.items()})
    return _shares(claims, "player", ~claims["true"], when=when)


def _bluffs_by(column: str, frames: LiarsFrames) -> pd.DataFrame:
    claims = made(frames)
    kinds = {column: pd.Categorical(claims[column], _KINDS)}
    return _shares(claims, "player", ~claims["true"], **kinds)


def _odds_band(claims: pd.DataFrame) -> "pd.Categorical[Any]":
    bands = {"over 30%": 0.3, "10 to 30%": 0.1, "1 to 10%": 0.01, "under 1%": -1}
    return labelled({label: claims["chance"] > least for label, least in bands.items()})


def truth_by_odds(frames: LiarsFrames) -> pd.DataFrame:
    """Opening claims, which alone are about a fresh hand. ``fair`` is their mean chance."""
    claims = made(frames)
    claims = claims[(claims["turn"] == 1) & ~claims["stacked"]]
    band = _odds_band(claims)
    table = _shares(claims, "player", claims["true"], odds=band)
    means = claims["chance"].groupby(pd.Series(band, claims.index), observed=True).mean()
    return table.assign(fair=means.reindex(table["odds"]).to_numpy())


def calls_by_odds(frames: LiarsFrames) -> pd.DataFrame:
    claims = faced(frames)
    claims = claims[~claims["stacked"]]
    parts = [
        _shares(claims, "answerer", values, odds=_odds_band(claims)).assign(claims=label)
        for label, values in (("were lies", ~claims["true"]), ("were called", claims["called"]))
    ]
    table = pd.concat(parts, ignore_index=True)
    table.attrs = parts[0].attrs
    return table


def calls_by_truth(frames: LiarsFrames) -> pd.DataFrame:
    claims = faced(frames)
    kinds = labelled({"lies": ~claims["true"], "true claims": claims["true"]})
    return _shares(claims, "answerer", claims["called"], claims=kinds)


def by_player(frames: LiarsFrames) -> pd.DataFrame:
    """Counts for each person: their claims and bluffs, and the calls that they made."""
    claims, answers = made(frames), faced(frames)
    lies = ~claims["true"]
    own = pd.DataFrame(
        {
            "claims": 1,
            "bluffs": lies,
            "by choice": lies & ~claims["forced"],
            "caught": lies & claims["called"],
        }
    )
    calls = pd.DataFrame(
        {"faced": 1, "called": answers["called"], "rightly": answers["called"] & ~answers["true"]}
    )
    sums = own.groupby(claims["player"]).sum(), calls.groupby(answers["answerer"]).sum()
    table = pd.concat(sums, axis=1).fillna(0).astype(int)
    names = frames.players.set_index("player")["name"].reindex(table.index).fillna("Someone")
    table.insert(0, "name", names)
    return table.sort_values(["bluffs", "claims"], ascending=False).reset_index(drop=True)


def _of(row: Mapping[Any, Any]) -> str:
    return f"{round(row['estimate'] * row['n']):,} of {row['n']:,}"


def _ends(sentence: str, table: pd.DataFrame, _: str) -> Finding:
    """The highest and the lowest, in counts, which claim nothing beyond what happened."""
    rows: list[Any] = table.sort_values("estimate").to_dict("records")
    rows = [row for row in rows if row["n"] >= _FEW] or rows
    ends = [rows[-1], *rows[:1]] if rows[1:] else rows
    return Finding(capital("; ".join(sentence.format(**r, of=_of(r)) for r in ends)) + ".", "level")


def _against_the_odds(table: pd.DataFrame, _: str) -> Finding:
    n = table["n"].sum()
    true, blind = ((table[column] * table["n"]).sum() for column in ("estimate", "fair"))
    return Finding(
        f"{true:,.0f} of {counted(int(n), 'opening claim')} were true. Made without looking at "
        f"the cards, about {blind:,.0f} would be.",
        "level",
    )


def _calls_against_lies(table: pd.DataFrame, _: str) -> Finding:
    longest = table[table["odds"] == table["odds"].iloc[-1]].to_dict("records")
    lies, calls = (round(row["estimate"] * row["n"]) for row in longest)
    return Finding(
        f"Of {counted(longest[0]['n'], 'claim')} that a fresh hand makes {longest[0]['odds']} of "
        f"the time, {lies:,} were lies and {calls:,} were called.",
        "level",
    )


_CLAIMS, _FAIR_PACK = "claims by people", "games with a pack that no lesson has stacked"
INQUIRIES = {
    "when": Inquiry(
        "When do people bluff?",
        bluffs_by_turn,
        "share",
        partial(_ends, "{of} {when}s were false"),
        _CLAIMS,
        "when",
    ),
    "with what": Inquiry(
        "Which claims are bluffs?",
        partial(_bluffs_by, "category"),
        "share",
        partial(_ends, "{of} claims of “{category}” were false"),
        _CLAIMS,
        "category",
    ),
    "holding": Inquiry(
        "What do people hold when they bluff?",
        partial(_bluffs_by, "hand"),
        "share",
        partial(_ends, "holding “{hand}”, they bluffed {of} times"),
        _CLAIMS,
        "hand",
    ),
    "odds": Inquiry(
        "Are opening claims truer than a fresh hand’s odds?",
        truth_by_odds,
        "share",
        _against_the_odds,
        _FAIR_PACK,
        "odds",
    ),
    "calls": Inquiry(
        "Can people tell a lie?",
        calls_by_truth,
        "share",
        partial(_ends, "they called {of} {claims}"),
        _CLAIMS,
        "claims",
    ),
    "calls and odds": Inquiry(
        "Do calls follow the odds?",
        calls_by_odds,
        "share",
        _calls_against_lies,
        _FAIR_PACK,
        "odds",
        "claims",
    ),
}
