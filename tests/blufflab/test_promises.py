"""What the manual shows, and programs may therefore rely on. It may only be added to."""

import inspect
import re
from dataclasses import fields
from importlib import import_module

import pytest
import typer

from blufflab import library, policy
from blufflab.cli import app
from engine import liars, trinity
from playtests.frames.rows import ALL_ROW_TYPES
from widgets.core import pages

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
    "engine.hands.wording": "headline(value) in_words(hand)",
    "engine.languages": "_(message) ngettext(singular,plural,count) number(value,decimals)",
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
COMMANDS = {
    "serve": "--port --public-url --lan --no-browser --notebooks --data",
    "lab": "--data",
    "site": "--only --version --alternate --invitation --contact --notebooks --runtime --data",
    "translate": "--notebooks --data",
    "simulate": (
        "--deals --players --seed --version --sweep --bot --study --study-deals --workers --data"
    ),
    "import": (
        "--preview --day-first --month-first --minutes --seconds --hours-are-minutes --date "
        "--playtest --encoding --header-rows --skip-conflicts --column --skip-odd-cells --yes "
        "--no --data"
    ),
    "take-back": "--list --data",
    "export": "--no-names --with-versions --source --data",
    "summary": "--json --source --data",
    "report": "--no-names --source --notebooks --data",
    "restore": "--data",
}
COLUMNS = {
    "sessions": "session name date place source version rules purpose",
    "players": "session player name experience",
    "deals": (
        "deal session source version rules number players people finished group started seconds "
        "ended_by winning_hand pot lead_changes comeback kingmaker luck_gap deck_out notes "
        "opening_seconds cards_seconds betting_seconds"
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
    "answers": "session player deal topic question kind rating text at given scale version",
}
ROUTES = {
    "/": "home",
    "/join": "play/room",
    "/feedback": "play/feedback",
    "/rooms": "host/rooms",
    "/board": "host/board",
    "/playtests": "host/playtests",
    "/record": "host/record",
    "/dashboard": "dashboards/debrief",
    "/lessons/2-who-wins": "lessons/2-who-wins",
    "/play/liars": "play/liars",
}
OPTIONS = {
    liars: "featured jokers kickers points top",
    trinity: (
        "actions allow_lock allow_pass ante face_up hand_size house_rules jokers max_bet "
        "max_raises min_bet open_discards phases recover_other rotate_lead rounds scoring shared "
        "stack wins"
    ),
}
BOTS = {liars: "gentle odds strong", trinity: "gentle lock four attack draw hold raid strong"}
ROOT = library.shipped().parent
MANUAL = {
    path: path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
}


def arguments_of(function):
    return [
        {each.KEYWORD_ONLY: ".", each.VAR_POSITIONAL: "*"}.get(each.kind, "") + each.name
        for each in inspect.signature(function).parameters.values()
    ]


@pytest.mark.parametrize("module", NAMES)
def test_names_keep_their_arguments(module):
    """A dot marks an argument that is given only by keyword. More may follow those listed."""
    for promised in NAMES[module].split():
        name, *arguments = re.findall(r"[.*]?\w+", promised)
        value = getattr(import_module(module), name)
        if inspect.isfunction(value):
            assert arguments_of(value)[: len(arguments)] == arguments, name


@pytest.mark.parametrize("game", OPTIONS)
def test_rule_options_and_bots(game):
    assert set(OPTIONS[game].split()) <= {each.name for each in fields(game.Rules)}
    assert set(BOTS[game].split()) <= game.BOTS.keys()


@pytest.mark.parametrize("name", COMMANDS)
def test_commands_keep_their_flags(name):
    command = typer.main.get_command(app).commands[name]
    assert set(COMMANDS[name].split()) <= {flag for each in command.params for flag in each.opts}


@pytest.mark.parametrize("frame", COLUMNS)
def test_frames_keep_the_columns_of_an_exports_dictionary(frame):
    assert set(COLUMNS[frame].split()) <= set(ALL_ROW_TYPES[frame]._fields)


def test_routes_keep_their_pages():
    assert {route: pages.notebook_at(route) for route in ROUTES} == ROUTES
    assert set(ROUTES.values()) <= library.notebooks_in(library.shipped()).keys()


def test_a_guest_may_open_only_the_pages_that_the_manual_lists():
    public = set(filter(policy.is_public, library.notebooks_in(library.shipped())))
    games = {"play/liars", "play/room", "play/feedback", "play/trinity-practice"}
    assert public == {"home", *pages.LESSONS, *games}


def test_the_manual_shows_all_that_is_pinned_and_all_that_is_exported():
    code = re.findall(r"```.*?```|`[^`]+`", " ".join(MANUAL.values()), re.DOTALL)
    shown = set(re.findall(r"[-/\w]+", " ".join(code)))
    names = {each.partition("(")[0] for text in NAMES.values() for each in text.split()}
    words = " ".join([*COMMANDS, *COMMANDS.values(), *ROUTES, *OPTIONS.values(), *BOTS.values()])
    assert (names | set(words.split())) - shown == set()
    exported = {name for each in NAMES for name in getattr(import_module(each), "__all__", ())}
    assert exported - names == set()


def test_the_manuals_links_lead_somewhere():
    def anchors_in(text):
        headings = re.findall("(?m)^#+ (.+)", text)
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

    broken = []
    for page, text in MANUAL.items():
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            if not target.exists() or (anchor and anchor not in anchors_in(MANUAL[target])):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []
