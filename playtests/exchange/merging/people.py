"""One playtest's players while a change is drafted. Within a playtest, a name is a person."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import count
from typing import Any

from playtests import feedback
from playtests.erasing import Erased
from playtests.exchange.report import Report
from sessions.store.batches import SET_ASIDE
from sessions.store.draft import Draft
from sessions.store.masking import masked
from sessions.store.personal import Record
from sessions.text import folded

PROFILE = "profile"


class People:
    def __init__(
        self, draft: Draft, report: Report, session: str, erased: Erased, lineage: set[str]
    ) -> None:
        """``lineage`` is the playtests whose erasures hold for this one."""
        self._draft, self._report, self._session = draft, report, session
        self._erased, self._lineage = erased, lineage
        self._records = draft.records(session)
        self._named: dict[str, str] = {}
        self._nameless: dict[str, str] = {}
        self._kept_out: set[str] = set()
        self._expected: set[str] = set()
        profiles = [record for record in self._records.values() if record.key == PROFILE]
        for record in profiles:
            self._named |= dict.fromkeys(
                map(folded, record.body.get("formerly", ())), record.player
            )
        self._named |= {folded(record.body["name"]): record.player for record in profiles}

    def was_erased(self, *sign: str) -> bool:
        return bool(self._erased and self._erased.where(*sign) & self._lineage)

    @cached_property
    def mask(self) -> Callable[[str], str] | None:
        """Masks the names of this playtest's erased players, if it may have any."""
        is_name = self._erased and self._draft.log.erasure.names_erased_from(self._lineage)
        return partial(masked, is_name=is_name) if is_name else None

    def is_gone(self, player: str) -> bool:
        return player in self._kept_out or self.was_erased("player", player)

    def name_of(self, player: str) -> str | None:
        profile = self._records.get((self._draft.current(player), PROFILE))
        return profile.body["name"] if profile else None

    def has(self, name: str) -> bool:
        return folded(name) in self._named

    def placeholder(self) -> str:
        """A name for someone from an export without names."""
        names = (f"Player {number}" for number in count(len(self._named) + 1))
        return next(name for name in names if not self.has(name))

    def called(self, name: str) -> str:
        """The player of that name, added if need be. For someone erased, a bare id."""
        key = folded(name)
        if player := self._named.get(key) or self._nameless.get(key):
            return player
        player = self._draft.new_id()
        if self.was_erased("name", key):
            self._keep_out(key, player)
        else:
            self._named[key] = player
            body = {"name": name, "experience": None}
            self._draft.put(Record(self._session, player, PROFILE, self._draft.now, body))
        return player

    def _keep_out(self, key: str, player: str) -> None:
        self._report.erased["player"] += key not in self._nameless
        self._nameless.setdefault(key, player)
        self._kept_out.add(player)
        self._draft.marks.append((self._draft.log.erasure.mark("player", player), self._session))

    def take(self, profile: Record) -> None:
        """Another copy's player. The later edit of a name or an experience stands."""
        player, body = self._draft.current(profile.player), profile.body
        names = list(map(folded, (body["name"], *body.get("formerly", ()))))
        if (player, PROFILE) not in self._records:
            namesake = next(filter(None, map(self._named.get, names)), None)
            if namesake and not self._is_another(namesake, names[0]):
                self.require_own(player)
                self._draft.alias(self._session, player, namesake)
                player = namesake
            elif self.is_gone(player) or any(self.was_erased("name", name) for name in names):
                self._keep_out(names[0], player)
                return
        self._update(profile._replace(session=self._session, player=player))

    def require_own(self, *ids: str) -> None:
        """A file may say what its own playtest's ids stand for, and no others."""
        for each in ids:
            if self._draft.owner(each) not in (None, self._session) or self._draft.stream(each):
                raise ValueError(f"the id {each} belongs to something else here")

    def _is_another(self, namesake: str, name: str) -> bool:
        """A name that one player gave up may since have gone to another."""
        return namesake in self._expected and folded(self.name_of(namesake) or "") != name

    def _update(self, new: Record) -> None:
        old = self._records.get((new.player, PROFILE))
        body = _later(old, new) if old else new.body
        holder = self._named.get(folded(body["name"]), new.player)
        if old and holder != new.player and self.name_of(holder) == body["name"]:
            body = body | {"name": old.body["name"]}
        every = [n for r in (old, new) if r for n in (r.body["name"], *r.body.get("formerly", ()))]
        body = {"name": body["name"], "experience": body["experience"]}
        if formerly := sorted({n for n in every if folded(n) != folded(body["name"])}):
            body["formerly"] = formerly
        for name in formerly:
            self._named.setdefault(folded(name), new.player)
        self._named[folded(body["name"])] = new.player
        if not old or old.body != body:
            self._draft.put(new._replace(body=body, at=max(new.at, old.at if old else 0)))
        if old and any(old.body[field] != body[field] for field in ("name", "experience")):
            self._report.updated["player"] += 1

    def unite(self, gone: str, kept: str) -> None:
        """Two ids are one person. If both have answered, the later answers count."""
        theirs = [r for r in self._records.values() if r.player == gone]
        for record in (r for r in theirs if not r.key.startswith(SET_ASIDE)):
            self._draft.drop(record)
            self.hand_over(record._replace(player=kept))
        self._draft.alias(self._session, gone, kept)
        self._named = {name: kept if each == gone else each for name, each in self._named.items()}

    def rename(self, player: str, name: str) -> None:
        body = {"name": name, "experience": None, "formerly": [self.name_of(player)]}
        self._update(Record(self._session, player, PROFILE, self._draft.now, body))

    def join(self, old: str, new: str) -> None:
        """Another copy has merged these two."""
        self.require_own(old, new)
        if self.is_gone(old):
            self._kept_out.add(new)
        if old != new and self.name_of(old) and self.name_of(new):
            self.unite(old, new)
        elif self.name_of(old):
            self._draft.alias(self._session, new, old)
        else:
            self._draft.alias(self._session, old, new)

    def hand_over(self, record: Record) -> None:
        own = self._records.get((record.player, record.key))
        if record.key == PROFILE:
            self._update(record._replace(at=-1) if own else record)
        elif own and record.key == feedback.RESPONSE:
            old, new = sorted((own, record), key=lambda each: each.body["sent"] or each.at)
            self._draft.put(new._replace(body=feedback.succeeding(old.body, new.body)))
        elif not own:
            self._draft.put(record)

    def expect(self, players: Iterable[str]) -> None:
        """The players that the file being merged lists."""
        self._expected = set(map(self._draft.current, players))


def _later(old: Record, new: Record) -> dict[str, Any]:
    knows = [a.body["name"] in b.body.get("formerly", ()) for a, b in ((old, new), (new, old))]
    is_newer = new.at >= old.at
    renames = knows[0] if knows[0] != knows[1] and new.at >= 0 else is_newer
    first, second = (new, old) if is_newer else (old, new)
    return {
        "name": (new if renames else old).body["name"],
        "experience": first.body["experience"] or second.body["experience"],
    }
