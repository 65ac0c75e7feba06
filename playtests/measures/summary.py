"""The counts behind ``blufflab summary``."""

from typing import Any

import pandas as pd

from engine.words import counted
from playtests.frames.frames import Frames
from playtests.measures.known_actions import all_kinds, declared_actions


def median_seconds(deals: pd.DataFrame) -> float | None:
    seconds = deals["seconds"].dropna()
    return float(seconds.median()) if len(seconds) else None


def count_responses(frames: Frames) -> int:
    return len(frames.responses[["session", "player"]].drop_duplicates())


def _play(deals: pd.DataFrame) -> dict[str, Any]:
    median = median_seconds(deals)
    return {"deals": len(deals), "median_deal_seconds": median and round(median, 1)}


def summarise(frames: Frames) -> dict[str, Any]:
    """The totals over all versions, and then each version's own."""
    counts = frames.choices_with("action")["action"].value_counts()
    declared = {action.name for action in declared_actions(frames)}
    return {
        "sessions": len(frames.sessions),
        **_play(frames.finished),
        "unfinished_deals": len(frames.deals) - len(frames.finished),
        "actions": {
            kind: int(counts.get(kind, 0))
            for kind in all_kinds(frames)
            if counts.get(kind, 0) or kind in declared
        },
        "responses": count_responses(frames),
        "versions": {name: _play(deals) for name, deals in frames.finished.groupby("version")},
    }


def in_words(frames: Frames) -> str:
    summary, versions = summarise(frames), frames.finished.groupby("version")
    medians = [
        _minutes(median_seconds(deals)) + (f" under {name}" if len(versions) > 1 else "")
        for name, deals in versions
    ]
    lines = {
        "Playtests": f"{summary['sessions']:,}",
        "Deals": f"{summary['deals']:,} finished, {summary['unfinished_deals']:,} unfinished",
        "Median deal": "; ".join(medians) or _minutes(None),
        "Actions": ", ".join(f"{kind} {count:,}" for kind, count in summary["actions"].items()),
        "Feedback": counted(summary["responses"], "response"),
    }
    return "\n".join(f"{label:<13}{text}" for label, text in lines.items())


def _minutes(seconds: float | None) -> str:
    return "not timed" if seconds is None else "{} min {} s".format(*divmod(round(seconds), 60))
