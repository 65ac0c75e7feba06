"""A file's responses. One is the same as its player's stored response, or as an identical row."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from itertools import islice

from playtests import feedback
from playtests.importing.offers import Response
from playtests.importing.planning import answers
from playtests.importing.planning.answers import Body, fingerprints, is_distinctive, minute
from playtests.importing.planning.corrections import Comparison, Difference
from playtests.importing.planning.plan import Question
from playtests.importing.planning.playtest import Playtest
from playtests.topics import letters
from sessions.store.masking import with_comments
from sessions.store.personal import Record

_MOST_COMPARED = 150
"""Of the stored responses from one minute, where none is exactly the same."""


class Responses:
    def __init__(self, playtest: Playtest, comparison: Comparison, from_sheet: bool) -> None:
        self._playtest, self._players, self._plan = playtest, playtest.players, playtest.plan
        self._comparison, self._from_sheet = comparison, from_sheet
        self._stored = playtest.responses()
        self._matched = comparison.listed[playtest.id]
        """The players whose responses this file has."""

    def take(self, responses: list[Response]) -> None:
        left, called = responses, self._players.called
        for each in responses:
            if each.name:
                each.player = called(each.name)
        if self._playtest.erased:
            left = [self._masked(each) for each in left if not self._was_erased(each)]
        if self._stored:
            left = [each for each in left if not self._repeats_its_players(each)]
            left = self._without_identical_rows(left)
        for each in left:
            if each.player in self._stored:
                self._settle(self._stored[each.player], each)
            else:
                self._add(each)

    def _masked(self, response: Response) -> Response:
        mask = self._playtest.mask
        return replace(response, body=with_comments(response.body, mask)) if mask else response

    def _was_erased(self, each: Response) -> bool:
        is_gone = bool(each.player and self._players.is_gone(each.player))
        if not is_gone and not self._players.name_of(each.player) and is_distinctive(each.body):
            is_gone = self._playtest.was_erased("response", feedback.erasure_key(each.body))
        self._plan.erased["response"] += is_gone
        return is_gone

    def _repeats_its_players(self, each: Response) -> bool:
        if (stored := self._stored.get(each.player or "")) is None:
            return False
        is_equal = stored.body["answers"] == each.body["answers"]
        if is_repeat := is_equal or bool(fingerprints(stored.body) & fingerprints(each.body)):
            self._settle(stored, each)
        return is_repeat

    def _without_identical_rows(self, responses: list[Response]) -> list[Response]:
        """Exact matches are made first, so that a near one cannot take their place."""
        spoken_for = self._matched | {each.player for each in responses}
        exact: defaultdict[object, dict[str, Record]] = defaultdict(dict)
        by_minute: defaultdict[object, dict[str, Record]] = defaultdict(dict)
        for player, record in self._stored.items() if responses else ():
            if player not in spoken_for:
                by_minute[minute(record.body)][player] = record
                for fingerprint in fingerprints(record.body):
                    exact[minute(record.body), fingerprint][player] = record

        def match(each: Response, candidates: list[Record]) -> bool:
            stored = next((r for r in candidates if self._may_be_one(r, each)), None)
            if stored:
                del by_minute[minute(stored.body)][stored.player]
                for fingerprint in fingerprints(stored.body):
                    del exact[minute(stored.body), fingerprint][stored.player]
                self._settle(stored, each)
            return bool(stored)

        def exactly(each: Response) -> list[Record]:
            groups = [exact[minute(each.body), mark] for mark in sorted(fingerprints(each.body))]
            return [record for group in groups for record in islice(group.values(), 3)]

        def nearly(each: Response) -> list[Record]:
            near = list(islice(by_minute[minute(each.body)].values(), _MOST_COMPARED))
            alike = [record for record in near if answers.are_one_row(record.body, each.body)]
            if alike or self._players.name_of(each.player):
                return alike
            return [record for record in near if _sent_together(record.body, each.body)]

        left = [each for each in responses if not match(each, exactly(each))]
        return [each for each in left if not match(each, nearly(each))]

    def _may_be_one(self, stored: Record, each: Response) -> bool:
        """Whether two identical responses are one.

        If either has a name, they are one only if two people are unlikely to have given just those
        answers. If both have, the designer is asked.
        """
        name, stored_name = map(self._players.name_of, (each.player, stored.player))
        if not (name or stored_name):
            return True
        if not (name and stored_name):
            return is_distinctive(each.body) or each.player in self._matched
        question = Question(
            f"Is {name} the same person as {stored_name}?",
            f"{self._comparison.where(each.row)} has just the answers of {stored_name}.",
            yes="make them one player",
            no="keep both",
        )
        is_worth_asking = each.player not in self._stored and is_distinctive(each.body)
        if not (is_worth_asking and self._plan.ask(question)):
            return False
        self._players.unite(each.player or "", stored.player)
        self._players.rename(stored.player, name)
        return True

    def _settle(self, stored: Record, each: Response) -> None:
        """Decide what to store, given that both are one person's: the old, the new, or a mix."""
        is_second_row, old, new = stored.player in self._matched, stored.body, each.body
        name, stored_name = map(self._players.name_of, (each.player, stored.player))
        if name and not stored_name and each.player and each.player not in self._stored:
            self._playtest.draft.drop(self._stored.pop(stored.player))
            stored = self._put(stored._replace(player=each.player))
        elif self._from_sheet and not (name or is_distinctive(new)):
            self._comparison.coincidences.append(partial(self._add_after_all, each))
        self._matched.add(stored.player)

        if old["answers"] == new["answers"] and (old["sent"] or not new["sent"]):
            self._plan.known["response"] += 1
            return
        is_older = feedback.digest(new) in old.get("formerly", ())
        is_newer = feedback.digest(old) in new.get("formerly", ())
        if is_newer and not (is_older and (each.at or 0) <= stored.at):
            self._replace(stored, each)
        elif words := answers.difference(old, new):
            if is_older:
                self._plan.known["response"] += 1
            else:
                self._differ(stored, each, words, is_second_row)
        elif is_older and answers.by_question(new).keys() - answers.by_question(old).keys():
            self._plan.known["response"] += 1  # or it would bring back an answer that was withdrawn
        else:
            self._update(stored, each, answers.combined(old, new, self._rereads))

    @property
    def _rereads(self) -> tuple[str, ...]:
        """The parts of an answer that depend on how its column was read."""
        if not self._from_sheet:
            return ()
        return ("kind", "value", "scale", *(["topic"] if self._plan.options.columns else []))

    def _differ(self, stored: Record, each: Response, words: str, is_second_row: bool) -> None:
        words = f"{self._comparison.where(each.row)}: {words}"
        use_it = partial(self._replace, stored, each)
        add_it = partial(self._add, replace(each, player=None))
        if not is_second_row:
            self._comparison.differences.append(Difference(words, use_it, add_it))
            return
        name = self._players.name_of(stored.player) or "Someone"
        question = Question(
            f"{name} answers twice for {self._playtest.title}. Is it one person?",
            words,
            yes="use the later answers",
            no="add them, as someone else’s",
        )
        answer = self._plan.ask_to_replace(question)
        if answer:
            use_it()
        elif answer is not None:
            add_it()

    def _replace(self, stored: Record, each: Response) -> None:
        """A sheet replaces only the answers that it has, since others may be to another form."""
        stored = self._stored[stored.player]
        body = answers.combined(each.body, stored.body) if self._from_sheet else each.body
        self._update(stored, each, feedback.superseding(each.body, body))

    def _update(self, stored: Record, each: Response, body: Body) -> None:
        if (body["answers"], body["sent"]) == (stored.body["answers"], stored.body["sent"]):
            self._plan.known["response"] += 1
            return
        at = each.at or self._playtest.draft.now
        self._put(stored._replace(at=at, body=feedback.superseding(stored.body, body)))
        self._plan.updated["response"] += 1

    def _add(self, each: Response) -> None:
        playtest, draft = self._playtest, self._playtest.draft
        player, at = each.player or draft.new_id(), each.at or draft.now
        self._put(Record(playtest.id, player, feedback.RESPONSE, at, each.body))
        self._plan.added["response"] += 1

    def _add_after_all(self, each: Response) -> None:
        self._plan.known["response"] -= 1
        self._add(each)

    def _put(self, record: Record) -> Record:
        self._stored[record.player] = record
        self._matched.add(record.player)
        self._playtest.draft.put(record)
        return record


def _sent_together(old: Body, new: Body) -> bool:
    """For a row with no name, the second in which it was sent is its id."""
    return bool(new["sent"] and new["sent"] % 60) and old["sent"] == new["sent"]


def remove_answers(playtest: Playtest, player: str, wordings: Collection[str]) -> None:
    """Their answers to other forms stay."""
    if record := playtest.response_of(player):
        asked = set(map(letters, wordings))
        if rest := [a for a in record.body["answers"] if letters(a["wording"]) not in asked]:
            playtest.draft.put(record._replace(body=record.body | {"answers": rest}))
            playtest.plan.updated["response"] += 1
        else:
            playtest.draft.drop(record)
            playtest.plan.removed["response"] += 1
