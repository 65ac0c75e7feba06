import pytest

import playtests
from engine import Category, liars
from playtests import measures
from playtests.frames.liars import read_liars
from tests.playtests.support import class_game
from tests.sessions.support import finish, move, new_table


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
    people = measures.bluffers(frames).drop(columns="name")
    assert people.to_numpy().tolist() == [[1, 1, 1, 1, 1, 0, 0], [1, 0, 0, 0, 1, 1, 1]]
    assert playtests.load(log.folder).deals.empty
    with pytest.raises(ValueError, match="no game 'whist'"):
        playtests.load(log.folder, game="whist")


def test_bots_and_stacked_packs_stay_out_of_the_odds(log):
    finish(class_game(log, liars.Rules(featured=[Category.FLUSH], points=2)))
    frames = read_liars(log)
    assert frames.claims["stacked"].all()
    assert measures.truth_by_odds(frames).empty
    assert measures.calls_by_odds(frames).empty
    finish(new_table(log, liars.Rules(), people=1, bots=1))
    frames = read_liars(log)
    own = frames.claims.query("by == 'person' and turn == 1 and not stacked")
    assert measures.truth_by_odds(frames)["n"].sum() == len(own) > 0


def test_a_classs_claims_can_go_out_with_numbers_for_ids(log):
    finish(table := class_game(log))
    finish(class_game(log, seed=2))
    frames = read_liars(log).where(session=table.session)
    claims = frames.anonymous_claims()
    assert claims["true"].tolist() == frames.claims["true"].tolist()
    assert {*claims["player"], *claims["answerer"]} == {1, 2}
    assert {*claims["game"], *claims["session"]} == {1}
    lies = measures.bluffs(frames).eval("estimate * n").sum()
    assert lies == pytest.approx((~claims["true"]).sum())
