"""The frames without players' names."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from itertools import count
from typing import Any

import pandas as pd

from engine.trinity.actions import ACTIONS, Action
from engine.trinity.moves import KINDS
from engine.trinity.rules import MOST_HOUSE_RULES
from playtests import topics
from playtests.frames.frames import Frames
from playtests.measures.known_actions import declared_actions
from playtests.topics import KIND_OF
from sessions.sheets.shapes import Shape, shape_of
from sessions.store.log import Log
from sessions.store.masking import IsName, masked
from sessions.text import folded, words_in
from sessions.versions import as_json, rules_in

_FREE_TEXT = {
    "sessions": ("name", "place", "purpose"),
    "deals": ("notes",),
    "stamps": ("note",),
    "answers": ("text",),
}


def name_finder(log: Log) -> IsName:
    """Knows the words in every playtester's name: now, before a change, and before an erasure."""
    playtests = {info.id for info in log.streams("playtest")}
    profiles = [each.body for each in log.personal.find("profile") if each.session in playtests]
    names = (name for body in profiles for name in (body["name"], *body.get("formerly", ())))
    words = {word for name in names for word in words_in(name)}
    marks = {mark for mark, _ in log.erasure.marks()}
    return cache(lambda word: word in words or log.erasure.mark("word", word) in marks)


def without_names(frames: Frames, is_name: IsName) -> Frames:
    """Players' names go from all free text too, wherever they are spelt as they were given."""
    scrubbed = {}
    for table, columns in _FREE_TEXT.items():
        frame = getattr(frames, table).copy()
        for column in columns:
            texts = frame[column].astype(object)
            texts = texts.map(partial(masked, is_name=is_name), na_action="ignore")
            if table == "answers":  # a player called Lock does not unmake an action
                texts = texts.where(frame["kind"] != "action", frame[column])
            frame[column] = texts
        scrubbed[table] = frame
    scrubbed["answers"] = _without_proper_nouns(scrubbed["answers"])
    nameless = replace(frames, players=frames.players.assign(name=None), **scrubbed)
    for mask in (_with_masked_questions, _with_masked_versions, _with_masked_rules):
        nameless = mask(nameless, is_name)
    return nameless


def _with_masked_questions(frames: Frames, is_name: IsName) -> Frames:
    """A question of one's own is its own topic. A number keeps apart two that become alike."""
    answers = frames.answers
    own_topics = set(answers["topic"].dropna()) - {*topics.KIND_OF, "deal"}
    new: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for wording in sorted({*answers["question"].dropna(), *own_topics}):
        if (plain := masked(wording, is_name)) != wording:
            uses[plain] += 1
            new[wording] = f"{plain} ({uses[plain]})" if uses[plain] > 1 else plain
    renamed = {
        column: answers[column].map(lambda text: new.get(text, text))
        for column in ("question", "topic")
    }
    return replace(frames, answers=answers.assign(**renamed)) if new else frames


def _with_masked_rules(frames: Frames, is_name: IsName) -> Frames:
    """House rules may mention someone, and an action may be called after them."""
    new_names = _new_action_names(frames, is_name)

    def nameless_action(action: Action) -> Action:
        """Wording that has a name in it is dropped, and the action's moves then word it."""
        if action in ACTIONS:
            return action
        wordings = {"rule": action.rule, "told": action.told}
        dropped: dict[str, Any] = {
            part: "" for part, text in wordings.items() if masked(text, is_name) != text
        }
        return replace(action, name=new_names.get(action.name, action.name), **dropped)

    @cache
    def nameless(stored: str) -> str:
        rules = rules_in(stored)
        actions = tuple(map(nameless_action, rules.actions))
        house_rules = masked(rules.house_rules, is_name)
        if (actions, house_rules) == (rules.actions, rules.house_rules):
            return stored
        house_rules = house_rules[:MOST_HOUSE_RULES]  # a mask may be longer than its name
        return as_json(replace(rules, actions=actions, house_rules=house_rules))

    sessions, deals = (
        rows.assign(rules=rows["rules"].map(nameless, na_action="ignore"))
        for rows in (frames.sessions, frames.deals)
    )
    frames = replace(frames, sessions=sessions, deals=deals)
    return _with_actions_renamed(frames, new_names) if new_names else frames


def _new_action_names(frames: Frames, is_name: IsName) -> dict[str, str]:
    """``action-1`` and so on, for each action with a name in its own, unless it is published."""
    chosen = frames.answers.loc[frames.answers["kind"] == "action", "text"]
    declared = [action.name for action in declared_actions(frames)]
    known = dict.fromkeys([*declared, *frames.actions["action"].unique(), *chosen.dropna()])
    own = [name for name in known if name not in (*KINDS, "lock")]
    named_after_someone = [name for name in own if masked(name, is_name) != name]
    unused = (name for number in count(1) if (name := f"action-{number}") not in known)
    return dict(zip(named_after_someone, unused, strict=False))


def _with_actions_renamed(frames: Frames, new_names: dict[str, str]) -> Frames:
    def renamed(column: "pd.Series[Any]") -> "pd.Series[Any]":
        def in_text(text: str) -> str:
            return re.sub(r"[\w-]+", lambda word: new_names.get(word[0], word[0]), text)

        return column.map(in_text, na_action="ignore").astype("str").astype("category")

    actions, answers = frames.actions, frames.answers
    is_renamed = (answers["kind"] == "action") & answers["text"].isin(new_names)
    return replace(
        frames,
        actions=actions.assign(**{c: renamed(actions[c]) for c in ("action", "legal", "warning")}),
        stamps=frames.stamps.assign(action=renamed(frames.stamps["action"])),
        answers=answers.assign(
            text=answers["text"].mask(is_renamed, answers["text"].map(new_names)),
            given=answers["given"].mask(is_renamed),
        ),
    )


def _without_proper_nouns(answers: pd.DataFrame) -> pd.DataFrame:
    """A question that is mostly answered in names or codes may ask for a town or a postcode.

    Its answers become "answer 1", "answer 2" and so on, which can still be counted.
    """
    texts = answers["text"].copy()
    is_about_the_game = answers["topic"].isin(list(KIND_OF))
    worded = answers[answers["kind"].isin(["choice", "text"]) & ~is_about_the_game]
    worded = worded.dropna(subset="text")
    for _, given in worded.groupby("question")["text"]:
        if given.map(_may_locate).mean() > 0.5:
            texts[given.index] = [f"answer {number + 1}" for number in given.factorize()[0]]
    return answers.assign(text=texts)


def _may_locate(text: str) -> bool:
    is_plain = text.lower() in ("yes", "no", "maybe") or text.endswith(".")
    return not is_plain and shape_of(text) in (Shape.NAME, Shape.CODE)


def _with_masked_versions(frames: Frames, is_name: IsName) -> Frames:
    """A version may be called after someone. A number keeps two such versions apart."""
    tables = {table: getattr(frames, table) for table in ("sessions", "deals", "answers")}
    names = dict.fromkeys(n for rows in tables.values() for n in rows["version"].dropna().unique())
    new = {
        name: f"{masked(name, is_name)} ({number})"
        for number, name in enumerate(names, 1)
        if masked(name, is_name) != name
    }
    renamed = {
        table: rows.assign(version=rows["version"].map(lambda name: new.get(name, name)))
        for table, rows in tables.items()
    }
    return replace(frames, **renamed) if new else frames


def with_numbers_for_names(frames: Frames, is_name: IsName) -> Frames:
    """Players are Player 1, Player 2 and so on, and keep their number in every playtest."""
    names = frames.players["name"].astype(object).map(folded, na_action="ignore")
    numbers = pd.Series(names.factorize()[0] + 1, names.index).map("Player {}".format)
    players = frames.players.assign(name=numbers.where(names.notna()))
    return replace(without_names(frames, is_name), players=players)
