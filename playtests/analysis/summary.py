"""The counts behind ``blufflab summary``."""

from typing import Any

from engine.words import counted
from playtests.analysis.repertoire import all_kinds, declared_actions
from playtests.frames.frames import Frames


def summarise(frames: Frames) -> dict[str, Any]:
    finished = frames.deals[frames.deals["finished"]]
    seconds = finished["seconds"].dropna()
    counts = frames.choices["action"].value_counts()
    declared = {action.name for action in declared_actions(frames)}
    return {
        "sessions": len(frames.sessions),
        "deals": len(finished),
        "unfinished_deals": len(frames.deals) - len(finished),
        "median_deal_seconds": round(float(seconds.median()), 1) if len(seconds) else None,
        "actions": {
            kind: int(counts.get(kind, 0))
            for kind in all_kinds(frames)
            if counts.get(kind, 0) or kind in declared
        },
        "responses": len(frames.responses[["session", "player"]].drop_duplicates()),
    }


def in_words(summary: dict[str, Any]) -> str:
    median = summary["median_deal_seconds"]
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
