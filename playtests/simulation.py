"""Bots playing Trinity Poker into the log."""

from random import Random

from engine import trinity
from playtests.play import deals
from playtests.play.table import Player, opening
from playtests.session import Session
from playtests.store.log import Event, Log, new_id

_DEALS_PER_TABLE = 100


def simulate(log: Log, count: int, players: int, seed: int) -> None:
    rng, rules = Random(seed), trinity.Rules()
    session = Session.open(log, "playtest", f"Simulation, seed {seed}", source="simulation")
    for first in range(0, count, _DEALS_PER_TABLE):
        seated = [Player.new_bot(name) for name in rng.choices(list(trinity.BOTS), k=players)]
        now = log.now()
        events = [Event("opened", now, opening(session, rules, seated))]
        for _ in range(min(_DEALS_PER_TABLE, count - first)):
            seated = [*seated[1:], seated[0]]
            state = trinity.start(players, rules, seed=rng.getrandbits(64))
            ids = [player.id for player in seated]
            events.append(
                Event("dealt", now, {"players": ids, "buy_ins": [], **deals.dealt(state)})
            )
            while (seat := state.to_move) is not None:
                move = trinity.BOTS[seated[seat].bot or ""](state.view(seat), rng)
                before, state = state, state.apply(move)
                body = {"player": ids[seat], "by": "bot", **deals.moved(before, move, state)}
                events.append(Event("moved", now, body))
            events.append(Event("ended", now, deals.ended(state)))
        log.create(new_id(), "trinity", session.id, events)
