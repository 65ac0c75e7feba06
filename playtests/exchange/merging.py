"""Adding what sheets say to the log: gaps are filled, and nothing stored is changed."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import UTC
from typing import Any

from playtests import feedback
from playtests.exchange.matching import Matcher
from playtests.exchange.options import Report
from playtests.exchange.sheets import Entry
from playtests.frames.ledger import Ledger
from playtests.frames.reading import frames_of
from sessions.session import PLAY_STREAMS, Session
from sessions.store.personal import to_json
from sessions.text import folded

_SAME_SECONDS = 1.0
"""9:10 and 9.17 minutes are one length, rounded in two ways."""


def merge_entries(sheets: Iterable[list[Entry]], matcher: Matcher, report: Report) -> None:
    numbered = [(place, entry) for place, entries in enumerate(sheets) for entry in entries]
    # Rows without a date can find their playtest only once the dated ones have started it.
    numbered.sort(key=lambda pair: (pair[1].day is None, pair[1].sent is None))
    sessions: dict[str, Session] = {}
    groups: defaultdict[tuple[str, int], list[Entry]] = defaultdict(list)
    for place, entry in numbered:
        session = matcher.session_for(entry)
        sessions[session.id] = session
        groups[session.id, place].append(entry)
    for (session_id, _), entries in groups.items():
        if entries[0].kind == "feedback":
            _merge_responses(sessions[session_id], entries, report)
        else:
            merge_deals(sessions[session_id], _deals(entries), report)


def _deals(entries: list[Entry]) -> list[tuple[str, int, dict[str, Any]]]:
    rows = [
        (e.where, e.known["deal"], {k: v for k, v in e.known.items() if k != "deal"})
        for e in entries
    ]
    if entries[0].kind == "deals":
        return rows
    deals: dict[int, tuple[str, int, dict[str, Any]]] = {}
    for where, number, move in rows:
        deals.setdefault(number, (where, number, {"actions": []}))[2]["actions"].append(move)
    for _, _, deal in deals.values():
        deal["actions"].sort(key=lambda move: move.get("round", 0))
    return list(deals.values())


def merge_deals(
    session: Session, deals: Iterable[tuple[str, int, dict[str, Any]]], report: Report
) -> None:
    ledger, elsewhere = Ledger.find(session), _deals_from_elsewhere(session)
    for where, number, known in deals:
        stored = (ledger.deals.get(number) if ledger else None) or elsewhere.get(number)
        fresh = {key: value for key, value in known.items() if key not in (stored or {})}
        if difference := _difference(stored or {}, known):
            report.conflicts.append(f"{where}: deal {number} of {session.title} {difference}.")
        elif stored is not None and (not fresh or number in elsewhere):
            report.known["deal"] += 1
        else:
            _check_chairs(where, (stored or {}) | fresh)
            ledger = ledger or Ledger.open(session)
            ledger.add(number, fresh)
            report.added["deal"] += stored is None
            report.added["action"] += len(fresh.get("actions", ()))
            report.added["detail"] += 0 if stored is None else len(fresh.keys() - {"actions"})


def _deals_from_elsewhere(session: Session) -> dict[int, dict[str, Any]]:
    """A playtest's recorded or copied deals, so that a sheet of the same night adds no twins."""
    streams = session.log.streams(*PLAY_STREAMS, session=session.id)
    others = {info.id for info in streams if info.kind != "sheet"}
    if not others:
        return {}
    own = tuple({info.id for info in streams} - others)
    deals = frames_of(session.log, [session], keep=False).finished
    return {
        row["number"]: {"finished": True}
        | {k: row[k] for k in ("seconds", "players") if row[k] > 0}
        for row in deals.to_dict("records")
        if not row["deal"].startswith(own)
    }


def _difference(stored: dict[str, Any], known: dict[str, Any]) -> str | None:
    for key, new in known.items():
        old = stored.get(key, new)
        if key == "actions" and old != new:
            return f"is stored with other actions ({len(old)}, against {len(new)} here)"
        if abs(old - new) > _SAME_SECONDS if key == "seconds" else old != new:
            return f"is stored with {key} {old}, not {new}"
    return None


def _check_chairs(where: str, deal: dict[str, Any]) -> None:
    acted = [move.get(key, 0) for move in deal.get("actions", ()) for key in ("seat", "target")]
    highest = max([*deal.get("winners", ()), deal.get("first", 0), *acted])
    if highest > deal.get("players", highest):
        raise ValueError(
            f"{where}: chair {highest} is named in a deal of {deal['players']} players."
        )


def _merge_responses(session: Session, entries: list[Entry], report: Report) -> None:
    records = session.log.personal.find(feedback.RESPONSE, session.id)
    seen: Counter[str] = Counter()
    incoming = []
    for entry in entries:
        if not entry.known["answers"]:
            continue
        sent = entry.sent.replace(tzinfo=UTC).timestamp() if entry.sent else None
        body = feedback.response_body(entry.known["answers"], sent)
        # Without a name, a response is known by what it says, and the minute it was sent.
        mark = to_json([sent and sent // 60, _gist(body)])
        seen[mark] += 1
        anonymous = "sheet-" + hashlib.sha256(f"{mark} {seen[mark]}".encode()).hexdigest()[:24]
        name = entry.known.get("name")
        incoming.append((entry, session.player_called(name) if name else anonymous, body))
    here = {player for _, player, _ in incoming}
    others = {record.body["sent"] for record in records if record.player not in here}
    for entry, player, body in incoming:
        stored = session.log.personal.get(session.id, player, feedback.RESPONSE)
        if not stored and entry.sent and entry.sent.second and body["sent"] in others:
            report.conflicts.append(f"{entry.where}: other answers are stored for {entry.sent}.")
        else:
            merge_response(session, player, body, entry.where, report)


def merge_response(
    session: Session, player: str, body: dict[str, Any], where: str, report: Report
) -> None:
    stored = session.log.personal.get(session.id, player, feedback.RESPONSE)
    if not stored:
        session.log.personal.put(session.id, player, feedback.RESPONSE, **body)
        report.added["response"] += 1
    elif _gist(stored) == _gist(body):
        report.known["response"] += 1
    else:
        report.conflicts.append(
            f"{where}: that player's stored feedback on {session.title} differs."
        )


def _gist(body: dict[str, Any]) -> list[tuple[str, str]]:
    """The answers, whatever the order of the columns or the case of their headers."""
    return sorted(
        (
            "".join(filter(str.isalnum, folded(a["wording"]))),
            f"{a['value']:g}" if a["kind"] == "rating" else folded(a["value"]),
        )
        for a in body["answers"]
    )
