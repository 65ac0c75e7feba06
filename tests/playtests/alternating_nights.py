"""Made-up nights on which groups that differ, and that learn, play two versions."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from engine.trinity import Rules
from playtests.design import Design
from playtests.frames.reading import read_frames
from playtests.importing.options import Options
from playtests.importing.steps import import_files
from sessions.alternating import is_others_turn
from sessions.store.log import Log
from sessions.versions import Version

SHORT = Version("Two rounds", Rules(rounds=2))
NAMES = ("Ada", "Bo", "Cy", "Di")


def alternating(deals):
    return [is_others_turn(deal) for deal in range(deals)]


def take_night(log, name, order, seconds, date="", names=NAMES):
    """``order`` says of each deal whether it was under the short rules."""
    if SHORT.name not in Design(log).versions():
        Design(log).save(SHORT, parent="Standard")
    rows = [
        f"{name},{date},{n + 1},{SHORT.name if is_short else 'Standard'},4,{names[n % 4]},{s:.0f}"
        for n, (is_short, s) in enumerate(zip(order, seconds, strict=True))
    ]
    sheet = "\n".join(["session,date,deal,version,players,winner,seconds", *rows])
    import_files(log, [(f"{name}.csv", sheet.encode())], Options(encoding="ascii"))


def lengths(rng, order, ratio, spread):
    """A group's pace varies by 20%, and each doubling of its deals takes up to 20% off."""
    pace, learning = 520 * rng.lognormal(0, 0.2), rng.uniform(0, 0.2)
    practice = (1 - learning) ** np.log2(np.arange(len(order)) + 1)
    return pace * practice * np.where(order, ratio, 1) * rng.lognormal(0, spread, len(order))


@cache
def _frames(order):
    with Log.scratch() as log:
        take_night(log, "Night", order, [400 + deal for deal in range(len(order))])
        return read_frames(log)


def night_of(seed, order, ratio, spread):
    """The standard rules' play and the short rules'. Importing it each time would be slow."""
    rng, frames = np.random.default_rng(seed), _frames(tuple(order))
    seconds = pd.Series(lengths(rng, order, ratio, spread), range(1, len(order) + 1))
    frames = replace(frames, deals=frames.deals.assign(seconds=frames.deals["number"].map(seconds)))
    return frames.where(version="Standard"), frames.where(version=SHORT.name)
