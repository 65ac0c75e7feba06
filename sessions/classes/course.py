"""A learner's way through the levels: their games, and what they answered in and after each."""

from itertools import count
from random import Random

from engine import liars
from engine.exercises.levels import Level
from sessions.classes.learner import Learner
from sessions.session import Session
from sessions.store.personal import Record
from sessions.tables.table import Player, Table


def levels_done(learner: Learner) -> set[int]:
    return levels_in(learner.notes("level/*"))


def levels_in(records: list[Record]) -> set[int]:
    return {int(each.key.removeprefix("level/")) for each in records}


def finish(learner: Learner, level: Level) -> None:
    with learner.log.transaction():
        learner.save(f"level/{level.number}")
        learner.log.personal.drop(learner.session, learner.player, f"playing/{level.number}")


def game_under_way(learner: Learner, level: Level) -> str | None:
    """The id of its table, from the deal until the step after the game is done."""
    return learner.note(f"playing/{level.number}").get("table")


def start_game(learner: Learner, level: Level, rng: Random) -> None:
    with learner.log.transaction():
        if game_under_way(learner, level):  # from another tab
            return
        table = open_game(Session(learner.log, learner.session), learner.player, level, rng)
        learner.save(f"playing/{level.number}", table=table.id)


def open_game(session: Session, player: str, level: Level, rng: Random) -> Table:
    """Against the level's bot, on a shuffle whose draw lets the person open."""
    table = Table.open(session, level.rules, [Player(player), Player.new_bot(level.bot)])
    seeds = count(rng.getrandbits(64))
    seed = next(each for each in seeds if liars.start(2, level.rules, seed=each).holder == 0)
    table.start_deal(table.turn, seed=seed)
    return table


def answer_key(table: Table, part: str, number: int) -> str:
    """``part`` is ``turn`` in the game and ``step`` after it."""
    return f"answer/{table.id}-{part}-{number}"


def answers_at(learner: Learner, table: Table, part: str) -> list[Record]:
    keys = f"answer/{table.id}-{part}-*"
    return learner.log.personal.find(keys, learner.session, learner.player)
