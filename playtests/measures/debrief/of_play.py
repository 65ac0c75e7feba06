"""Checks on what was played: the seats, the lock, the length of a deal and how it ends."""

from collections.abc import Iterator
from math import ceil

import pandas as pd
from scipy import special

from engine.trinity import Rules
from engine.words import capital, counted
from playtests.measures import balance, timing
from playtests.measures.claims import ABOUT_SEVEN_MINUTES
from playtests.measures.debrief.checks import Change, Check, Play, Test, leaving_out
from playtests.measures.estimating import sample
from playtests.measures.intervals import Sample
from playtests.measures.seats import at_the_ends
from playtests.measures.units import duration, span

_WORTH_A_LOOK = 0.08
"""How seldom a fair game must do something for it to be mentioned at all."""
_LEAST_EDGE, _FEWEST_DEALS = 0.03, 4
_MOST_FOLDS = 0.6
SLOW_WORDS = r"\b(?:slow|long|drag|wait|bored|shorter|fewer rounds|two rounds)"
_SEAT_WORDS = r"\b(?:last|first) (?:player|seat|to)|\bgo(?:es|ing)? (?:first|last)|\bdealer"


def _wins_of(edge: Sample) -> float:
    return (edge.mean + edge.mean_fair_share) * edge.n


def _chance_by_luck(edge: Sample) -> float:
    """The exact chance that a fair game strays this far in this direction."""
    tries, wins = round(edge.n), _wins_of(edge)
    fair = edge.mean_fair_share
    if edge.mean > 0:
        return float(special.bdtrc(int(wins + 1e-6) - 1, tries, fair))
    return float(special.bdtr(ceil(wins - 1e-6), tries, fair))


def _stands_out(edge: Sample) -> bool:
    is_sizable = edge.n >= _FEWEST_DEALS and abs(edge.mean) >= _LEAST_EDGE
    return is_sizable and _chance_by_luck(edge) <= _WORTH_A_LOOK


def _wins_in_words(edge: Sample, tries: str) -> str:
    wins, fair = round(_wins_of(edge), 1) + 0, edge.mean_fair_share * edge.n
    return f"won {wins:,g} of {edge.n:,.0f} {tries}, where a fair share is about {fair:,.0f}"


def _edge_in_words(edge: Sample) -> str:
    chance = _chance_by_luck(edge)
    often = "less than once in 1,000" if chance < 0.001 else f"about once in {1 / chance:,.0f}"
    interval = span(edge.interval(), "points")
    return f"Luck alone does this {often} tries. The true edge is {interval}."


def _with_results(play: Play, seats: pd.DataFrame) -> pd.DataFrame:
    return seats[seats["won"].notna() & play.frames.of_deal(seats, "players").notna()]


def seats(play: Play) -> Iterator[Check]:
    frames, known = play.frames, _with_results(play, play.seats)
    rows = {end: known[is_there] for end, is_there in at_the_ends(frames, known).items()}
    edges = {end: sample(frames, rows[end], "won", "edge") for end in rows}
    # One seat's gain is the other's loss, so only the stronger sign is told.
    notable = [end for end in reversed(edges) if _stands_out(edges[end])]
    strongest = min(notable, key=lambda end: _chance_by_luck(edges[end]), default=None)
    has_bots = not frames.is_simulation and bool(frames.seats["bot"].notna().any())
    for end, edge in edges.items():
        if end in notable and end != strongest:
            yield Check(end, "", tests=_either_way(edge))
            continue
        check = Check(end, f"the {end}’s wins", tests=_either_way(edge))
        if edge.n >= _FEWEST_DEALS:
            tries = "deals in which a person had it" if has_bots else "deals"
            check.figure = f"the {end} {_wins_in_words(edge, tries)}"
        if end == strongest:
            _tell_of_seat(check, play, rows[end], edge)
        yield check


def _either_way(edge: Sample) -> list[Test]:
    return [Test(edge, 0, above) for above in (True, False)] if edge.n else []


def _tell_of_seat(check: Check, play: Play, rows: pd.DataFrame, edge: Sample) -> None:
    frames = play.frames
    every_seat = _with_results(play, frames.seats)
    known = at_the_ends(frames, every_seat)[check.key]
    known &= every_seat["deal"].isin(rows["deal"]) | (every_seat["bot"].notna())
    unknown = len(frames.finished) - int(known.sum())
    check.seen = (
        f"{capital(check.figure)}.{leaving_out(unknown, 'the winner or the order of play')}"
    )
    check.inferred = _edge_in_words(edge)
    playtests = frames.of_deal(rows, "session").nunique()
    is_one_player_a_playtest = 0 < rows["player"].nunique() <= playtests
    if is_one_player_a_playtest and len(rows) > 2 * playtests:
        check.tests = []
        check.inferred += " The same player had that seat all evening, so it may be their skill."
    check.advice = "Pass the deal on each time, and keep noting who acts first."
    check.change = Change(
        {"rotate_lead": True}, "Try moving the lead on each round.", f"{check.key}’s edge"
    )
    check.weight, check.words = 0.7 + min(abs(edge.mean), 0.1), _SEAT_WORDS
    check.deals = rows.loc[(rows["won"] > 0) == (edge.mean > 0), "deal"]


def lock(play: Play) -> Iterator[Check]:
    if play.rules and not play.rules.allow_lock:
        return
    known = _with_results(play, play.seats).dropna(subset="locked")
    rows, check = known[known["locked"] == 1], Check("lock", "the wins of those who lock")
    edge = sample(play.frames, rows, "won", "edge")
    if edge.n:
        check.tests = [Test(edge, 0, above=True)]
    if edge.n >= _FEWEST_DEALS:
        check.figure = f"players who locked {_wins_in_words(edge, 'times')}"
    if edge.mean > 0 and _stands_out(edge):
        unknown = play.seats["deal"].nunique() - known["deal"].nunique()
        check.seen = f"{capital(check.figure)}.{leaving_out(unknown, 'the winner or the openings')}"
        check.inferred = (
            f"{_edge_in_words(edge)} People lock good hands, so some is to be expected."
        )
        check.change = WITHOUT_THE_LOCK
        check.weight, check.words = 0.6, r"\block"
        check.deals = rows["deal"]
    yield check


WITHOUT_THE_LOCK = Change(
    {"allow_lock": False},
    "See whether the game is better without the lock.",
    "best dealt hand wins",
)


def length(play: Play) -> Iterator[Check]:
    check, longest = Check("length", "the length of a deal"), ABOUT_SEVEN_MINUTES[1]
    deals = timing.among_people(play.frames)
    timed = deals[timing.lengths(deals).notna()]
    seconds, slow = sample(play.frames, timed, "seconds", "time"), timed["seconds"] > longest
    if len(timed):
        check.tests = [Test(seconds, longest, above=True)]
    if len(timed) > 1:
        check.figure = f"the mean of {counted(len(timed), 'deal')} was {duration(seconds.mean)}"
    are_most_slow = len(timed) > 1 and slow.mean() > 0.5
    if are_most_slow and seconds.mean > longest:
        check.seen = (
            f"{slow.sum():,} of {counted(len(timed), 'deal')} took over {duration(longest)}, and "
            f"the longest {duration(timed['seconds'].max())}. The author says about 7 minutes."
            f"{leaving_out(len(deals) - len(timed), 'their length')}"
        )
        check.inferred = f"Over many groups the mean would be {span(seconds.interval(), 'time')}."
        check.advice = "The Timing page shows where the time goes, if every move is recorded."
        check.change = a_round_fewer(play.rules)
        check.weight, check.words = 0.65, SLOW_WORDS
        check.deals = timed.loc[slow, "deal"]
    yield check


def a_round_fewer(rules: Rules | None) -> Change | None:
    if rules is None or rules.rounds == 1:
        return None
    return Change({"rounds": rules.rounds - 1}, "Try a round fewer.", "moves in a deal")


def folds(play: Play) -> Iterator[Check]:
    if play.rules and not play.rules.has_betting:
        return
    frames, check = play.frames, Check("folds", "endings by folds")
    by_folds = balance.by_folds(frames)
    share = sample(frames, frames.finished, by_folds, "share")
    if share.n:
        check.tests = [Test(share, 0.5, above=True)]
    if share.n >= _FEWEST_DEALS:
        check.figure = f"{by_folds.sum():,.0f} of {share.n:,.0f} deals ended by folds"
    if check.figure and share.mean > _MOST_FOLDS:
        unknown = leaving_out(int(by_folds.isna().sum()), "how they ended")
        check.seen = f"{check.figure}, with no showdown.{unknown}"
        check.inferred = f"Over many groups it would be {span(share.interval(), 'share')}."
        check.advice = "The piles matter little if they are seldom shown."
        if rules := play.rules:
            smaller = max(rules.min_bet, (rules.max_bet or 20) // 2)
            check.change = Change({"max_bet": smaller}, "Try smaller bets.", "ended by folds")
        check.weight, check.words = 0.5, r"\bfold"
        check.deals = frames.finished.loc[by_folds == 1, "deal"]
    yield check
