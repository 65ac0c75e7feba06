"""The author's claims against the play, and who has played under which rules."""

from math import isnan
from typing import NamedTuple

from playtests.analysis import sentences, volume
from playtests.analysis.authors_claims import ABOUT_SEVEN_MINUTES, BIG_PILE, authors_claims
from playtests.analysis.inquiries import CARDS, MOVES
from playtests.frames.frames import Frames
from widgets.analysis.card import as_download
from widgets.core.panel import Download, Panel

_SHORT, _LONG = map(sentences.duration, ABOUT_SEVEN_MINUTES)
_EVIDENCE = (
    (f"A deal takes {{}}; “about” is taken as {_SHORT} to {_LONG}.", "timed deals without bots"),
    (
        "Each time the deals played double, a deal’s length changes by {}.",
        "nights of three or more timed deals",
    ),
    (
        "Showdowns won by the best dealt hand, against the same hands playing five-card draw: {}.",
        CARDS,
    ),
    ("Losing the bottom card of an opening pile, against losing the top one: {}.", MOVES),
    (
        f"Wins of a pile of {BIG_PILE} or more that is hit in round 1, against one that is not: "
        f"{{}}.",
        MOVES,
    ),
)


class Claim(NamedTuple):
    text: str
    verdict: str
    evidence: str
    deals: int
    playtests: int


class Claims(Panel):
    template = "analysis/claims.html"

    def __init__(self, frames: Frames, static: bool = False) -> None:
        self.frames, self.static = frames, static
        self.versions, self.players = volume.play_by_version(frames), volume.play_by_player(frames)
        self.table = authors_claims(frames)
        rows = self.table.to_dict("records")
        self.claims = [
            _claim(row, *words, frames.is_simulation)
            for row, words in zip(rows, _EVIDENCE, strict=True)
        ]

    def download_claims(self) -> Download:
        return as_download("claims", self.table, self.frames)


def _claim(row: sentences.Row, wording: str, needs: str, of_bots: bool) -> Claim:
    if isnan(row["estimate"]):
        evidence = f"It needs {needs}."
    else:
        evidence = wording.format(sentences.with_interval(row, row["unit"]))
        # How much more play a deal's length needs is Timing's to say.
        if row["verdict"] == "not yet known" and row["unit"] != "time":
            least = sentences.UNITS[row["unit"]].margin(row["estimate"]) / 2
            wanted = sentences.too_few(row, max(abs(row["estimate"]), least))._replace(
                text=evidence
            )
            evidence = wanted.with_what_is_wanted(of_bots).text
    return Claim(row["claim"], row["verdict"], evidence, int(row["deals"]), int(row["playtests"]))
