"""What each column of a form is. Each rule decides only the columns that are still open."""

import re
from collections import Counter
from collections.abc import Sequence

from playtests import feedback, topics
from playtests.importing.reading import ratings, scales, values
from playtests.importing.reading.headings import is_a_question, role_of
from playtests.importing.reading.kinds import STORED_AS
from sessions.sheets.cells import decimal, plain, words_of
from sessions.sheets.columns import Column
from sessions.sheets.kinds import LEFT_OUT
from sessions.sheets.shapes import Shape
from sessions.sheets.table import Table

_NO_QUESTION = "The form added this; it is no question."
_MAY_BE_PERSONAL = "These may name or locate people."
_SERVICES_OWN = re.compile(
    r"(?:respons?e|respondent|collector|submission|network)? ?id|last modified time|username"
    r"|total (?:points|score)|score|progress|finished|status|duration in seconds|token"
    r"|external (?:data )?reference|distribution channel|(?:user )?language|quiz feedback"
    r"|response type|grade posted time|custom data \d+"
)
_QUIZ_MARKS = re.compile(r"(?:Points|Feedback) - .*|.* \[(?:Score|Feedback)\]|#")
_QUALTRICS_TIMERS = re.compile(r"(?:first|last) click|page submit|click count")
_QUALTRICS_TESTS = 0b1011
"""The bits of its Status that mean a preview, a test or spam."""
_YES_OR_NO = {"yes", "no", "maybe", "y", "n", "true", "false", "not sure", "unsure"}
_A_COUNT = re.compile(
    r"\b(?:age|how old|how many|number of|no\. of|years?|table|seat|chair|grade|rank|zip)\b"
    r"|^(?:players|deals|rounds|wins|duration|time|minutes)\b"
)
_OPEN_ENDED = re.compile(
    r"\b(?:why|comments?|notes?|remarks?|describe|explain|anything|thoughts)\b"
)


def propose(table: Table, asked: Sequence[feedback.Question]) -> None:
    _skip_tests(table)
    for column in table.undecided:
        _decide_by_heading(column)
    _decide_times(table)
    _leave_out_the_services_own(table)
    _guess_names(table)
    own = {topics.letters(question.wording): question for question in asked}
    for column in table.columns:
        question = own.get(topics.letters(column.heading))
        topic = question.topic if question else topics.topic_of(column.heading)
        expected = question.kind if question else topics.KIND_OF.get(topic or "")
        if column.kind is None:
            _decide_answers(column, expected)
        is_as_expected = STORED_AS.get(column.role, column.role) == expected
        if column.kind and column.kind.topic is None and is_as_expected:
            column.kind = column.kind._replace(topic=topic)
    scales.settle([each for each in table.having("rating") if each.kind and not each.kind.scale])


def _skip_tests(table: Table) -> None:
    """Qualtrics exports previews, tests and spam among the responses."""
    named = {words_of(column.code or column.heading): column for column in table.columns}
    is_from_qualtrics = "end date" in named
    for name in ("status", "response type", "distribution channel"):
        if is_from_qualtrics and name in named:
            table.skip([_is_a_test(plain(cell)) and "a test" for cell in named[name].cells])


def _is_a_test(status: str) -> bool:
    if status.isdecimal():
        return bool(int(status[:4]) & _QUALTRICS_TESTS)
    return bool(re.fullmatch(r"(?:survey )?(?:preview|test)|.*\bspam", status))


def _decide_by_heading(column: Column) -> None:
    # Microsoft Forms calls a question "Name2" if its own column is called "Name".
    role = role_of(re.sub(r"(?<=name)\d$", "", column.heading, flags=re.IGNORECASE))
    if "[" in column.heading or (role == "version" and column.mostly(ratings.read)):
        role = None  # it is a question about the rules, or a row in a grid of questions
    names = words_of(column.heading), words_of(column.code)
    if role in ("playtest", "date"):
        column.decide(role)
    elif not column.counts or column.always(values.is_anonymous):
        column.decide(LEFT_OUT, "It is empty.")
    elif any(map(_SERVICES_OWN.fullmatch, names)) or _QUIZ_MARKS.fullmatch(column.heading):
        column.decide(LEFT_OUT, _NO_QUESTION)
    elif role in ("name", "place", "version"):
        column.decide(role)


def _decide_times(table: Table) -> None:
    """A response was sent at the time that is headed so, or else at the latest of its times."""
    headed = [each for each in table.undecided if role_of(each.code or each.heading) == "time"]
    timed = [each for each in table.undecided if each.shape is Shape.MOMENT]
    for column in headed + sorted(timed, key=values.typical_moment, reverse=True):
        if table.having("time"):
            column.decide(LEFT_OUT, _NO_QUESTION)
        column.decide("time")
    for column in (each for each in table.undecided if each.shape is Shape.DAY):
        if table.having("date", "time"):
            column.decide(LEFT_OUT, "A date may tell who someone is.")
        column.guess("date")


def _leave_out_the_services_own(table: Table) -> None:
    if any("QID" in column.import_id for column in table.columns):
        _keep_only_qualtrics_questions(table.columns)
    else:
        _leave_out_ids_and_constants(table.columns)


def _keep_only_qualtrics_questions(columns: Sequence[Column]) -> None:
    for column in columns:
        if "QID" not in column.import_id or _QUALTRICS_TIMERS.search(words_of(column.code)):
            column.decide(LEFT_OUT, _NO_QUESTION)


def _leave_out_ids_and_constants(columns: Sequence[Column]) -> None:
    """Services put these before the questions, often between the times of starting and sending."""
    timed = [place for place, column in enumerate(columns) if column.shape is Shape.MOMENT]
    among_times = columns[timed[0] : timed[-1]] if timed and timed[0] < 4 else []
    starts_with_an_id = bool(timed) and (_is_an_id(columns[0]) or columns[0].is_counting)
    for place, column in enumerate(columns):
        if is_a_question(column.heading):
            continue
        never_varies = len(column.counts) == 1 < column.counts.total()
        is_before_the_questions = all(each.kind for each in columns[:place])
        if _is_an_id(column) or (column in among_times and never_varies):
            column.decide(LEFT_OUT, _NO_QUESTION)
        elif column in among_times or (starts_with_an_id and place == 0):
            column.guess(LEFT_OUT, "The form may have added this.")
        elif starts_with_an_id and is_before_the_questions and never_varies:
            column.guess(LEFT_OUT, "It never varies, so the form may have added it.")


def _is_an_id(column: Column) -> bool:
    is_unique = column.variety == 1 and column.shape in (Shape.NUMBER, Shape.CODE)
    return is_unique and column.mostly(lambda text: re.search(r"[\w-]{5}", text))


def _guess_names(table: Table) -> None:
    """Short, capitalised values that hardly repeat are people's names, or places."""
    for column in table.undecided:
        heading = column.heading.lower()
        if column.shape is not Shape.NAME or column.variety < 0.8:
            continue
        if _OPEN_ENDED.search(heading) or topics.topic_of(heading) or column.mostly(_is_an_option):
            continue
        if table.having("name"):
            column.guess(LEFT_OUT, _MAY_BE_PERSONAL)
        column.guess("name", "These look like people’s names.")


def _is_an_option(text: str) -> bool:
    return bool(ratings.read(text)) or text.lower() in _YES_OR_NO or values.is_an_action(text)


def _decide_answers(column: Column, expected: str | None) -> None:
    heading, rated = column.heading.lower(), column.share(ratings.read)
    if expected in ("action", "text"):
        column.decide("comment" if expected == "text" else "action")
    elif column.always(lambda text: text.lower() in _YES_OR_NO):
        column.decide("choice")
    elif rated >= 0.5 and (expected == "rating" or scales.stated(heading, ())):
        column.decide("rating")
    elif _OPEN_ENDED.search(heading) and column.shape is not Shape.NUMBER:
        column.decide("comment")
    elif column.mostly(_is_a_measurement):
        column.guess(LEFT_OUT, "These look measured, or may locate people.")
    elif rated > 0.5:
        column.decide("choice" if _counts_something(column) else "rating")
    elif column.shape is Shape.CODE and column.variety > 0.8:
        column.guess(LEFT_OUT, _MAY_BE_PERSONAL)
    elif "all that apply" in heading or _are_ticks(column):
        column.decide("ticks")
    elif re.search(r"\b(?:action|move)\b", heading) and column.mostly(values.is_an_action):
        column.decide("action")
    else:
        _decide_words(column)


def _counts_something(column: Column) -> bool:
    """Whether its numbers are no ratings: its heading asks for a count, or many are over 10."""
    numbers = scales.numbers_in(column)
    large = sum(times for number, times in numbers.items() if number > 10)
    asks_for_a_count = _A_COUNT.search(column.heading.lower())
    return bool(numbers and (asks_for_a_count or large > column.texts.total() / 4))


def _decide_words(column: Column) -> None:
    """A word or two from everyone may be a nickname, a postcode or a town."""
    are_short = column.always(lambda text: len(text.split()) < 3 and len(text) < 12)
    are_phrases = column.always(lambda text: len(text.split()) <= 5 and len(text) < 40)
    are_options = are_phrases and len(column.counts) <= 12 and column.variety <= 0.5
    role = "choice" if are_options else "comment"
    if are_short and column.variety > 0.8 and not column.mostly(_is_an_option):
        column.guess(LEFT_OUT, _MAY_BE_PERSONAL)
    elif column.shape is Shape.NAME and not column.mostly(_is_an_option):
        column.guess(role, "If these name or locate people, leave them out.")
    else:
        column.decide(role)


def _is_a_measurement(text: str) -> bool:
    return bool(re.fullmatch(r"-?\d+[.,]\d{3,}", text)) and not decimal(text).is_integer()


def _are_ticks(column: Column) -> bool:
    """The same few short options recur, in different company."""
    if column.always(lambda text: text.endswith(";")):  # Microsoft Forms ends each so
        return True
    separator = values.tick_separator(column.texts)
    parts = Counter(part for text in column.texts for part in values.ticks_in(text, separator))
    recurring = sum(count for count in parts.values() if count > 1)
    are_phrases = all(len(part.split()) <= 6 for part in parts)
    return are_phrases and len(parts) <= 30 and 2 * recurring > parts.total()
