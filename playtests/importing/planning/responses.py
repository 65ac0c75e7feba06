"""A file's responses. One is the same as its player's stored response, or as an identical row."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from playtests import feedback
from playtests.importing.offers import Response
from playtests.importing.planning import answers
from playtests.importing.planning.answers import Body, fingerprints, is_distinctive
from playtests.importing.planning.corrections import Comparison, Difference
from playtests.importing.planning.plan import Question
from playtests.importing.planning.playtest import Playtest
from playtests.importing.planning.unmatched import Unmatched
from playtests.topics import letters
from sessions.store.masking import with_comments
from sessions.store.personal import Record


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
        if not responses:
            return []
        claimed = self._matched | {each.player for each in responses}
        unmatched = Unmatched(each for each in self._stored.values() if each.player not in claimed)

        def is_matched(each: Response, candidates: list[Record]) -> bool:
            for stored in candidates:
                if self._may_be_one(stored, each):
                    unmatched.remove(stored)
                    self._settle(stored, each)
                    return True
            return False

        def nearly(each: Response) -> list[Record]:
            has_a_name = bool(self._players.name_of(each.player))
            return unmatched.nearly(each.body, has_a_name)

        left = [each for each in responses if not is_matched(each, unmatched.exactly(each.body))]
        return [each for each in left if not is_matched(each, nearly(each))]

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
        is_second_row = stored.player in self._matched
        name, stored_name = map(self._players.name_of, (each.player, stored.player))
        gains_a_name = name and not stored_name and each.player not in self._stored
        if gains_a_name:
            self._playtest.draft.drop(self._stored.pop(stored.player))
            stored = self._put(stored._replace(player=each.player or ""))
        elif self._from_sheet and not (name or is_distinctive(each.body)):
            self._comparison.coincidences.append(partial(self._add_after_all, each))
        self._matched.add(stored.player)
        self._reconcile(stored, each, is_second_row)

    def _reconcile(self, stored: Record, each: Response, is_second_row: bool) -> None:
        """A response lists the answers that it replaced, which tells which of two is the later."""
        old, new = stored.body, each.body
        if old["answers"] == new["answers"] and (old["sent"] or not new["sent"]):
            self._plan.known["response"] += 1
            return
        was_replaced = feedback.digest(new) in old.get("formerly", ())
        replaces = feedback.digest(old) in new.get("formerly", ())
        if replaces and (not was_replaced or (each.at or 0) > stored.at):
            self._replace(stored, each)
            return
        difference = answers.difference(old, new)
        has_more = answers.by_question(new).keys() - answers.by_question(old).keys()
        if was_replaced and (difference or has_more):  # what was changed or withdrawn stays so
            self._plan.known["response"] += 1
        elif difference:
            self._differ(stored, each, difference, is_second_row)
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
