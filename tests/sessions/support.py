from random import Random

from engine import trinity
from engine.games import game_of
from sessions.rooms import presence
from sessions.rooms.members import enter
from sessions.rooms.room import Room
from sessions.session import Session
from sessions.tables.table import Player, Table


def new_table(log, rules=None, people=2, bots=0, name="Test night", seed=1):
    rules = rules or trinity.Rules()
    session = Session.open(
        log, "playtest" if isinstance(rules, trinity.Rules) else "practice", name
    )
    bot = game_of(rules).usual_bot
    players = [Player(session.add_player(f"Player {n + 1}")) for n in range(people)]
    table = Table.open(session, rules, players + [Player.new_bot(bot) for _ in range(bots)])
    table.start_deal(table.turn, seed=seed)
    return table


def new_room(log, people, kind="class"):
    room = Room.open(Session.open(log, kind, "Test room"))
    for number in range(people):
        enter(log, room.code, f"device {number}", "school")
    room.refresh()
    return room


def everyone_is_here(room):
    for number in range(len(room.members)):
        presence.mark(room.log, f"device {number}", "play/room")


def move(table, text=None, rng=None):
    """Play the given move, or a bot's choice, for whoever is to move."""
    state, player = table.deal.state, table.to_move
    text = text or table.game.bots[table.game.usual_bot](
        state.view(state.to_move), rng or Random(1)
    )
    table.play(player, str(text), table.turn, "bot" if table.bot_for(player) else "person")


def finish(table, clock=None, seconds=5):
    rng = Random(table.turn)
    while table.in_play:
        if clock:
            clock.wait(seconds)
        move(table, rng=rng)


def stored_bytes(log):
    return b"".join(path.read_bytes() for path in log.folder.rglob("*") if path.is_file())
