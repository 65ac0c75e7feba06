"""Whether the lab's judges can play a version well enough to be asked about it.

Nobody can measure them beforehand under every mixture of options and actions. So under an
unfamiliar version each first plays the cards against two simple styles, with nobody betting. A
judge that clearly loses has not understood the game, and its opinion would mislead.
"""

from itertools import product

from engine import trinity
from engine.trinity.bots.handicaps import NeverBets
from engine.trinity.bots.styles import STYLES
from playtests.simulation.duels import Match, play_matches
from playtests.simulation.judges import JUDGE_WORDS, JUDGES
from playtests.simulation.running import Runner
from sessions.versions import Version

_RIVALS = ("lock", "raid")
_DEALS, _SEED = 80, 1


def is_familiar(rules: trinity.Rules) -> bool:
    """Whether it keeps the published shape, for which both judges were made."""
    has_own_actions = not all(action.is_published for action in rules.actions)
    has_new_shape = rules.changes().keys() & {"phases", "shared", "wins"}
    return not (has_own_actions or rules.limits or has_new_shape)


def objection(runner: Runner, version: Version) -> str | None:
    """Why the lab gives no verdict on a version, if it gives none."""
    version.rules.require_playable(2)
    if is_familiar(version.rules):
        return None
    matches = []
    for judge, style in product(JUDGES, _RIVALS):
        entrants = (judge, NeverBets(JUDGES[judge])), (style, NeverBets(STYLES[style]))
        matches.append(Match("", style, "", version.rules, entrants, judge))
    results = play_matches(runner, matches, _DEALS, _SEED)
    lost = results[(results["measure"] == "wins") & (results["high"] < 0.5)]
    if lost.empty:
        return None
    worst = lost.sort_values("estimate").iloc[0]
    return (
        f"The lab gives no verdict on “{version.name}”, because {JUDGE_WORDS[worst['judge']]} has "
        f"no sound way to play it: with nobody betting, it won only {worst['estimate']:.0%} of "
        f"{worst['deals']} deals against the simple “{worst['match']}” style. Try it on people."
    )


def require_fit_judges(runner: Runner, version: Version) -> None:
    if reason := objection(runner, version):
        raise ValueError(reason)
