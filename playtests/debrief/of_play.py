"""Checks on what was played: seats, the lock, length, folds and where people got stuck."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy import special

from engine.words import counted
from playtests.analysis.authors_claims import ABOUT_SEVEN_MINUTES
from playtests.analysis.intervals import EDGE, SHARE, TIME, Sums
from playtests.analysis.sentences import duration, span
from playtests.debrief.suspects import Play, Suspect, Test

_WORTH_A_LOOK = 0.08
"""How seldom a fair game must do something for it to be mentioned at all."""
_LEAST_EDGE, _FEWEST_DEALS = 0.03, 4
SLOW_WORDS = r"\b(?:slow|long|drag|wait|bored|shorter|fewer rounds|two rounds)"


def _edge(play: Play, seats: pd.DataFrame) -> Sums:
    fair = 1 / seats["players"].to_numpy(float)
    return play.sums(seats["place"], seats["won"] - fair, EDGE, fair=fair)


def _by_luck(sums: Sums) -> float:
    """The exact chance that a fair game strays this far in this direction."""
    n, fair = round(sums.n), float(np.sum(sums.fair)) / sums.n
    wins = (sums.mean + fair) * n
    if sums.mean > 0:
        return float(special.bdtrc(int(wins + 1e-6) - 1, n, fair))
    return float(special.bdtr(int(np.ceil(wins - 1e-6)), n, fair))


def _stands_out(sums: Sums) -> bool:
    is_sizable = sums.n >= _FEWEST_DEALS and abs(sums.mean) >= _LEAST_EDGE
    return is_sizable and _by_luck(sums) <= _WORTH_A_LOOK


def _wins(sums: Sums, of: str) -> str:
    fair = float(np.sum(sums.fair))
    won = round(float(sums.totals.sum()) + fair, 1) + 0
    return f"won {won:,g} of {sums.n:,.0f} {of}, where a fair share is about {fair:,.0f}"


def _edge_in_words(sums: Sums) -> str:
    chance = _by_luck(sums)
    often = "less than once in 1,000" if chance < 0.001 else f"about once in {1 / chance:,.0f}"
    return (
        f"Luck alone does this {often} tries. The true edge is {span(sums.interval(), 'points')}."
    )


def seats(play: Play) -> Iterator[Suspect]:
    known = play.seats.dropna(subset=["seat", "won", "players"])
    ends = {"first": known[known["seat"] == 1], "last": known[known["seat"] == known["players"]]}
    found = {end: _edge(play, rows) for end, rows in ends.items() if len(rows)}
    tests = {end: [Test(sums, 0, way) for way in (True, False)] for end, sums in found.items()}
    # One seat's gain is the other's loss, so only the stronger sign is told.
    notable = [end for end, sums in found.items() if _stands_out(sums)]
    end = min(notable, key=lambda each: (_by_luck(found[each]), each == "first"), default=None)
    yield from (Suspect(f"{other} seat", tests[other]) for other in found if other != end)
    if end is None:
        return
    rows, sums = ends[end], found[end]
    sessions = play.frames.deals["session"].cat.codes.to_numpy()[rows["place"]]
    is_fixed = rows["player"].nunique() <= len(set(sessions)) < len(rows) / 2
    has_bots = not play.frames.is_simulation and bool(play.frames.seats["bot"].notna().any())
    caveat = " The same player had that seat all evening, so it may be their skill."
    yield Suspect(
        f"{end} seat",
        [] if is_fixed else tests[end],
        f"The {end} seat {_wins(sums, 'deals' + ' in which a person had it' * has_bots)}.",
        _edge_in_words(sums) + caveat * is_fixed,
        "Pass the deal on each time, and keep noting who acts first. "
        + ("Try moving the lead on each round." if not play.rules.rotate_lead else ""),
        weight=0.7 + min(abs(sums.mean), 0.1),
        deals=partial(play.at, rows.loc[(rows["won"] > 0) == (sums.mean > 0), "place"]),
        words=r"\b(?:last|first) (?:player|seat|to)|\bgo(?:es|ing)? (?:first|last)|\bdealer",
        change={"rotate_lead": True},
        measure=f"{end} seat’s edge",
    )


def lock(play: Play) -> Iterator[Suspect]:
    rows = play.seats[play.seats["locked"] == 1].dropna(subset=["won", "players"])
    if rows.empty:
        return
    sums = _edge(play, rows)
    found = Suspect("lock", [Test(sums, 0, above=True)])
    if sums.mean > 0 and _stands_out(sums):
        found.seen = f"Players who locked {_wins(sums, 'times')}."
        found.inferred = (
            f"{_edge_in_words(sums)} People lock good hands, so some is to be expected."
        )
        found.next = "See whether the game is better without the lock."
        found.weight, found.words, found.change = 0.6, r"\block", {"allow_lock": False}
        found.deals, found.measure = partial(play.at, rows["place"]), "best dealt hand wins"
    yield found


def length(play: Play) -> Iterator[Suspect]:
    deals, longest = play.frames.deals, ABOUT_SEVEN_MINUTES[1]
    seconds = deals["seconds"].to_numpy()
    places = np.flatnonzero(play.deals & (seconds > 0) & ~(deals["people"] < deals["players"]))
    if not len(places):
        return
    sums = play.sums(places, seconds[places], TIME)
    found, slow = Suspect("length", [Test(sums, longest, above=True)]), seconds[places] > longest
    if sums.mean > longest and 2 * slow.sum() > len(places) > 1:
        found.seen = (
            f"{slow.sum():,} of {counted(len(places), 'deal')} took over {duration(longest)}; the "
            f"longest, {duration(seconds[places].max())}. The author says about 7 minutes."
        )
        found.inferred = (
            f"Over many groups it would average {span(sums.interval(), 'time')} a deal."
        )
        found.next = "Try a round fewer, and use the recorder to see where the time goes."
        found.weight, found.words, found.change = 0.65, SLOW_WORDS, fewer_rounds(play)
        found.deals, found.measure = partial(play.at, places[slow]), "moves in a deal"
    yield found


def fewer_rounds(play: Play) -> dict[str, int]:
    return {"rounds": max(play.rules.rounds - 1, 1)}


def folds(play: Play) -> Iterator[Suspect]:
    ended = play.frames.deals["ended_by"]
    places = np.flatnonzero(play.deals & ended.notna())
    if not len(places):
        return
    folded = (ended == "folds").to_numpy()[places]
    sums = play.sums(places, folded, SHARE)
    found = Suspect("folds", [Test(sums, 0.5, above=True)])
    if sums.mean > 0.6 and sums.n >= _FEWEST_DEALS:
        found.seen = f"{folded.sum():,} of {len(places):,} deals ended by folds, with no showdown."
        found.inferred = f"Over many groups it would be {span(sums.interval(), 'share')}."
        found.next = "The piles matter little if they are seldom shown. Try smaller bets."
        found.weight, found.words, found.measure = 0.5, r"\bfold", "ended by folds"
        found.change = {"max_bet": max(play.rules.min_bet, (play.rules.max_bet or 20) // 2)}
        found.deals = partial(play.at, places[folded])
    yield found


def trouble(play: Play) -> Iterator[Suspect]:
    """What a recorder stamps is not a sample of anything, so nothing is inferred from it."""
    frames, stamps = play.frames, play.frames.stamps
    stuck = stamps[(stamps["stamp"] != "great moment") & play.deals[frames.places(stamps)]]
    counts = stuck["action"].value_counts()
    if len(counts) and counts.iloc[0] >= 3 and 2 * counts.iloc[0] >= len(stuck):
        action = str(counts.index[0])
        yield Suspect(
            f"stuck after {action}",
            [],
            f"Of {len(stuck):,} times that players were confused or asked about a rule, "
            f"{counts.iloc[0]:,} came just after {action}.",
            next=f"Reword {action} on the rules sheet, with an example.",
            weight=0.55,
            deals=partial(play.at, frames.places(stuck[stuck["action"] == action])),
            words=action_words(play, action),
        )


def action_words(play: Play, action: str) -> str:
    names = [each.name for each in play.rules.actions]
    numbered = rf"|\baction {names.index(action) + 1}\b" if action in names else ""
    return rf"\b{action.removesuffix('e')}{numbered}"
