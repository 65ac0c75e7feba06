"""The names that programs may rely on. One may be added, but never taken away or changed."""

import inspect
from dataclasses import fields
from importlib import import_module

import pytest

from blufflab import library
from engine import liars, trinity

NAMES = {
    "engine": (
        "Card Category HandValue IllegalMoveError UnreadableError best_five(cards) "
        "compare(first,second) evaluate(cards) evaluate_many(hands) frequencies(jokers) "
        "full_deck(jokers) liars "
        "parse_cards(text) trinity"
    ),
    "engine.liars": (
        "BOTS Claim Move Rules State View chance(claim,kept,gone,.jokers) "
        "start(players,rules,.seed,.deck,.opener)"
    ),
    "engine.selfcheck": "check(function)",
    "engine.trinity": (
        "ACTIONS Action BOTS Evening Move Rules State View start(players,rules,.seed,.deck,.stacks)"
    ),
    "playtests": (
        "actions(data,source) deals(data,source) example() load(data,source,.game) "
        "sessions(data,source)"
    ),
    "playtests.measures": (
        "action_mix(frames) action_shares(frames,by) action_uses(frames) attacks(frames) "
        "authors_claims(frames) best_dealt_wins(frames) betting(frames) comebacks(frames) "
        "comments(frames,containing) compare(first,second,*own) deal_length(frames) "
        "deck_runs_out(frames) ended_by_folds(frames) favourite_actions(frames) findings(frames) "
        "kingmaking(frames) lead_changes(frames) learning(frames) lock_rate(frames) "
        "lock_results(frames) opening_sizes(frames) play_by_player(frames) "
        "play_by_version(frames) playtest_list(frames) ratings(frames) ratings_by_length(frames) "
        "ratings_by_winning(frames) seat_advantage(frames) sequences(frames) "
        "time_by_action(frames) time_by_experience(frames) time_by_phase(frames) "
        "time_by_practice(frames) time_by_round(frames) trouble(frames,by) waiting(frames) "
        "winning_hands(frames) wins_by_seat(frames) estimate(frames,rows,value,by,kind,.among) "
        "bluffers(frames) bluffs(frames,by) calls_by_odds(frames) truth_by_odds(frames)"
    ),
    "playtests.lab": (
        "decisive_actions(rules,deals,seed) duel(first,second,deals,.rules,.seed,.executor) "
        "exploitability(bot,deals,.rules,.practice,.seed,.executor) "
        "search(goals,vary,.actions,.rules,.players,.shuffles,.seed,.executor) "
        "study(question,deals,.rules,.seed,.executor) "
        "searcher(effort) simulate(deals,.players,.rules,.bots,.seed,.executor,.save,.data) "
        "sweep(option,values,rules) without(bot,use,.rules)"
    ),
    "widgets": (
        "check(occasion) class_board() class_claims() count_hands() course_map() dashboard() "
        "deal_hands(jokers) guided_round() hand_picker(jokers) host_rooms() import_export() "
        "join_box() ladder(jokers) levels(*numbers) liars_poker(rules) odds(after_a_draw) "
        "use_language(code) bars(counts,title) class_game() hand_in() tally_hands(jokers) "
        "level(title,rules,.bot,.deals,.practice,.why,.lesson) "
        "playtest_list() question(prompt,.choices,.answer,.why,.cards,.pick,.within,.name) "
        "practice(*skills) printable(sheet) question_editor() questionnaire() recorder() room() "
        "filters(frames,.game) chart(measure,data,title,.says,.against,.needs,options) "
        "debrief(data) replay(deal,data) deal_list(data,by) comments(data) "
        "comparison(data,*measures) journal(data,*measures) results_link() "
        "studies(data) rules_lab(*bots) rules_search() "
        "trinity_poker(rules) trinity_practice() version_editor()"
    ),
}


def described(name, value):
    if not inspect.isfunction(value):
        return name
    arguments = [
        {each.KEYWORD_ONLY: ".", each.VAR_POSITIONAL: "*"}.get(each.kind, "") + each.name
        for each in inspect.signature(value).parameters.values()
    ]
    return f"{name}({','.join(arguments)})"


@pytest.mark.parametrize("name", NAMES)
def test_public_names_and_their_arguments(name):
    """A dot marks an argument that is given only by keyword."""
    module = import_module(name)
    assert {described(n, getattr(module, n)) for n in module.__all__} == set(NAMES[name].split())


def test_rule_options_and_bots():
    options = {each.name for each in (*fields(trinity.Rules), *fields(liars.Rules))}
    assert " ".join(sorted(options)) == (
        "actions allow_lock allow_pass ante face_up featured hand_size house_rules jokers kickers "
        "max_bet max_raises min_bet open_discards phases points recover_other rotate_lead rounds "
        "scoring shared stack top wins"
    )
    assert (
        " ".join([*liars.BOTS, *trinity.BOTS])
        == "gentle odds strong gentle lock four attack draw hold raid strong"
    )


def test_the_api_page_names_everything():
    page = (library.shipped().parent / "docs" / "api.md").read_text(encoding="utf-8")
    page += (library.shipped().parent / "docs" / "measures.md").read_text(encoding="utf-8")
    public = [name for module in NAMES for name in import_module(module).__all__]
    assert [name for name in public if f"`{name}" not in page] == []
