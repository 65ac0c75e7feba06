"""Matching a file's responses with the stored ones: by player, or else by what they say."""

from collections import defaultdict, deque
from typing import NamedTuple

from playtests import feedback
from playtests.exchange.merging import answers
from playtests.exchange.merging.answers import Body, is_distinctive, minute
from playtests.exchange.merging.night import Night
from playtests.exchange.report import Doubt
from sessions.store.masking import with_comments
from sessions.store.personal import Record

_MOST_COMPARED = 150
"""Past this many without a time, responses are paired by their order and not each with each."""


class Response(NamedTuple):
    file: str
    row: int | None
    player: str | None
    body: Body
    at: float

    @property
    def where(self) -> str:
        return f"{self.file}, row {self.row}" if self.row else self.file


class Responses:
    def __init__(self, night: Night, from_sheet: bool) -> None:
        self._night, self._report, self._people = night, night.report, night.people
        self._stored, self._claimed = night.responses(), set[str]()
        chosen = ("topic",) * bool(night.report.options.columns)
        self._rereads = ("kind", "value", "scale", *chosen) if from_sheet else ()

    def take(self, incoming: list[Response]) -> None:
        if self._night.has_erasures:
            incoming = [each for each in incoming if not self._is_erased(each)]
        if mask := self._people.mask:
            incoming = [each._replace(body=with_comments(each.body, mask)) for each in incoming]
        if self._stored:
            incoming = [each for each in incoming if not self._is_its_players(each)]
            incoming = self._match_by_content(incoming)
        for each in incoming:
            if each.player and each.player in self._stored:
                self._settle(self._stored[each.player], each)
            else:
                self._add(each)

    def _is_named(self, player: str | None) -> bool:
        return bool(player and self._people.name_of(player))

    def _is_erased(self, each: Response) -> bool:
        is_gone = bool(each.player and self._people.is_gone(each.player))
        if not is_gone and not self._is_named(each.player) and is_distinctive(each.body):
            is_gone = self._people.was_erased("response", feedback.outline(each.body))
        self._report.erased["response"] += is_gone
        return is_gone

    def _is_its_players(self, each: Response) -> bool:
        stored = self._stored.get(each.player or "")
        if stored and (
            stored.body["answers"] == each.body["answers"]
            or _gists(stored.body) & _gists(each.body)
        ):
            self._settle(stored, each)
            return True
        return False

    def _match_by_content(self, incoming: list[Response]) -> list[Response]:
        """Returns those that match nothing."""
        offered = {each.player for each in incoming}
        spare = {
            p: r for p, r in self._stored.items() if p not in self._claimed and p not in offered
        }
        index: defaultdict[object, deque[str]] = defaultdict(deque)
        for player, record in spare.items() if incoming else ():
            if is_distinctive(record.body) or not self._is_named(player):
                for gist in _gists(record.body):
                    index[minute(record.body), gist].append(player)
        by_minute: defaultdict[object, list[str]] = defaultdict(list)
        for player, record in spare.items() if incoming else ():
            by_minute[minute(record.body)].append(player)
        pairs, left = [], []
        for each in incoming:
            queues = (index.get((minute(each.body), gist)) for gist in sorted(_gists(each.body)))
            twin = next(filter(None, (_first_in(queue, spare) for queue in queues if queue)), None)
            twin = twin or _masked_twin(by_minute[minute(each.body)], spare, each.body)
            if twin and self._may_be(twin, each):
                pairs.append((spare.pop(twin), each))
            else:
                left.append(each)
        unnamed = [record for player, record in spare.items() if not self._is_named(player)]
        return self._pair_off(pairs, unnamed, left)

    def _may_be(self, twin: str, each: Response) -> bool:
        if not self._is_named(each.player):
            return True
        if not self._is_named(twin):
            return is_distinctive(each.body) or each.player in self._claimed
        names = [self._people.name_of(player or "") for player in (each.player, twin)]
        doubt = Doubt(
            "Is {} the same person as {}?".format(*names),
            f"{each.where} has just the answers that are stored for {names[1]}.",
            "make them one player",
            "keep both",
        )
        if each.player in self._stored or not self._report.ask(doubt):
            return False
        self._people.unite(each.player or "", twin)
        self._people.rename(twin, names[0] or "")
        return True

    def _pair_off(
        self, pairs: list[tuple[Record, Response]], spare: list[Record], left: list[Response]
    ) -> list[Response]:
        loose = [each for each in left if not self._is_named(each.player)]
        named = [each for each in left if self._is_named(each.player)]
        asked = {question for each in loose for question in answers.by_question(each.body)}
        spare = [record for record in spare if asked & answers.by_question(record.body).keys()]
        if pairs and loose and spare and not any(is_distinctive(e.body) for _, e in pairs):
            if not self._report.ask(self._whole_sheet(loose[0], len(pairs))):
                return [*(each for _, each in pairs), *left]
            for record, each in zip(spare, loose, strict=False):
                self._replace(record, each)
            loose, spare = loose[len(spare) :], []
        for record, each in pairs:
            self._settle(record, each)
        for alike, each in _lookalikes(spare, loose, in_order=bool(pairs)):
            if alike:
                self._settle(alike, each)
            else:
                named.append(each)
        return named

    def _whole_sheet(self, each: Response, matches: int) -> Doubt:
        return Doubt(
            f"Is {each.file} a corrected copy of the feedback on {self._night.title}?",
            f"Its rows have no names or times. Only {matches:,} of them match stored ones.",
            "correct what is stored",
            "add every row, as other people’s",
        )

    def _settle(self, stored: Record, each: Response) -> None:
        """The two may be one response."""
        is_rerun, old, new = stored.player in self._claimed, stored.body, each.body
        self._claimed.add(stored.player)
        if (
            self._is_named(each.player)
            and not self._is_named(stored.player)
            and each.player not in self._stored
        ):
            self._night.draft.drop(self._stored.pop(stored.player))
            stored = self._put(stored._replace(player=each.player or ""))
        if old["answers"] == new["answers"] and (old["sent"] or not new["sent"]):
            self._report.known["response"] += 1
            return
        is_stale = feedback.gist(new) in old.get("formerly", ())
        is_newer = feedback.gist(old) in new.get("formerly", ())
        found = answers.differences(old, new)
        if is_newer and (not is_stale or each.at > stored.at):
            self._replace(stored, each)
        elif not found:
            self._update(stored, each, answers.combined(old, new, self._rereads, not is_stale))
        elif is_stale:
            self._report.known["response"] += 1
        else:
            self._ask(stored, each, answers.in_words(found), is_rerun)

    def _ask(self, stored: Record, each: Response, difference: str, is_rerun: bool) -> None:
        name, title = self._people.name_of(stored.player), self._night.title
        if name and is_rerun:
            question = f"{name} answers twice for {title}. Is it one person?"
        else:
            whose = f"{name}’s response" if name else "a stored response"
            question = f"Is this a correction of {whose} for {title}?"
        doubt = Doubt(
            question,
            f"{each.where}: {difference}",
            "use these answers in its place",
            "add them, as someone else’s",
        )
        answer = self._report.ask_to_replace(doubt)
        if answer:
            self._replace(stored, each)
        elif answer is not None:
            self._add(each._replace(player=None))

    def _replace(self, stored: Record, each: Response) -> None:
        is_whole = not self._rereads  # a sheet may be of another form, whose answers join these
        body = each.body if is_whole else answers.combined(each.body, stored.body, ())
        self._update(stored, each, body, each.body)

    def _update(self, stored: Record, each: Response, body: Body, *others: Body) -> None:
        if all(body[part] == stored.body[part] for part in ("answers", "sent")):
            self._report.known["response"] += 1
            return
        for earlier in (*others, stored.body):
            body = feedback.succeeding(earlier, body)
        self._put(stored._replace(at=each.at, body=body))
        self._report.updated["response"] += 1

    def _add(self, each: Response) -> None:
        player = each.player or self._night.draft.new_id()
        self._put(Record(self._night.id, player, feedback.RESPONSE, each.at, each.body))
        self._report.added["response"] += 1

    def _put(self, record: Record) -> Record:
        self._stored[record.player] = record
        self._claimed.add(record.player)
        self._night.draft.put(record)
        return record


def _gists(body: Body) -> set[str]:
    return {feedback.gist(body), *body.get("formerly", ())}


def _first_in(queue: deque[str], spare: dict[str, Record]) -> str | None:
    while queue and queue[0] not in spare:
        queue.popleft()
    return queue[0] if queue else None


def _masked_twin(near: list[str], spare: dict[str, Record], body: Body) -> str | None:
    """The same response, but for names that an export has masked in one of them."""
    is_masked = answers.has_masks(body)
    for player in near[:_MOST_COMPARED]:
        stored = spare[player].body if player in spare else None
        if stored and (is_masked or answers.has_masks(stored)) and answers.are_equal(stored, body):
            return player
    return None


def _lookalikes(
    spare: list[Record], loose: list[Response], in_order: bool
) -> list[tuple[Record | None, Response]]:
    """Each response, with the stored one that it may be a correction of."""
    is_few = max(len(spare), len(loose)) <= _MOST_COMPARED
    groups: defaultdict[object, list[Record]] = defaultdict(list)
    for record in spare:
        groups[None if is_few else minute(record.body)].append(record)
    found: list[tuple[Record | None, Response]] = []
    for each in loose:
        group = groups[None if is_few else minute(each.body)]
        near = group[: _MOST_COMPARED if is_few else 5]
        scores = [answers.likeness(record.body, each.body) for record in near]
        found.append((group.pop(scores.index(max(scores))) if any(scores) else None, each))
    undated = deque(
        r for group in groups.values() for r in group if in_order and not r.body["sent"]
    )
    return [
        (undated.popleft() if not record and undated and not each.body["sent"] else record, each)
        for record, each in found
    ]
