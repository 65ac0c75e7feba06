"""Checks that draw on what players said: low ratings, and actions that nobody wants."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from engine.trinity import Rules
from engine.words import capital, counted
from playtests import feedback
from playtests.measures.debrief.checks import Change, Check, Play, Test, leaving_out, some_of
from playtests.measures.debrief.of_play import SLOW_WORDS, WITHOUT_THE_LOCK, a_round_fewer
from playtests.measures.debrief.of_stamps import action_words
from playtests.measures.estimating import sample
from playtests.measures.known_actions import declared_actions, on_offer
from playtests.measures.opinions import comments
from playtests.measures.units import span
from playtests.topics import KIND_OF

NEUTRAL, LOW = 3, 2.5
_UNUSED_BELOW = 1 / 3
"""An action counts as unused below this part of an even share of the card actions."""
_FEWEST_VOTES, _FEWEST_EXPECTED = 3, 5


class _Topic(NamedTuple):
    weight: float
    low_rating_says: str
    advice: str
    words: str = ""


_TOPICS = {
    "clarity": _Topic(
        1.0,
        "found the rules unclear",
        "Mend this first, as it colours everything else. Rewrite what they stumbled on, and have "
        "the next group learn from the sheet alone.",
        r"\b(?:rule|confus|unclear|understand|sense|explain|argued|means?\b|when do)",
    ),
    "enjoyment": _Topic(
        0.95,
        "did not enjoy the game",
        "Read what they wrote, and see which deals were rated lowest.",
        r"\b(?:bor(?:ed|ing)|dull|fun|frustrat|annoy)",
    ),
    "again": _Topic(0.68, "would not play again", "Ask what would bring them back.", r"\bagain"),
    "control": _Topic(
        0.58,
        "felt that luck ruled",
        "Give players more to go on.",
        r"\b(?:luck|random|guess|blind)",
    ),
    "pace": _Topic(
        0.56,
        "disliked the pace",
        "The Timing page shows how long people wait, if every move is recorded.",
        SLOW_WORDS,
    ),
}
_OWN_TOPIC = _Topic(0.5, "", "It is your own question, so only you know whether that is bad news.")
_FACE_UP = Change({"open_discards": True}, "Try face-up discards.", "best dealt hand wins")


def _count_low_ratings(play: Play, check: Check, ratings: pd.DataFrame) -> int:
    """Test the mean. If most are low, say what that implies and return how many are; else 0."""
    mean, low = sample(play.frames, ratings, "rating", "rating"), ratings["rating"] < LOW
    if len(ratings):
        check.tests = [Test(mean, NEUTRAL, above=False)]
    if len(ratings) > 1:
        check.figure = f"the mean of {counted(len(ratings), 'rating')} was {mean.mean:.1f}"
    are_most_low = len(ratings) > 1 and low.mean() > 0.5
    if not (are_most_low and mean.mean < NEUTRAL):
        return 0
    check.inferred = f"Over many groups the mean would be {span(mean.interval(), 'rating')}."
    check.weight = 0.5 + low.mean() / 2
    return int(low.sum())


def ratings(play: Play) -> Iterator[Check]:
    """The kit's own topics, and each of the designer's questions."""
    for name in dict.fromkeys((*_TOPICS, *play.topics("rating"))):
        if name == "deal":
            continue
        topic, answers = _TOPICS.get(name, _OWN_TOPIC), play.answers_on(name, "rating")
        wordings = [f"“{each.rstrip('.')}”" for each in answers["question"].unique()]
        subject = name if name in _TOPICS else wordings[0]
        check = Check(name, "playing again" if name == "again" else subject, is_of_a_rating=True)
        if low := _count_low_ratings(play, check, answers):
            is_usual = set(answers["scale"].unique()) == {"1 to 5"}
            gave = f"gave {wordings[0] if len(wordings) == 1 else 'it'} "
            gave += "1 or 2 out of 5" if is_usual else "a low rating"
            says = f"{topic.low_rating_says}: they {gave}" if topic.low_rating_says else gave
            check.seen = f"{capital(some_of(low, len(answers), 'player'))} {says}."
            check.advice, check.words = topic.advice, topic.words
            check.weight *= topic.weight
            check.change = {"pace": a_round_fewer(play.rules), "control": _FACE_UP}.get(name)
        yield check


def deal_ratings(play: Play) -> Iterator[Check]:
    answers = play.answers_on("deal", "rating")
    check = Check("dull deals", "single deals", is_of_a_rating=True)
    if low := _count_low_ratings(play, check, answers):
        check.seen = (
            f"Deals were found dull: {some_of(low, len(answers), 'rating')} of single deals "
            f"{'was' if low == 1 else 'were'} 1 or 2 out of 5."
        )
        check.advice = "Replay the dull deals, and look for what they have in common."
        check.weight, check.words = 0.9 * check.weight, _TOPICS["enjoyment"].words
        check.deals = answers.loc[answers["rating"] < LOW, "deal"]
        written = comments(play.frames)
        check.notes = written.loc[written["deal"].isin(check.deals), "text"]
    yield check


def own_choices(play: Play) -> Iterator[Check]:
    """The designer's own questions that ask for an action."""
    for topic in (each for each in play.topics("action") if each not in KIND_OF):
        votes = play.answers_on(topic, "action")
        wording, named = votes["question"].iloc[-1], votes["text"].value_counts()
        check = Check(topic, f"agreement on “{wording}”")
        if len(votes) >= _FEWEST_VOTES:
            check.figure = f"{some_of(named.iloc[0], len(votes), 'player')} named {named.index[0]}"
        if check.figure and 2 * named.iloc[0] > len(votes):
            check.seen = f"Asked “{wording}”, {check.figure}."
            check.advice, check.weight = _OWN_TOPIC.advice, 0.35
            check.words = action_words(play.rules, named.index[0])
        yield check


def actions(play: Play) -> Iterator[Check]:
    """Each action that players could name as the least useful, the lock included."""
    rules, votes = play.rules, play.answers_on("least useful", "action")
    declared = rules.actions if rules else declared_actions(play.frames)
    names = [action.name for action in declared]
    offered = feedback.actions_of(rules) if rules else (*names, "lock")
    subjects_amiss = set()
    for name in dict.fromkeys((*offered, *votes["text"].mode())):
        check = Check(f"{name} unused", "", words=action_words(rules, name))
        signs = [*_votes_against(play, check, name, votes, len(offered))]
        if name in names and len(names) > 1:
            signs += _use_of(play, check, name, len(names))
        check.figure = ", and ".join(sign.figure for sign in signs)
        if amiss := {sign.subject for sign in signs if sign.is_amiss}:
            _tell_of_unwanted(play, check, name, signs)
            subjects_amiss |= amiss
        yield check
    moves = len(play.frames.card_choices)
    has_enough = {
        _VOTES: len(votes) >= _FEWEST_VOTES,
        _USES: len(names) > 1 and moves >= _FEWEST_EXPECTED * len(names),
    }
    for subject, is_enough in has_enough.items():
        if subject not in subjects_amiss:
            yield Check(subject, subject, "nothing stood out" if is_enough else "")


_VOTES, _USES = "votes for the least useful action", "how often each action is used"


class _Sign(NamedTuple):
    """One of the two signs that an action is unwanted."""

    subject: str
    figure: str
    inferred: str
    is_amiss: bool


def _tell_of_unwanted(play: Play, check: Check, name: str, signs: list[_Sign]) -> None:
    """Votes are told only if they are amiss. How often the action was used is told either way."""
    told = [sign for sign in signs if sign.is_amiss or sign.subject == _USES]
    use = next((sign for sign in signs if sign.subject == _USES), None)
    check.seen = f"{capital(', and '.join(sign.figure for sign in told))}."
    if use:
        check.seen += leaving_out(_deals_without_moves(play), "card actions")
    check.inferred = f"Over many groups, {', and '.join(sign.inferred for sign in told)}."
    check.weight = 0.85 if use and use.is_amiss else 0.55
    check.change = _for_an_unwanted(name, play.rules)
    check.advice = "" if check.change else f"Make {name} stronger, or leave it out."


def _votes_against(
    play: Play, check: Check, name: str, votes: pd.DataFrame, offered: int
) -> Iterator[_Sign]:
    if votes.empty:
        return
    named = votes["text"] == name
    share = sample(play.frames, votes, named, "share")
    check.tests.append(Test(share, 1 / max(offered, 2), above=True))
    yield _Sign(
        _VOTES,
        f"{some_of(int(named.sum()), len(votes), 'player')} named {name} the least useful action",
        f"{span(share.interval(), 'share')} of players would name it",
        is_amiss=len(votes) >= _FEWEST_VOTES and named.mean() > 0.5,
    )


def _use_of(play: Play, check: Check, name: str, actions: int) -> Iterator[_Sign]:
    moves = play.frames.card_choices[["deal", "action"]]
    if play.rules is None:
        moves = moves[on_offer(play.frames, moves, name)]
    if moves.empty:
        return
    chosen, even = moves["action"] == name, 1 / actions
    share = sample(play.frames, moves, chosen, "share")
    check.tests.append(Test(share, _UNUSED_BELOW * even, above=False))
    check.deals = moves.loc[chosen, "deal"]
    times = {1: "once", 2: "twice"}.get(chosen.sum()) or counted(int(chosen.sum()), "time")
    yield _Sign(
        _USES,
        f"{name} was used {times} in {counted(len(moves), 'card action')}",
        f"it would be {span(share.interval(), 'share')} of card actions",
        is_amiss=share.mean < _UNUSED_BELOW * even and len(moves) * even >= _FEWEST_EXPECTED,
    )


def _deals_without_moves(play: Play) -> int:
    return len(play.frames.finished) - play.frames.card_choices["deal"].nunique()


def _for_an_unwanted(name: str, rules: Rules | None) -> Change | None:
    if rules is None or name not in feedback.actions_of(rules):
        return None
    if name == "lock":
        return WITHOUT_THE_LOCK
    if name == "recover" and rules.recover_other != "steal":
        advice = "Give it teeth: let recover steal another player’s discard."
        return Change({"recover_other": "steal"}, advice, "recover when legal")
    return Change(
        {"actions": tuple(each for each in rules.actions if each.name != name)},
        f"Make {name} stronger under Versions, or see whether anyone misses it.",
        "best dealt hand wins",
    )
