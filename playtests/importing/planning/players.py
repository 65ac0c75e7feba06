"""One playtest's players while a change is planned. Within a playtest, a name is a person."""

from collections.abc import Callable, Sequence
from itertools import count

from playtests import feedback
from playtests.importing.planning.plan import Plan
from sessions.store.batches import SET_ASIDE
from sessions.store.draft import Draft
from sessions.store.personal import Record
from sessions.text import folded

PROFILE = "profile"


class Players:
    def __init__(
        self, draft: Draft, plan: Plan, session: str, was_erased: Callable[..., bool]
    ) -> None:
        self._draft, self._plan, self._session, self._was_erased = draft, plan, session, was_erased
        self._records = draft.records(session)
        profiles = [record for record in self._records.values() if record.key == PROFILE]
        self._named = {folded(name): each.player for each in profiles for name in _names(each)}
        self._named |= {folded(each.body["name"]): each.player for each in profiles}
        self._bare_ids: dict[str, str] = {}
        """By name, for those who were erased."""
        self._kept_out: set[str] = set()

    def is_gone(self, player: str) -> bool:
        return player in self._kept_out or self._was_erased("player", player)

    def name_of(self, player: str | None) -> str | None:
        profile = self._records.get((self._draft.current(player or ""), PROFILE))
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
        if player := self._named.get(key) or self._bare_ids.get(key):
            return player
        player = self._draft.new_id()
        if self._was_erased("name", key):
            self._keep_out(key, player)
        else:
            self._named[key] = player
            body = {"name": name, "experience": None}
            self._draft.put(Record(self._session, player, PROFILE, self._draft.now, body))
        return player

    def _keep_out(self, name: str, player: str) -> None:
        self._plan.erased["player"] += name not in self._bare_ids
        self._bare_ids.setdefault(name, player)
        self._kept_out.add(player)
        self._draft.marks.append((self._draft.log.erasure.mark("player", player), self._session))

    def take(self, profiles: Sequence[Record]) -> None:
        """Another copy's players: the same as ours by id, or else by a name, past or present."""
        listed = {self._draft.current(each.player) for each in profiles}
        for profile in profiles:
            player = self._draft.current(profile.player)
            names = [folded(name) for name in _names(profile)]
            if (player, PROFILE) not in self._records:
                if namesake := self._namesake(names, listed):
                    self._require_own(player)
                    self._draft.alias(self._session, player, namesake)
                    player = namesake
                elif self.is_gone(player) or any(self._was_erased("name", name) for name in names):
                    self._keep_out(names[0], player)
                    continue
            self._update(profile._replace(session=self._session, player=player))

    def _namesake(self, names: list[str], listed: set[str]) -> str | None:
        """Our player with one of these names, unless the file lists them as someone else.

        That happens when a name that one player gave up has since gone to another.
        """
        namesake = next(filter(None, map(self._named.get, names)), None)
        is_another = namesake in listed and folded(self.name_of(namesake) or "") != names[0]
        return None if is_another else namesake

    def _update(self, new: Record, keeps_name: bool = False) -> None:
        """Of two edits to a player, the later stands."""
        old = self._records.get((new.player, PROFILE), new)
        earlier, later = (new, old) if keeps_name or old.at > new.at else (old, new)
        name = _later_name(earlier, later)
        if keeps_name or self._is_taken(name, by_other_than=new.player):
            name = old.body["name"]
        experience = later.body["experience"] or earlier.body["experience"]
        former_names = {each for each in _names(old) + _names(new) if folded(each) != folded(name)}

        body = {"name": name, "experience": experience}
        if former_names:
            body["formerly"] = sorted(former_names)
        if old is new or old.body != body:
            self._draft.put(new._replace(body=body, at=max(old.at, new.at)))
        if (name, experience) != (old.body["name"], old.body["experience"]):
            self._plan.updated["player"] += 1
        for each in former_names:
            self._named.setdefault(folded(each), new.player)
        self._named[folded(name)] = new.player

    def _is_taken(self, name: str, by_other_than: str) -> bool:
        holder = self._named.get(folded(name))
        return holder not in (None, by_other_than) and self.name_of(holder) == name

    def rename(self, player: str, name: str) -> None:
        body = {"name": name, "experience": None, "formerly": [self.name_of(player)]}
        self._update(Record(self._session, player, PROFILE, self._draft.now, body))

    def unite(self, gone: str, kept: str) -> None:
        """Two ids are one person. If both have answered, the later answers count."""
        for record in [each for each in self._records.values() if each.player == gone]:
            if not record.key.startswith(SET_ASIDE):
                self._draft.drop(record)
                self.hand_over(record._replace(player=kept))
        self._draft.alias(self._session, gone, kept)
        self._named = {name: kept if each == gone else each for name, each in self._named.items()}

    def follow_merge(self, old: str, new: str) -> None:
        """Another copy has merged these two."""
        old, new = self._draft.current(old), self._draft.current(new)
        self._require_own(old, new)
        if self.is_gone(old):
            self._kept_out.add(new)
        if old != new and self.name_of(old) and self.name_of(new):
            self.unite(old, new)
        elif self.name_of(old):
            self._draft.alias(self._session, new, old)
        else:
            self._draft.alias(self._session, old, new)

    def hand_over(self, record: Record) -> None:
        """Give a merged player's record to the player who stays, who may have one already."""
        own = self._records.get((record.player, record.key))
        if record.key == PROFILE:
            self._update(record, keeps_name=bool(own))
        elif own and record.key == feedback.RESPONSE:
            old, new = sorted((own, record), key=lambda each: each.body["sent"] or each.at)
            self._draft.put(new._replace(body=feedback.superseding(old.body, new.body)))
        elif not own:
            self._draft.put(record)

    def _require_own(self, *ids: str) -> None:
        """A file may say what its own playtest's players' ids stand for, and no others."""
        for each in ids:
            if self._draft.owner(each) not in (None, self._session) or self._draft.stream(each):
                raise ValueError(f"the id {each} belongs to something else here")


def _names(profile: Record) -> list[str]:
    return [profile.body["name"], *profile.body.get("formerly", ())]


def _later_name(earlier: Record, later: Record) -> str:
    """Whatever two computers' clocks say, a name comes after one that it replaced."""
    was_replaced = later.body["name"] in _names(earlier)[1:]
    came_back = earlier.body["name"] in _names(later)[1:]
    return str((earlier if was_replaced and not came_back else later).body["name"])
