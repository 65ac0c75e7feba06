"""Deciding what each column is, from its heading and its values. The designer's word rules."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from engine.trinity import Rules
from playtests import feedback, topics
from playtests.exchange import dates, values
from playtests.exchange.cells import UNCOMPUTED, cell_text
from playtests.exchange.sheets import headers, ratings
from playtests.exchange.sheets.kinds import ANSWERS, LEFT_OUT, STORED_AS, Column, Kind, roles_in
from playtests.exchange.sheets.layout import Layout

_ENOUGH = 2000
"""Distinct values that are looked at, commonest first."""
_YES_OR_NO = {"yes", "no", "maybe", "y", "n", "true", "false", "not sure", "unsure"}
_A_COUNT = re.compile(
    r"\b(?:age|how old|how many|number of|no\. of|years?|table|seat|chair|grade|rank|zip)\b"
    r"|^(?:players|deals|rounds|wins|duration|time|minutes)\b"
)
_OPEN_ENDED = re.compile(
    r"\b(?:why|comments?|notes?|remarks?|describe|explain|anything|thoughts)\b"
)
_ASKS_FOR_TICKS = re.compile(r"all that apply|tick (?:all|any)|select all|check all")
_ACTION_WORDS = {*feedback.actions_of(Rules()), "pass"}


class _Values:
    def __init__(self, cells: Sequence[Any]) -> None:
        counts = Counter(cells)
        del counts[None], counts[UNCOMPUTED]
        self.distinct = len(counts)
        self.counts = Counter({cell_text(c): n for c, n in counts.most_common(_ENOUGH)})
        self.total = self.counts.total()
        shown = (values.without_addresses(cell_text(cell)) for cell in counts)
        self.samples = tuple(
            text if len(text) <= 60 else text[:59] + "…" for text in dict.fromkeys(islice(shown, 3))
        )

    def share(self, test: Any) -> float:
        return sum(n for text, n in self.counts.items() if test(text)) / (self.total or 1)

    @property
    def scores(self) -> list[ratings.Score]:
        return [score for score in map(ratings.read, self.counts) if score]

    def numbers(self) -> Counter[float]:
        found: Counter[float] = Counter()
        for text, count in self.counts.items():
            if (score := ratings.read(text)) and score.number is not None:
                found[score.number] += count
        return found


class Guesser:
    def __init__(
        self,
        layout: Layout,
        holds: str,
        chosen: Mapping[int, Kind],
        asked: Sequence[feedback.Question],
    ) -> None:
        """``asked`` is the designer's own questionnaire, whose wordings keep their topics."""
        self.name, self.headings, self.holds = layout.grid.name, layout.headings, holds
        self.chosen, self._roles = chosen, roles_in(holds)
        self._values = [_Values(cells) for cells in layout.cells[: len(self.headings)]]
        self._asked = {topics.letters(question.wording): question for question in asked}

    def columns(self) -> list[Column]:
        columns = [self._column(place) for place in range(len(self.headings))]
        self._settle_rivals(columns)
        if self.holds == "feedback":
            self._settle_scales(columns)
            columns = [self._with_topic(column) for column in columns]
        return columns

    def _column(self, place: int) -> Column:
        heading, found = self.headings[place], self._values[place]
        if kind := self.chosen.get(place):
            if kind.role not in (*self._roles, LEFT_OUT):
                raise ValueError(
                    f"{self.name} is a sheet of {self.holds}, so “{heading}” cannot be its "
                    f"{kind.role}. Choose from: {', '.join([*self._roles, LEFT_OUT])}."
                )
            return Column(heading, kind, found.samples, is_chosen=True)
        role, note = self._role(heading, found)
        return Column(heading, Kind(role), found.samples, note)

    def _role(self, heading: str, found: _Values) -> tuple[str, str]:
        role = headers.role_of(heading)
        has_addresses = found.share(_is_an_address) > 0.5
        is_short = len(heading.split()) < 4 or found.share(ratings.read) < 0.5
        if has_addresses or (headers.asks_for_contact(heading) and is_short):
            return LEFT_OUT, "Addresses and contact details are not stored."
        if not heading:
            return LEFT_OUT, "It has no heading."
        if self.holds == "actions" and role == "name":
            role = "seat"
        if self.holds == "feedback":
            return self._role_in_a_form(heading, role, found)
        return (role, "") if role and role in self._roles else (LEFT_OUT, "")

    def _role_in_a_form(self, heading: str, role: str | None, found: _Values) -> tuple[str, str]:
        if headers.is_housekeeping(heading):
            return LEFT_OUT, "The form added this; it is no question."
        if not found.total and role not in ("playtest", "date"):
            return LEFT_OUT, "It is empty."
        if role == "duration" and found.share(_is_a_moment) > 0.5:
            return "time", ""
        is_an_answer = "[" in heading or (role == "version" and found.share(ratings.read) > 0.5)
        if role and role in self._roles and role not in ANSWERS and not is_an_answer:
            return role, ""
        return self._kind_of_answers(heading, found), ""

    def _expected(self, heading: str) -> tuple[str | None, str | None]:
        """The topic and kind of the question with this wording."""
        if question := self._asked.get(topics.letters(heading)):
            return question.topic, question.kind
        topic = topics.topic_of(heading)
        return topic, topics.KIND_OF.get(topic or "")

    def _kind_of_answers(self, heading: str, found: _Values) -> str:
        _, expected = self._expected(heading)
        words, rated = heading.lower(), found.share(ratings.read)
        if expected in ("action", "text"):
            return expected.replace("text", "comment")
        if found.share(lambda text: text.lower() in _YES_OR_NO) == 1:
            return "choice"
        if ratings.stated_scale(heading, ()) and rated >= 0.5:
            return "rating"
        if expected == "rating" and rated >= 0.5:
            return "rating"
        if _OPEN_ENDED.search(words) and (rated < 1 or not found.numbers()):
            return "comment"
        if rated > 0.5:
            numbers = found.numbers()
            is_big = sum(n for number, n in numbers.items() if number > 10) > found.total / 4
            return "choice" if numbers and (is_big or _A_COUNT.search(words)) else "rating"
        if _ASKS_FOR_TICKS.search(words) or _are_ticks(found):
            return "ticks"
        if re.search(r"\b(?:action|move)\b", words) and found.share(_is_an_action) > 0.5:
            return "action"
        is_brief = found.share(lambda text: len(text.split()) <= 5) == 1
        repeats = found.distinct <= min(12, found.total / 2)
        is_closed = words.startswith("which") or not words.startswith(("what", "how"))
        return "choice" if is_brief and repeats and (is_closed or found.total > 9) else "comment"

    def _settle_rivals(self, columns: list[Column]) -> None:
        """Only one column can be the time, the name, and so on."""
        several = (*(ANSWERS if self.holds == "feedback" else ()), "chair", LEFT_OUT)
        for role in {column.kind.role for column in columns}.difference(several):
            rivals = [place for place, column in enumerate(columns) if column.kind.role == role]
            best, *others = sorted(rivals, key=lambda p: self._claim(p, role), reverse=True)
            for place in others:
                is_level = self._claim(place, role) == self._claim(best, role)
                if is_level and (place in self.chosen or role not in ("time", "name", "notes")):
                    raise ValueError(
                        f"{self.name}: the columns “{self.headings[best]}” and "
                        f"“{self.headings[place]}” both look like the {role}. Rename one, or "
                        "give --column."
                    )
                note = f"“{self.headings[best]}” is used as the {role}."
                columns[place] = columns[place]._replace(kind=Kind(LEFT_OUT), note=note)

    def _claim(self, place: int, role: str) -> tuple[object, ...]:
        heading, found = self.headings[place].lower(), self._values[place]
        if place in self.chosen:
            return (True,)
        has_names = role == "name" and found.share(lambda text: text.lower() != "anonymous") > 0
        is_its_own_word = heading == {"playtest": "session", "name": "player"}.get(role, role)
        is_second_best = heading in ("time", "recorded date")
        return False, has_names, found.total > 0, is_its_own_word, not is_second_best

    def _settle_scales(self, columns: list[Column]) -> None:
        """A form tends to keep to one scale, so the columns that do not state theirs confer."""
        unstated = {}
        rated = [p for p, c in enumerate(columns) if c.kind.role == "rating" and not c.kind.scale]
        seven = any(ratings.shows_seven_steps(self._rungs(place)) for place in rated)
        for place in rated:
            heading, found = self.headings[place], self._values[place]
            scale = ratings.stated_scale(heading, found.scores)
            if not scale and not found.numbers():
                agrees = any("agree" in text.lower() for text in found.counts)
                has_seven = (seven and agrees) or ratings.shows_seven_steps(self._rungs(place))
                scale = (1, 7) if has_seven else feedback.USUAL_SCALE
            if not scale and "recommend" in heading.lower() and max(found.numbers()) > 5:
                scale = (0, 10)
            if scale:
                self._set_scale(columns, place, scale)
            else:
                unstated[place] = found.numbers()
        shared = _scale_of(sum(unstated.values(), Counter[float]()))
        wide = [place for place, numbers in unstated.items() if max(numbers) > 5 or 0 in numbers]
        for place in unstated:
            is_shared = place in wide or 2 * len(wide) > len(unstated)
            self._set_scale(columns, place, shared if is_shared else feedback.USUAL_SCALE)
            if shared != feedback.USUAL_SCALE:
                note = "The file does not state this scale. It is a guess from the answers."
                columns[place] = columns[place]._replace(note=note, is_unsure=True)

    def _rungs(self, place: int) -> set[str]:
        return ratings.rungs_in(self._values[place].counts)

    def _set_scale(self, columns: list[Column], place: int, scale: ratings.Scale) -> None:
        if ratings.runs_backwards(self.headings[place], self._values[place].scores, scale):
            scale = scale[1], scale[0]
        columns[place] = columns[place]._replace(kind=columns[place].kind._replace(scale=scale))

    def _with_topic(self, column: Column) -> Column:
        kind, (topic, expected) = column.kind, self._expected(column.heading)
        if kind.topic is None and STORED_AS.get(kind.role, kind.role) == expected:
            return column._replace(kind=kind._replace(topic=topic))
        return column


def _scale_of(numbers: Counter[float]) -> ratings.Scale:
    """One answer beyond 1 to 5 is a slip, unless it is the end of a usual scale among a few."""
    beyond = Counter({n: count for n, count in numbers.items() if n == 0 or 5 < n <= 10})
    is_a_slip = beyond.total() == 1 and (numbers.total() > 8 or not {0, 7, 10} & beyond.keys())
    if not beyond or is_a_slip or beyond.total() < numbers.total() / 50:
        return feedback.USUAL_SCALE
    highest = max(beyond)
    return (0 if 0 in beyond else 1), (10 if highest > 7 else 7 if highest else 5)


def ticks_in(text: str, separator: str) -> list[str]:
    return [part.strip() for part in text.split(separator) if part.strip()]


def tick_separator(texts: Any) -> str:
    return ";" if any(";" in str(text) for text in texts) else ","


def _are_ticks(found: _Values) -> bool:
    """The same few short options recur, in different company."""
    if found.share(lambda text: text.endswith(";")) == 1:  # Microsoft Forms ends each so
        return True
    separator = tick_separator(found.counts)
    parts = Counter(part for text in found.counts for part in ticks_in(text, separator))
    recurring = sum(count for count in parts.values() if count > 1)
    is_brief = all(len(part.split()) <= 6 for part in parts)
    return is_brief and len(parts) <= 30 and 2 * recurring > parts.total()


def _is_an_address(text: str) -> bool:
    return values.without_addresses(text) in (values.EMAIL_LEFT_OUT, values.IP_LEFT_OUT)


def _is_a_moment(text: str) -> bool:
    with suppress(ValueError):
        return len(text) > 7 and bool(dates.moment(text, True))
    return False


def _is_an_action(text: str) -> bool:
    with suppress(ValueError):
        return len(text.split()) <= 3 and values.action(text, Rules()) in _ACTION_WORDS
    return False
