"""The stored responses that no row of a file has matched yet, kept so that a match is quick."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from playtests.importing.planning.answers import Body, are_one_row, fingerprints, minute
from sessions.store.personal import Record

_MOST_IDENTICAL = 3
_MOST_COMPARED = 150
"""Of the stored responses from one minute, where none is exactly the same."""


class Unmatched:
    def __init__(self, stored: Iterable[Record]) -> None:
        self._groups: defaultdict[object, dict[str, Record]] = defaultdict(dict)
        """By the minute in which they were sent, and by that minute and their answers."""
        for record in stored:
            for key in _keys(record.body):
                self._groups[key][record.player] = record

    def remove(self, record: Record) -> None:
        for key in _keys(record.body):
            del self._groups[key][record.player]

    def exactly(self, body: Body) -> list[Record]:
        """Those of the same minute that have these answers, or once had them."""
        found: list[Record] = []
        for fingerprint in sorted(fingerprints(body)):
            found += islice(self._groups[minute(body), fingerprint].values(), _MOST_IDENTICAL)
        return found

    def nearly(self, body: Body, has_a_name: bool) -> list[Record]:
        """Those of the same minute that differ only in masked names or missing columns.

        Failing that, a row with no name matches those that were sent in the same second.
        """
        same_minute = list(islice(self._groups[minute(body)].values(), _MOST_COMPARED))
        alike = [record for record in same_minute if are_one_row(record.body, body)]
        has_its_seconds = body["sent"] and body["sent"] % 60
        if alike or has_a_name or not has_its_seconds:
            return alike
        return [record for record in same_minute if record.body["sent"] == body["sent"]]


def _keys(body: Body) -> list[object]:
    return [minute(body), *((minute(body), each) for each in fingerprints(body))]
