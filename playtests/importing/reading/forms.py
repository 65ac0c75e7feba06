"""What each column of a form is. Each rule decides only the columns that are still open."""

import re
from collections import Counter
from collections.abc import Sequence

from playtests import feedback, topics
from playtests.importing.reading import ratings, scales, values
from playtests.importing.reading.headings import is_a_question, role_of
from playtests.importing.reading.kinds import STORED_AS
from sessions.sheets.cells import decimal, plain, words_of
from sessions.sheets.columns import Column, Shape
from sessions.sheets.proposals import LEFT_OUT, Proposal
from sessions.sheets.table import Table

Pairs = list[tuple[Column, Proposal]]
_NO_QUESTION = "The form added this; it is no question."
_SERVICES_OWN = re.compile(
    r"(?:respons?e|respondent|collector|submission|network)? ?id|last modified time|username"
    r"|total (?:points|score)|score|progress|finished|status|duration in seconds|token"
    r"|external (?:data )?reference|distribution channel|(?:user )?language|quiz feedback"
    r"|response type|grade posted time|custom data \d+"
)
_QUIZ_MARKS = re.compile(r"(?:Points|Feedback) - .*|.* \[(?:Score|Feedback)\]")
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


def skip_tests(table: Table) -> None:
    """Qualtrics exports previews, tests and spam among the responses."""

    def is_a_test(text: str, is_status: bool) -> bool:
        has_the_bit = is_status and text.isdecimal() and int(text[:4]) & _QUALTRICS_TESTS
        return bool(has_the_bit or re.fullmatch(r"(?:survey )?(?:preview|test)|.*\bspam", text))

    has_codes = any(words_of(c.code or c.heading).startswith("end date") for c in table.columns)
    for place, column in enumerate(table.columns if has_codes else ()):
        code = words_of(column.code or column.heading)
        if code in ("status", "response type", "distribution channel"):
            cells = table.columns[place].cells
            table.skip([is_a_test(plain(cell), code == "status") and "a test" for cell in cells])


def propose(
    columns: list[Column], proposals: list[Proposal], asked: Sequence[feedback.Question]
) -> None:
    pairs = list(zip(columns, proposals, strict=True))
    _known_headings(pairs)
    _times(pairs)
    _services_own(pairs)
    _names(pairs)
    own = {topics.letters(question.wording): question for question in asked}
    for column, proposal in pairs:
        question = own.get(topics.letters(column.heading))
        topic = question.topic if question else topics.topic_of(column.heading)
        expected = question.kind if question else topics.KIND_OF.get(topic or "")
        if proposal.kind is None:
            _decide_answers(column, proposal, expected)
        is_as_expected = STORED_AS.get(proposal.role, proposal.role) == expected
        if proposal.kind and proposal.kind.topic is None and is_as_expected:
            proposal.kind = proposal.kind._replace(topic=topic)
    scales.settle([(c, p) for c, p in pairs if p.role == "rating" and p.kind and not p.kind.scale])


def _known_headings(pairs: Pairs) -> None:
    for column, proposal in pairs:
        # Microsoft Forms calls a question "Name2" if its own column is called "Name".
        role = role_of(re.sub(r"(?<=name)\d$", "", column.heading, flags=re.IGNORECASE))
        is_rated = column.share(ratings.read) > 0.5
        is_an_answer = "[" in column.heading or (role == "version" and is_rated)
        if role in ("playtest", "date") and not is_an_answer:
            proposal.decide(role)
        elif not column.counts or column.share(values.is_anonymous) == 1:
            proposal.decide(LEFT_OUT, "It is empty.")
        elif _is_named_as_the_services(column):
            proposal.decide(LEFT_OUT, _NO_QUESTION)
        elif role in ("name", "place", "version") and not is_an_answer:
            proposal.decide(role)


def _is_named_as_the_services(column: Column) -> bool:
    is_named_so = any(
        _SERVICES_OWN.fullmatch(words_of(each)) for each in (column.heading, column.code)
    )
    return is_named_so or column.heading == "#" or bool(_QUIZ_MARKS.fullmatch(column.heading))


def _times(pairs: Pairs) -> None:
    """A response was sent at the time that is headed so, or else at the latest of its times."""
    headed = [p for c, p in pairs if role_of(c.code or c.heading) == "time"]
    timed = [(c, p) for c, p in pairs if c.shape is Shape.MOMENT and p.kind is None]
    by_lateness = sorted(timed, key=lambda pair: values.typical_moment(pair[0]), reverse=True)
    for proposal in [*headed, *(proposal for _, proposal in by_lateness)]:
        has_one = any(each.role == "time" for _, each in pairs)
        proposal.decide(*((LEFT_OUT, _NO_QUESTION) if has_one else ("time", "")))
    for column, proposal in pairs:
        if column.shape is Shape.DAY and not any(p.role in ("date", "time") for _, p in pairs):
            proposal.decide("date", "This is a guess from its values.", is_unsure=True)
        elif column.shape is Shape.DAY:
            proposal.decide(LEFT_OUT, "A date may tell who someone is.")


def _services_own(pairs: Pairs) -> None:
    """They are known by their codes, by being ids, or by lying among the service's times."""
    timed = [place for place, (column, _) in enumerate(pairs) if column.shape is Shape.MOMENT]
    has_qualtrics_ids = any("QID" in column.import_id for column, _ in pairs)
    starts_with_an_id = _is_an_id(pairs[0][0], is_first=True)
    for place, (column, proposal) in enumerate(pairs):
        is_a_timer = _QUALTRICS_TIMERS.search(words_of(column.code))
        if is_a_timer or (has_qualtrics_ids and "QID" not in column.import_id):
            proposal.decide(LEFT_OUT, _NO_QUESTION)
        if is_a_question(column.heading) or has_qualtrics_ids:
            continue
        is_among_times = bool(timed) and timed[0] < place < timed[-1] and timed[0] < 4
        if is_among_times or _is_an_id(column, is_first=place == 0 and bool(timed)):
            proposal.decide(LEFT_OUT, _NO_QUESTION)
        follows_them = all(each.kind for _, each in pairs[:place])
        if starts_with_an_id and follows_them and column.is_constant:
            proposal.decide(
                LEFT_OUT, "It never varies, so the form may have added it.", is_unsure=True
            )


def _is_an_id(column: Column, is_first: bool) -> bool:
    if column.variety < 1 or column.shape not in (Shape.NUMBER, Shape.CODE):
        return False
    return is_first or column.share(lambda text: re.search(r"[\w-]{5}", text)) > 0.5


def _names(pairs: Pairs) -> None:
    """Short, capitalised values that hardly repeat are people's names, or places."""
    for column, proposal in pairs:
        asks_for_words = _OPEN_ENDED.search(column.heading.lower()) or topics.topic_of(
            column.heading
        )
        if column.shape is not Shape.NAME or column.variety < 0.8 or asks_for_words:
            continue
        if column.share(lambda text: ratings.read(text) or text.lower() in _YES_OR_NO) > 0.5:
            continue
        if column.share(values.is_an_action) > 0.5:
            continue
        is_taken = any(each.role == "name" for _, each in pairs)
        if not is_taken:
            proposal.decide("name", "These look like people’s names.", is_unsure=True)
        else:
            proposal.decide(LEFT_OUT, "These may name or locate people.", is_unsure=True)


def _decide_answers(column: Column, proposal: Proposal, expected: str | None) -> None:
    heading, rated = column.heading.lower(), column.share(ratings.read)
    if expected in ("action", "text"):
        proposal.decide("comment" if expected == "text" else "action")
    elif column.share(lambda text: text.lower() in _YES_OR_NO) == 1:
        proposal.decide("choice")
    elif rated >= 0.5 and (expected == "rating" or scales.stated(heading, ())):
        proposal.decide("rating")
    elif _OPEN_ENDED.search(heading) and column.shape is not Shape.NUMBER:
        proposal.decide("comment")
    elif column.shape is Shape.NUMBER and column.share(_is_a_measurement) > 0.5:
        proposal.decide(LEFT_OUT, "These look measured, or may locate people.", is_unsure=True)
    elif rated > 0.5:
        numbers = scales.numbers_in(column)
        is_large = sum(n for each, n in numbers.items() if each > 10) > column.texts.total() / 4
        proposal.decide(
            "choice" if numbers and (is_large or _A_COUNT.search(heading)) else "rating"
        )
    elif column.shape is Shape.CODE and column.variety > 0.8:
        proposal.decide(LEFT_OUT, "These codes may name or locate people.", is_unsure=True)
    elif "all that apply" in heading or _are_ticks(column):
        proposal.decide("ticks")
    elif re.search(r"\b(?:action|move)\b", heading) and column.share(values.is_an_action) > 0.5:
        proposal.decide("action")
    else:
        is_brief = column.share(lambda text: len(text.split()) <= 5 and len(text) < 40) == 1
        is_chosen = is_brief and len(column.counts) <= 12 and column.variety <= 0.5
        if (
            not is_chosen
            and column.share(lambda text: len(text.split()) < 3 and len(text) < 12) == 1
        ):
            proposal.decide("comment", "If these are people’s names, say so.", is_unsure=True)
        proposal.decide("choice" if is_chosen else "comment")


def _is_a_measurement(text: str) -> bool:
    return bool(re.fullmatch(r"-?\d+[.,]\d{3,}", text)) and not decimal(text).is_integer()


def _are_ticks(column: Column) -> bool:
    """The same few short options recur, in different company."""
    if column.share(lambda text: text.endswith(";")) == 1:  # Microsoft Forms ends each so
        return True
    separator = values.tick_separator(column.texts)
    parts = Counter(part for text in column.texts for part in values.ticks_in(text, separator))
    recurring = sum(count for count in parts.values() if count > 1)
    is_brief = all(len(part.split()) <= 6 for part in parts)
    return is_brief and len(parts) <= 30 and 2 * recurring > parts.total()
