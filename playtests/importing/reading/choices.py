"""The designer's choices of what columns are, remembered for each form."""

from collections.abc import Mapping, Sequence

from playtests.importing.reading.headings import role_of
from playtests.importing.reading.kinds import parse_kind
from playtests.topics import letters, topic_of
from sessions.sheets.kinds import Kind
from sessions.store.log import Log

AUTO = "auto"
_SETTING = "forms"
_MOST_FORMS = 200


class Choices:
    """A form is known by its headings, and is still itself after gaining a question or two.

    Headings are stored as marks, so that none outlives the playtest that it came with.
    """

    def __init__(self, log: Log, given: Mapping[str, str]) -> None:
        self._log = log
        self._forms: list[dict[str, str | None]] = log.settings.get(_SETTING, [])
        """The kind that was chosen for each heading's mark, if any was. The latest is first."""
        self._given = {
            letters(heading): None if text.strip().lower() == AUTO else parse_kind(text)
            for heading, text in given.items()
        }
        self._unused = {letters(heading): heading for heading in given}
        self._seen: list[str] = []

    def is_known(self, heading: str) -> bool:
        return bool(letters(heading) in self._given or role_of(heading) or topic_of(heading))

    def of(self, headings: Sequence[str]) -> dict[int, Kind]:
        """The kinds that were chosen for these headings, now or earlier, by their places."""
        marks = [self._log.erasure.mark("heading", letters(heading)) for heading in headings]
        earlier = self._form_with(set(marks))
        form = {mark: earlier.get(mark) for mark in marks}
        for mark, heading in zip(marks, map(letters, headings), strict=True):
            if heading in self._given:
                kind = self._given[heading]
                form[mark] = str(kind) if kind else None
                self._unused.pop(heading, None)
        self._seen += filter(None, headings)
        if form != earlier and (earlier or any(form.values())):
            self._forms = [form, *(each for each in self._forms if each is not earlier)]
        chosen = enumerate(form[mark] for mark in marks)
        return {place: parse_kind(text) for place, text in chosen if text}

    def _form_with(self, marks: set[str]) -> dict[str, str | None]:
        """The remembered form that has these headings, or all but two of them."""
        for form in self._forms:
            if form.keys() <= marks and len(marks) <= len(form) + 2:
                return form
        return {}

    def refuse_unused(self) -> None:
        for heading in self._unused.values():
            raise ValueError(
                f"There is no column “{heading}”. There are: {', '.join(self._seen)[:1000]}."
            )

    def remember(self) -> None:
        if self._given:
            self._log.settings.put(_SETTING, self._forms[:_MOST_FORMS])
