"""What programs may rely on. A name may be added here, but never taken away or changed."""

import inspect
from dataclasses import fields
from importlib import import_module

import pytest
import typer

from blufflab import library
from blufflab.cli import app
from engine import liars, trinity
from playtests.facts.rows import ALL_ROW_TYPES
from widgets.core import pages

NAMES = {
    "engine": (
        "Card Category HandValue IllegalMoveError UnreadableError best_five(cards) "
        "compare(first,second) evaluate(cards) evaluate_many(hands) frequencies(jokers) liars "
        "parse_cards(text) trinity"
    ),
    "engine.liars": (
        "BOTS Claim Move Rules State View chance(claim,kept,gone,.jokers) "
        "start(players,rules,.seed,.deck,.opener)"
    ),
    "engine.trinity": "BOTS Evening Move Rules State View start(players,rules,.seed,.deck,.stacks)",
    "playtests": (
        "actions(data,source) deals(data,source) example() load(data,source) sessions(data,source)"
    ),
    "playtests.measures": (
        "action_mix(frames) action_shares(frames,by) action_uses(frames) attacks(frames) "
        "authors_claims(frames) best_dealt_wins(frames) betting(frames) comebacks(frames) "
        "comments(frames,containing) compare(first,second) deal_length(frames) "
        "deck_runs_out(frames) ended_by_folds(frames) favourite_actions(frames) "
        "kingmaking(frames) lead_changes(frames) learning(frames) lock_rate(frames) "
        "lock_results(frames) opening_sizes(frames) play_by_player(frames) "
        "play_by_version(frames) playtest_list(frames) ratings(frames) ratings_by_length(frames) "
        "ratings_by_winning(frames) seat_advantage(frames) sequences(frames) "
        "time_by_action(frames) time_by_experience(frames) time_by_phase(frames) "
        "time_by_practice(frames) time_by_round(frames) trouble(frames,by) waiting(frames) "
        "winning_hands(frames) wins_by_seat(frames)"
    ),
    "playtests.lab": (
        "decisive_actions(rules,deals,seed) duel(first,second,deals,.rules,.seed,.executor) "
        "searcher(effort) simulate(deals,.players,.rules,.bots,.seed,.executor,.save,.data) "
        "sweep(option,values,rules) without(bot,use)"
    ),
    "widgets": (
        "check(occasion) class_board() class_claims() count_hands() dashboard() "
        "deal_hands(jokers) guided_round() hand_picker(jokers) host_rooms() import_export() "
        "join_box() ladder(jokers) liars_poker() odds(after_a_draw) playtest_list() "
        "practice(*skills) printable(sheet) question_editor() questionnaire() recorder() room() "
        "rules_lab(*bots) trinity_poker() version_editor()"
    ),
}
COMMANDS = {
    "serve": "--port --lan --no-browser --notebooks --data",
    "lab": "--data",
    "simulate": (
        "--deals --players --seed --version --sweep --bot --study --study-deals --workers --data"
    ),
    "import": (
        "--preview --day-first --month-first --minutes --seconds --hours-are-minutes --date "
        "--playtest --encoding --skip-conflicts --data"
    ),
    "export": "--no-names --source --data",
    "summary": "--json --source --data",
    "report": "--source --data",
}
COLUMNS = {
    "sessions": "session name date place source version rules purpose",
    "players": "session player name experience",
    "deals": (
        "deal session source version rules number players people finished group started seconds "
        "ended_by winning_hand pot lead_changes comeback kingmaker luck_gap deck_out notes"
    ),
    "seats": (
        "deal player seat bot won chips bought_in hand best_dealt opening locked folded "
        "hit_early lost_top lost_bottom own_seconds waited waited_locked waited_folded"
    ),
    "actions": (
        "deal number round phase seat player by action legal target target_player cards amount "
        "began ended seconds warning"
    ),
    "rounds": "deal round seconds",
    "stamps": "deal stamp round phase action at note",
    "answers": "session player deal topic question kind rating text at",
}
ROUTES = (
    "/host/analyse-it-yourself /board /dashboard /host/data /host/lab /host/pack/chart "
    "/host/pack/parents /host/pack/plans /host/pack/playtest /host/pack/rules "
    "/host/pack/worksheets /playtests /host/questions /record /rooms /host/versions "
    "/host/what-bots-found /play/trinity"
)
OPEN_ROUTES = (
    "/ /lessons/1-meet-the-hands /lessons/2-who-wins /lessons/3-why-that-order "
    "/lessons/4-jokers-are-wild /lessons/5-liars-poker /lessons/6-should-i-call "
    "/lessons/check-after /lessons/check-before /feedback /play/liars /join"
)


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
        "allow_lock allow_pass ante jokers max_bet max_raises min_bet open_discards points "
        "recover_other rotate_lead rounds scoring stack"
    )
    assert (
        " ".join([*liars.BOTS, *trinity.BOTS])
        == "gentle odds strong gentle lock four attack draw hold raid strong"
    )


def test_commands_and_flags():
    commands = typer.main.get_command(app).commands
    flags = {n: {o for p in c.params for o in p.opts if o[0] == "-"} for n, c in commands.items()}
    assert flags == {name: set(text.split()) for name, text in COMMANDS.items()}


def test_columns():
    assert {name: " ".join(row._fields) for name, row in ALL_ROW_TYPES.items()} == COLUMNS


def test_routes_and_who_may_open_them():
    notebooks = library.notebooks_in(library.shipped())
    assert {pages.route_of(n) for n in notebooks if not pages.is_public(n)} == set(ROUTES.split())
    assert {pages.route_of(n) for n in notebooks if pages.is_public(n)} == set(OPEN_ROUTES.split())


def test_the_api_page_names_everything():
    page = (library.shipped().parent / "docs" / "api.md").read_text(encoding="utf-8")
    page += (library.shipped().parent / "docs" / "measures.md").read_text(encoding="utf-8")
    public = [name for module in NAMES for name in import_module(module).__all__]
    assert [name for name in public if f"`{name}" not in page] == []
