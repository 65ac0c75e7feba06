"""The check on where players got stuck. Stamps are no sample of anything, so it infers nothing."""

import re
from collections.abc import Iterator
from textwrap import shorten

import pandas as pd

from engine.trinity import Rules
from playtests.measures.debrief.checks import Check, Play
from playtests.measures.opinions import TROUBLE

_FEWEST_STAMPS = 3
_MOMENTS = {
    "opening": "during the openings",
    "cards": "during the card actions",
    "betting": "during the betting",
    "either": "during the turns to act or bet",
    "showdown": "at the showdown",
    "after the deal": "after the deal",
}


def action_words(rules: Rules | None, action: str) -> str:
    """A pattern for comments on an action, which the published rules also call by its number."""
    names = [each.name for each in rules.actions] if rules else []
    numbered = rf"|\baction {names.index(action) + 1}\b" if action in names else ""
    return rf"\b{re.escape(action.removesuffix('e'))}{numbered}"


def trouble(play: Play) -> Iterator[Check]:
    stuck = play.frames.stamps[play.frames.stamps["stamp"].isin(TROUBLE)]
    if stuck.empty:
        return
    check = Check("stuck", "the recorder’s stamps")
    if len(stuck) >= _FEWEST_STAMPS:
        check.figure = f"players were confused or asked about a rule {len(stuck):,} times"
        _tell_where(check, play, stuck)
    yield check


def _commonest(stuck: pd.DataFrame, column: str) -> pd.DataFrame:
    """The stamps that share a value of the column, if they are half of all and enough to tell."""
    counts = stuck[column].value_counts()
    if len(counts) and counts.iloc[0] >= max(_FEWEST_STAMPS, len(stuck) / 2):
        return stuck[stuck[column].isin(counts.index[:1])]
    return stuck[:0]


def _tell_where(check: Check, play: Play, stuck: pd.DataFrame) -> None:
    after_a_move, in_a_phase = _commonest(stuck, "action"), _commonest(stuck, "phase")
    move = str(after_a_move["action"].iloc[0]) if len(after_a_move) else ""
    move_words, their_notes = action_words(play.rules, move), after_a_move["note"].dropna()
    # What the recorder wrote outweighs which move happened to come before.
    if move and (their_notes.empty or their_notes.str.contains(move_words, case=False).any()):
        these, moment = after_a_move, f"just after {move}"
        check.key, check.words = f"stuck after {move}", move_words
        check.advice = f"Reword {move} on the rules sheet, with an example."
    elif len(in_a_phase):
        these, moment = in_a_phase, _MOMENTS[str(in_a_phase["phase"].iloc[0])]
        check.key, check.advice = f"stuck {moment}", "Explain that part on the rules sheet."
    else:
        these, moment = stuck, ""
        check.advice = "Note what each question was, so that the rules sheet can answer it."
    check.seen = f"Players were confused or asked about a rule {len(stuck):,} times"
    share = "all" if len(these) == len(stuck) else f"{len(these):,} of them"
    check.seen += f", {share} {moment}." if moment else "."
    notes = these["note"].dropna().astype("str")
    if len(notes):
        commonest = notes.value_counts().index[0]
        check.seen += f" The recorder noted: “{shorten(commonest, 120, placeholder='…')}”"
        if not check.words:
            check.advice = "Answer what the notes ask on the rules sheet, with an example."
    check.weight = 0.55 if moment else 0.3
    check.deals, check.notes = these["deal"], notes
