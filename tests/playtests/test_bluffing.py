import csv
import io

import pytest

import playtests
from engine import Category, liars
from playtests.bluffing import questions
from playtests.bluffing.exporting import claims_csv
from playtests.bluffing.frames import read_liars
from sessions.session import Session
from sessions.tables.table import Player, Table
from tests.sessions.support import finish, move, new_table, stored_bytes


def class_game(log, rules=None, seed=1):
    session = Session.open(log, "class", "Year 9")
    players = [Player(session.add_player(name)) for name in ("Quillon", "Vesper")]
    table = Table.open(session, rules or liars.Rules(), players)
    table.start_deal(table.turn, seed=seed)
    return table


def test_each_claim_is_a_row_once_its_round_is_over(log):
    table = class_game(log)
    opener = table.to_move
    for text in ("claim high card", "accept", "discard", "claim five aces"):
        move(table, text)
    assert playtests.load(log.folder, game="liars").claims.empty
    move(table, "liar")
    frames = playtests.load(log.folder, game="liars")
    claims = frames.claims
    assert claims[["turn", "true", "called", "forced"]].to_numpy().tolist() == [
        [1, True, False, False],
        [2, False, True, False],
    ]
    assert claims["chance"].tolist() == [1, pytest.approx(6 / 3_162_510)]
    assert (claims["player"][0], claims["answerer"][1]) == (opener, opener)
    people = questions.by_player(frames).drop(columns="name")
    assert people.to_numpy().tolist() == [[1, 1, 1, 1, 1, 0, 0], [1, 0, 0, 0, 1, 1, 1]]
    assert playtests.load(log.folder).deals.empty
    with pytest.raises(ValueError, match="no game 'whist'"):
        playtests.load(log.folder, game="whist")


def test_bots_and_stacked_packs_stay_out_of_the_odds(log):
    finish(class_game(log, liars.Rules(featured=[Category.FLUSH], points=2)))
    frames = read_liars(log)
    assert frames.claims["stacked"].all()
    assert questions.truth_by_odds(frames).empty
    assert questions.calls_by_odds(frames).empty
    finish(new_table(log, liars.Rules(), people=1, bots=1))
    frames = read_liars(log)
    own = frames.claims.query("by == 'person' and turn == 1 and not stacked")
    assert questions.truth_by_odds(frames)["n"].sum() == len(own) > 0


def test_a_classs_claims_go_out_without_names_or_ids(log):
    finish(table := class_game(log))
    finish(class_game(log, seed=2))
    frames = read_liars(log).where(session=table.session)
    content = claims_csv(frames)
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert sum(int(row["true"]) for row in rows) == frames.claims["true"].sum()
    assert {row["player"] for row in rows} == {"1", "2"}
    for secret in ("Quillon", "Year 9", table.id, table.session, *table.people):
        assert secret.encode() in stored_bytes(log)
        assert secret.encode() not in content
