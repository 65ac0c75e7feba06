"""The first page: how much play there is, what stands out, and the author's claims."""

from math import isnan
from typing import NamedTuple

from playtests.analysis import sentences, volume
from playtests.analysis.authors_claims import ABOUT_SEVEN_MINUTES, BIG_PILE, authors_claims
from playtests.analysis.inquiries import CARDS, INQUIRIES, MOVES, WORTH_ATTENTION
from playtests.analysis.summary import summarise
from playtests.frames.frames import Frames
from widgets.analysis.card import Card, as_download
from widgets.core.panel import Download, Panel

_MOST_FINDINGS = 4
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


class Overview(Panel):
    template = "analysis/overview.html"

    def __init__(self, frames: Frames, static: bool = False) -> None:
        self.frames, self.static, self.summary = frames, static, summarise(frames)
        self.versions, self.players = volume.play_by_version(frames), volume.play_by_player(frames)
        self.table = authors_claims(frames)
        rows = self.table.to_dict("records")
        self.claims = [_claim(row, *words) for row, words in zip(rows, _EVIDENCE, strict=True)]
        self.findings: list[Card] = []
        for key in WORTH_ATTENTION:
            if len(self.findings) < _MOST_FINDINGS:
                card = Card(key, INQUIRIES[key], frames)
                self.findings += [card] if card.finding.kind == "clear" else []
        self.length = Card("length", INQUIRIES["length"], frames, static)

    def download_claims(self) -> Download:
        return as_download("claims", self.table, self.frames)


def _claim(row: sentences.Row, wording: str, needs: str) -> Claim:
    if isnan(row["estimate"]):
        evidence = f"It needs {needs}."
    else:
        evidence = wording.format(sentences.with_interval(row, row["unit"]))
        if row["verdict"] == "not yet known":
            edges = ABOUT_SEVEN_MINUTES if row["unit"] == "time" else (0,)
            room = min(abs(row["estimate"] - edge) for edge in edges)
            least = sentences.UNITS[row["unit"]].margin(row["estimate"]) / 4
            evidence += " " + sentences.too_few(row, max(room, least)).text
    return Claim(row["claim"], row["verdict"], evidence, int(row["deals"]), int(row["playtests"]))
