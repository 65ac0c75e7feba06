"""Small made-up sheets and games that several tests use."""

from engine import liars
from sessions.session import Session
from sessions.tables.table import Player, Table

WINNERS = "session,deal,players,first,winner,duration\n"
FORM = """\
session,name,The rules were clear.,Which action was least useful?,What was confusing or dull?
A,Iris,1,recover,Action 3 baffled me
A,Otto,2,recover,Who bets first?
A,Una,2,recover,
A,Wim,2,swap,
"""


def last_seat_wins(deals, rotating=True):
    rows = [
        f"A,{n + 1},4,{n % 4 * rotating + 1},{(n * rotating + 3) % 4 + 1},7:{n:02}"
        for n in range(deals)
    ]
    return WINNERS + "\n".join(rows) + "\n"


def class_game(log, rules=None, seed=1):
    session = Session.open(log, "class", "Year 9")
    players = [Player(session.add_player(name)) for name in ("Quillon", "Vesper")]
    table = Table.open(session, rules or liars.Rules(), players)
    table.start_deal(table.turn, seed=seed)
    return table
