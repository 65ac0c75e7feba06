"""What the rules lab reports, in the dashboard's terms."""

from functools import partial

import pandas as pd

from engine.words import capital, listed
from playtests.analysis.grouping import Grouped
from playtests.analysis.inquiries import INQUIRIES, Inquiry
from playtests.analysis.intervals import critical
from playtests.analysis.sentences import Finding, extremes, with_interval
from playtests.frames.frames import Frames
from playtests.simulation.duels import STUDIES
from playtests.simulation.judges import JUDGE_WORDS, verdict

_EVEN = {"wins": 0.5, "chips": 0.0}
_MAKES = {"share": "wins", "chips": "makes, in chips a deal,"}
_SUBJECTS = {
    "seats": "{}",
    "skill": "“{}”",
    "styles": "“{}”",
    "actions": "against a twin that is barred from it, “{}”",
}


def chips_by_bot(frames: Frames) -> pd.DataFrame:
    """Each bot's chips a deal."""
    seats = frames.playing_seats
    return Grouped(frames, seats, bot=seats["bot"], version=frames.of_deal(seats, "version")).mean(
        seats["chips"]
    )


def with_verdicts(studies: pd.DataFrame) -> pd.DataFrame:
    """A judge is sure only of what stands out among all the matches that were played with it."""
    keys = ["study", "measure", "version", "match"]
    rivals = studies.groupby([*keys[:2], "judge"])["match"].transform("size")
    margin = studies["error"] * list(map(critical, studies["playtests"], rivals))
    gap = studies["estimate"] - studies["measure"].map(_EVEN)
    ranges = pd.Series(list(zip(gap - margin, gap + margin, strict=True)), studies.index)
    said = ranges.groupby([studies[key] for key in keys]).transform(verdict)
    # A run that was cut short may have heard only one judge.
    alone = (studies["judge"] != "") & (studies.groupby(keys)["judge"].transform("size") < 2)
    return studies.assign(verdict=said.mask(alone, "unsettled"))


def _finding(study: str, table: pd.DataFrame, unit: str) -> Finding:
    """The largest result that the judges agree on, and the largest that they do not."""
    even, several = _EVEN[table["measure"].iloc[0]], table["version"].nunique() > 1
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
        under = f"under “{records[0]['version']}”, " * several
        subject = _SUBJECTS[study].format(records[0]["match"])
        return f"{under}{subject} {_MAKES[unit]} {values}"

    both = "Both players agree: " * (study != "styles")
    sentences = [capital(f"{both}{told(rows)}.") for rows in agreed[:1]]
    sentences += [
        f"Unsettled, as the two players do not both show it: {told(r)}." for r in unsettled[:1]
    ]
    if not sentences:
        return Finding(f"Nothing is clear. The widest gap: {told(results[0])}.", "unsure")
    if len(results) > 1:
        unsure = f", and {len(unsettled)} unsettled" * bool(unsettled)
        sentences.append(f"Of {len(results)} results, {len(agreed)} clear{unsure}.")
    return Finding(" ".join(sentences), "clear" if agreed else "unsure")


def study_inquiries(studies: pd.DataFrame) -> dict[str, Inquiry]:
    found = {}
    for study, table in with_verdicts(studies).groupby("study", sort=False):
        for measure in ("chips",) if study == "styles" else ("chips", "wins"):
            part = table[table["measure"] == measure].drop(columns="study")
            judged, several = study != "styles", part["version"].nunique() > 1
            part = part.assign(
                subject=part["match"] + (" · " + part["version"] if judged and several else ""),
                played_by=part["judge"].map(JUDGE_WORDS) if judged else part["version"],
            )
            part.attrs = {
                "deals": int(part["deals"].sum()),
                "playtests": int(part["playtests"].max()),
            }
            found[f"{study} {measure}"] = Inquiry(
                STUDIES[str(study)] + " In deals won:" * (measure == "wins"),
                partial(_given, part),
                "share" if measure == "wins" else "chips",
                partial(_finding, str(study)),
                "deals",
                "subject",
                "played_by",
                _EVEN[measure],
            )
    return found


def inquiries(studies: pd.DataFrame | None) -> dict[str, Inquiry]:
    best = partial(extremes, "{bot}", words="best worst")
    found = {key: INQUIRIES[key] for key in ("seats", "wins", "lock results", "deck")}
    found["bots"] = Inquiry(
        "Which bot wins chips?", chips_by_bot, "chips", best, "deals", "bot", "version", 0
    )
    return found if studies is None or studies.empty else found | study_inquiries(studies)


def _given(table: pd.DataFrame, _: Frames) -> pd.DataFrame:
    return table
