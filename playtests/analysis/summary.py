"""The counts behind ``blufflab summary``."""

from typing import Any

from engine.words import counted
from playtests.analysis.repertoire import all_kinds, declared_actions
from playtests.frames.frames import Frames


def median_seconds(frames: Frames) -> float | None:
    seconds = frames.finished["seconds"].dropna()
    return float(seconds.median()) if len(seconds) else None


def count_responses(frames: Frames) -> int:
    return len(frames.coded_answers.responses[["session", "player"]].drop_duplicates())


def summarise(frames: Frames) -> dict[str, Any]:
    finished = frames.deals[frames.deals["finished"]]
    median = median_seconds(frames)
    counts = frames.choices["action"].value_counts()
    declared = {action.name for action in declared_actions(frames)}
    return {
        "sessions": len(frames.sessions),
        "deals": len(finished),
        "unfinished_deals": len(frames.deals) - len(finished),
        "median_deal_seconds": None if median is None else round(median, 1),
        "actions": {
            kind: int(counts.get(kind, 0))
            for kind in all_kinds(frames)
            if counts.get(kind, 0) or kind in declared
        },
        "responses": count_responses(frames),
    }


def in_words(frames: Frames) -> str:
    summary, median = summarise(frames), median_seconds(frames)
    lines = {
        "Playtests": f"{summary['sessions']:,}",
        "Deals": f"{summary['deals']:,} finished, {summary['unfinished_deals']:,} unfinished",
        "Median deal": "not timed"
        if median is None
        else "{} min {} s".format(*divmod(round(median), 60)),
        "Actions": ", ".join(f"{kind} {count:,}" for kind, count in summary["actions"].items()),
        "Feedback": counted(summary["responses"], "response"),
    }
    return "\n".join(f"{label:<13}{text}" for label, text in lines.items())
