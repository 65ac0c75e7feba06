"""Checks that draw on what players said: low ratings, and actions that nobody wants."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from engine.words import capital, counted
from playtests import feedback
from playtests.analysis.intervals import RATING, SHARE
from playtests.analysis.sentences import span
from playtests.debrief.of_play import SLOW_WORDS, action_words, fewer_rounds
from playtests.debrief.suspects import Play, Suspect, Test, answer_sums

NEUTRAL = 3
DEAD = 1 / 3
"""An action is dead below this part of an even share of the card actions."""
_FEWEST_VOTES, _FEWEST_EXPECTED = 3, 5
_TOPICS = {
    "clarity": (
        1.0,
        "found the rules unclear",
        "Mend this first, as it colours everything else. Rewrite what they stumbled on, and have "
        "the next group learn from the sheet alone.",
        r"\b(?:rule|confus|unclear|understand|sense|explain|argued|means?\b|when do)",
    ),
    "enjoyment": (
        0.95,
        "did not enjoy the game",
        "Read what they wrote, and have each deal rated to see which ones fall flat.",
        r"\b(?:bor(?:ed|ing)|dull|fun|frustrat|annoy)",
    ),
    "again": (0.68, "would not play again", "Ask what would bring them back.", r"\bagain"),
    "control": (
        0.58,
        "felt that luck ruled",
        "Give players more to go on: try face-up discards.",
        r"\b(?:luck|random|guess|blind)",
    ),
    "pace": (
        0.56,
        "disliked the pace",
        "Try a round fewer. Record every move, and Timing will show how long people wait.",
        SLOW_WORDS,
    ),
}
"""For each, its weight, what a low rating says, what to do, and words that bear on it."""


def _of_them(some: int, of: int) -> str:
    if some == of:
        return "both players" if of == 2 else f"all {of:,} players"
    return f"{some:,} of {of:,} players"


def ratings(play: Play) -> Iterator[Suspect]:
    rated = play.responses[play.responses["kind"] == "rating"]
    for topic, answers in rated[rated["topic"].isin(list(_TOPICS))].groupby("topic", observed=True):
        weight, says, advice, words = _TOPICS[str(topic)]
        sums, low = answer_sums(answers, answers["rating"], RATING), answers["rating"] < 2.5
        found = Suspect(str(topic), [Test(sums, NEUTRAL, above=False)])
        if 2 * low.sum() > len(answers) > 1 and sums.mean < NEUTRAL:
            is_usual = set(answers["scale"].unique()) == {"1 to 5"}
            found.seen = (
                f"{capital(_of_them(int(low.sum()), len(answers)))} {says}: they gave "
                f"“{answers['question'].iloc[-1].rstrip('.')}” "
                f"{'1 or 2 out of 5' if is_usual else 'a low rating'}."
            )
            found.inferred = f"Over many groups it would average {span(sums.interval(), 'rating')}."
            found.next, found.words, found.weight = advice, words, weight * (0.5 + low.mean() / 2)
            if topic == "pace":
                found.change, found.measure = fewer_rounds(play), "moves in a deal"
            elif topic == "control":
                found.change, found.measure = {"open_discards": True}, "best dealt hand wins"
        yield found


def actions(play: Play) -> Iterator[Suspect]:
    tally, names = play.frames.card_tally, [each.name for each in play.rules.actions]
    made = tally.to_numpy().sum(axis=1)
    places = np.flatnonzero(play.deals & (made > 0))
    votes = play.responses
    votes = votes[(votes["topic"] == "least useful") & (votes["kind"] == "action")]
    for name in names if len(names) > 1 else ():
        found, seen, inferred = Suspect(f"{name} unused", []), [], []
        uses = tally[name].to_numpy() if name in tally else np.zeros(len(made))
        if len(votes):
            named, even = votes["text"] == name, 1 / len(feedback.actions_of(play.rules))
            found.tests.append(Test(sums := answer_sums(votes, named, SHARE), even, above=True))
            if 2 * named.sum() > len(votes) >= _FEWEST_VOTES:
                seen.append(
                    f"{_of_them(int(named.sum()), len(votes))} named {name} the least useful action"
                )
                inferred.append(f"{span(sums.interval(), 'share')} of players would name it")
        if len(places):
            sums, even = play.sums(places, uses[places], SHARE, made[places]), 1 / len(names)
            found.tests.append(Test(sums, DEAD * even, above=False))
            if seen or (sums.mean < DEAD * even and sums.n * even >= _FEWEST_EXPECTED):
                used = int(uses[places].sum())
                times = {1: "once", 2: "twice"}.get(used) or counted(used, "time")
                seen.append(
                    f"{'it' if seen else name} was used {times} in {sums.n:,.0f} card actions"
                )
                inferred.append(f"it would be {span(sums.interval(), 'share')} of card actions")
                found.weight = 0.3 * (sums.mean < DEAD * even)
        if seen:
            found.seen, found.weight = f"{capital(', and '.join(seen))}.", found.weight + 0.55
            found.inferred = f"Over many groups, {', and '.join(inferred)}."
            found.deals, found.words = (
                partial(play.at, places[uses[places] > 0]),
                action_words(play, name),
            )
            _propose(found, play, name)
        yield found


def _propose(found: Suspect, play: Play, name: str) -> None:
    if name == "recover" and play.rules.recover_other != "steal":
        found.next = "Give it teeth: let recover steal another player’s discard."
        found.change, found.measure = {"recover_other": "steal"}, "recover when legal"
    else:
        found.next = f"Make {name} stronger under Versions, or see whether anyone misses it."
        found.change = {"actions": [each for each in play.rules.actions if each.name != name]}
        found.measure = "best dealt hand wins"
