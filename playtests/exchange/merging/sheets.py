"""A sheet's rows, playtest by playtest: names become players, and actions follow the rules."""

from collections import Counter
from functools import partial
from typing import Any

from engine.words import counted, listed
from playtests.design import Design
from playtests.exchange import values
from playtests.exchange.merging.deals import Row, merge_deals
from playtests.exchange.merging.matching import Matcher, Offer
from playtests.exchange.merging.night import Night
from playtests.exchange.merging.responses import Response, Responses
from playtests.exchange.sheets.rows import About, Part, Rows
from sessions.session import details
from sessions.text import folded
from sessions.versions import STANDARD, Version

_ROSTERS = ("people", "chairs", "winners")


class SheetMerger:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher, self._report = matcher, matcher.report
        self._versions: dict[str | None, Version] = {None: STANDARD}
        self._details: dict[str | None, dict[str, Any]] = {}
        self._strange: Counter[str] = Counter()

    def take(self, parts: list[Part]) -> None:
        # Rows without a date can find their playtest only once the dated ones have started it.
        parts = sorted(parts, key=lambda p: (not p.about.day, not p.about.sent, p.about.sent or 0))
        found: dict[tuple[int, str, object], tuple[Night, Part]] = {}
        for part in parts:
            if night := self._night(part):
                # Playtests that were merged each had a deal 1, whose moves must not run together.
                table = part.holds == "actions" and folded(part.about.playtest)
                earlier = found.setdefault((part.sheet, night.id, table), (night, part))[1]
                if earlier is not part:
                    earlier.rows.extend(part.rows)
        merge = {"deals": self._deals, "actions": self._actions, "feedback": self._responses}
        for night, part in found.values():
            merge[part.holds](night, part.name, part.rows)
        if self._strange:
            named = listed(
                f"{name} ({counted(n, 'time')})" for name, n in self._strange.most_common(10)
            )
            self._report.read.append(
                f"Not in these rules, and counted under its own name: {named}."
            )

    def _night(self, part: Part) -> Night | None:
        about, where = part.about, f"{part.name}, row {part.rows[0][0]}"
        version = self._version(about, where)
        if about.version not in self._details:
            self._details[about.version] = details("playtest", "Sheet", "sheet", None, "", version)
        day = about.day and about.day.isoformat()
        body = self._details[about.version] | {
            "name": about.playtest,
            "date": day,
            "place": about.place or "",
        }
        night = self._matcher.for_sheet(body, about.sent, where, partial(_offer, part))
        if night and about.version and version.rules != night.session.version.rules:
            raise ValueError(
                f"{where}: {night.title} is played under {night.session.version.name}, not "
                f"{about.version}. Give each rules version its own playtest name."
            )
        return night

    def _version(self, about: About, where: str) -> Version:
        if about.version and about.version not in self._versions:
            design = Design.of_events(
                "design", self._matcher.draft.events("design"), self._matcher.draft.log
            )
            saved = {name.casefold(): version for name, version in design.saved.items()}
            try:
                known = saved.get(about.version.casefold())
                self._versions[about.version] = known or Design(design.log).version_called(
                    about.version
                )
            except ValueError as error:
                raise ValueError(f"{where}: {error} Make it under Versions first.") from None
        return self._versions[about.version]

    def _deals(self, night: Night, sheet: str, rows: Rows) -> None:
        merge_deals(night, sheet, (_deal(night, row, known) for row, known in rows))

    def _actions(self, night: Night, sheet: str, rows: Rows) -> None:
        rules, deals = night.session.version.rules, dict[int, Row]()
        names: dict[str, str] = {}
        for row, move in rows:
            number, text = move.pop("deal"), move["action"]
            if text not in names:
                try:
                    names[text] = values.action(text, rules)
                except ValueError as error:
                    raise ValueError(f"{sheet}, row {row}: “{text}” {error}.") from None
            move["action"] = name = names[text]
            if name == "lock":
                move["action"], move["cards"] = "open", rules.hand_size
            elif name not in rules.kinds:
                self._strange[name] += 1
            for key in ("seat", "target"):
                if isinstance(move.get(key), str):
                    move[key] = night.people.called(move[key])
            if number not in deals:
                deals[number] = row, number, {"actions": []}
            deals[number][2]["actions"].append(move)
        for _, _, deal in deals.values():
            deal["actions"].sort(key=lambda move: move.get("round", 0))
        merge_deals(night, sheet, deals.values())

    def _responses(self, night: Night, sheet: str, rows: Rows) -> None:
        called, now = night.people.called, night.draft.now
        incoming = [
            Response(
                sheet, row, ("name" in known and called(known["name"])) or None, _body(known), now
            )
            for row, known in rows
        ]
        Responses(night, from_sheet=True).take(incoming)


def _deal(night: Night, row: int, known: dict[str, Any]) -> Row:
    if isinstance(known.get("players"), list):
        known["people"] = known["players"]
        known["players"] = len(known["people"])
    if "chairs" in known:
        known.setdefault("players", max(n for n, each in enumerate(known["chairs"], 1) if each))
    for key in _ROSTERS:
        if key in known and str in map(type, known[key]):
            known[key] = [night.people.called(p) if isinstance(p, str) else p for p in known[key]]
    if isinstance(known.get("first"), str):
        known["first"] = night.people.called(known["first"])
    return row, known.pop("deal"), known


def _body(known: dict[str, Any]) -> dict[str, Any]:
    return {"sent": known.get("sent"), "answers": known["answers"]}


def _offer(part: Part) -> Offer:
    timed = (known for _, known in part.rows if part.holds == "deals" and "seconds" in known)
    answered = (known for _, known in part.rows if known.get("answers"))
    return Offer({known["deal"]: known["seconds"] for known in timed}, list(map(_body, answered)))
