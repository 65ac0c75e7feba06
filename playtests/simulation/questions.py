"""What the rules lab reports: a question, and the table that answers it."""

from functools import partial
from typing import NamedTuple

import pandas as pd

from engine.words import capital, listed
from playtests import measures
from playtests.frames.frames import Frames
from playtests.measures.intervals import COLUMNS, critical
from playtests.measures.units import with_interval
from playtests.measures.wording import Answer, Says
from playtests.simulation.duels import STUDIES
from playtests.simulation.judges import JUDGE_WORDS, verdict

_EVEN = {"wins": 0.5, "chips": 0.0}
_MAKES = {"share": "wins", "chips": "makes, in chips a deal,"}
_SUBJECTS = {
    "seats": "{}",
    "skill": "“{}”",
    "styles": "“{}”",
    "actions": "against a copy of itself that is barred from it, “{}”",
}


class Result(NamedTuple):
    question: str
    table: pd.DataFrame
    against: float | str | None = None
    says: Says = None


def results_of(frames: Frames) -> list[Result]:
    chips = measures.estimate(frames, frames.playing_seats, "chips", "bot", "chips")
    without_chips = frames.playing_seats[frames.playing_seats["chips"].isna()]
    wins = measures.estimate(frames, without_chips, "won", "bot", "wins")
    found = [
        Result("Is the first or the last seat favoured?", measures.seat_advantage(frames), 0),
        Result("How often does each seat win?", measures.wins_by_seat(frames), "fair"),
        Result("Does the lock pay?", measures.lock_results(frames), 0),
        Result(
            "How often does the deck run out?",
            measures.deck_runs_out(frames),
            says="it runs out in {} of deals",
        ),
        Result("Which bot wins chips?", chips),
        Result("Which bot wins deals, where there are no chips?", wins, "fair"),
    ]
    return [result for result in found if len(result.table)]


def with_verdicts(studies: pd.DataFrame) -> pd.DataFrame:
    """The matches with a ``verdict`` each. Intervals are widened for their number (Bonferroni)."""
    keys = ["study", "measure", "version", "match"]
    rivals = studies.groupby([*keys[:2], "judge"])["match"].transform("size")
    margin = studies["error"] * list(map(critical, studies["playtests"], rivals))
    gap = studies["estimate"] - studies["measure"].map(_EVEN)
    ranges = pd.Series(list(zip(gap - margin, gap + margin, strict=True)), studies.index)
    said = ranges.groupby([studies[key] for key in keys]).transform(verdict)
    # A run that was cut short may have heard only one judge.
    has_one_judge = (studies["judge"] != "") & (
        studies.groupby(keys)["judge"].transform("size") < 2
    )
    return studies.assign(verdict=said.mask(has_one_judge, "unsettled"))


def _answer(study: str, table: pd.DataFrame) -> Answer:
    """The largest result that the judges agree on, and the largest that they do not."""
    even, several = _EVEN[table["measure"].iloc[0]], table["version"].nunique() > 1
    unit = table.attrs["unit"]
    ordered = table.sort_values("estimate", key=lambda each: -(each - even).abs())
    results = [rows for _, rows in ordered.groupby(["version", "match"], sort=False)]
    agreed = [rows for rows in results if rows["verdict"].iloc[0] in ("more", "less")]
    unsettled = [rows for rows in results if rows["verdict"].iloc[0] == "unsettled"]

    def told(rows: pd.DataFrame) -> str:
        records = sorted(rows.to_dict("records"), key=lambda row: row["judge"], reverse=True)
        values = listed(
            with_interval(row, unit) + (f" for {JUDGE_WORDS[by]}" if (by := row["judge"]) else "")
            for row in records
        )
        under = f"under “{records[0]['version']}”, " if several else ""
        subject = _SUBJECTS[study].format(records[0]["match"])
        return f"{under}{subject} {_MAKES[unit]} {values}"

    both = "" if study == "styles" else "Both players agree: "
    sentences = [capital(f"{both}{told(rows)}.") for rows in agreed[:1]]
    sentences += [
        f"Unsettled, as the two players do not both show it: {told(r)}." for r in unsettled[:1]
    ]
    if not sentences:
        return Answer(f"Nothing is clear. The widest gap: {told(results[0])}.", "unsure")
    if len(results) > 1:
        unsure = f", and {len(unsettled)} unsettled" if unsettled else ""
        sentences.append(f"Of {len(results)} results, {len(agreed)} clear{unsure}.")
    return Answer(" ".join(sentences), "clear" if agreed else "unsure")


def study_results(studies: pd.DataFrame) -> list[Result]:
    if studies.empty:
        return []
    found = []
    for study, table in with_verdicts(studies).groupby("study", sort=False):
        with_chips = table.loc[table["measure"] == "chips", "version"]
        for measure in ("chips", "wins"):
            part = table[table["measure"] == measure]
            if (study, measure) == ("styles", "wins"):  # styles are judged by chips, if any
                part = part[~part["version"].isin(with_chips)]
            if part.empty:
                continue
            labels = (
                ["match", "version"] if study == "styles" else ["match", "version", "played_by"]
            )
            part = part.assign(played_by=part["judge"].map(JUDGE_WORDS))
            part = part[[*labels, *COLUMNS, "judge", "measure", "verdict"]]
            part.attrs = {
                "unit": "share" if measure == "wins" else "chips",
                "group": "shuffle",
                "deals": int(part["deals"].sum()),
                "playtests": int(part["playtests"].max()),
            }
            question = f"{STUDIES[str(study)]} In {'deals won' if measure == 'wins' else 'chips'}:"
            found.append(Result(question, part, _EVEN[measure], partial(_answer, str(study))))
    return found
