"""The flags and columns that programs may rely on. They may only be added to."""

import typer

from blufflab.cli import app
from playtests.frames.rows import ALL_ROW_TYPES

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


def test_commands_and_flags():
    commands = typer.main.get_command(app).commands
    flags = {n: {o for p in c.params for o in p.opts if o[0] == "-"} for n, c in commands.items()}
    assert flags == {name: set(text.split()) for name, text in COMMANDS.items()}


def test_columns():
    assert {name: " ".join(row._fields) for name, row in ALL_ROW_TYPES.items()} == COLUMNS
