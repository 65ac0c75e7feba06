"""Class lists as schools keep them. All names are made up."""

from pathlib import Path

import pytest

from sessions.classes import class_lists
from sessions.classes.roster import Entry
from sessions.sheets.kinds import Kind

LISTS = Path(__file__).parent / "fixtures" / "class-lists"
THREE = ["Ansa Virtanen", "Borwin Okoye", "Celeste Marsh"]
SORTABLE = ["Virtanen, Ansa", "Okoye, Borwin", "Marsh, Celeste"]
GERMANS = ["Jorinde Falkenrath", "Anselm Steinmüller", "Wiebke Steinmüller"]
SPANIARDS = ["José Peña Gil", "Ana Gil"]
RUSSIANS = ["Яна Белова", "Артём Громов", "Мила Данилова", "Илья Ершов"]
GERMAN_ROWS = "3101;Falkenrath;Jorinde;7b\n3102;Steinmüller;Anselm;7b\n3103;Steinmüller;Wiebke;7b"


def read_list(*arguments, **options):
    return class_lists.read_list(*arguments, **options).checked_entries()


@pytest.mark.parametrize(
    ("given", "names", "ids"),
    [
        ("class-google-classroom.csv", THREE, ",,"),
        ("class-canvas-no-sis.csv", SORTABLE, "7101,7102,7103"),
        ("class-lastfirst.csv", SORTABLE, "50412,50413,50527"),
        ("class-german.csv", GERMANS, "3101,3102,3103"),
        ("class-role-column.txt", THREE, ",,"),
        ("class-with-teacher.csv", THREE[:2], "90001,90002"),
        ("Id;Name\n50 412;Ansa Virtanen\n5.0413E+04;Borwin Okoye", THREE[:2], "50412,50413"),
        ("class-russian.csv", RUSSIANS, "Б-1041,Г-1077,Д-1102,Е-1130"),  # noqa: RUF001
        ("Jan;de Vries\nTim;van der Berg", ["Jan de Vries", "Tim van der Berg"], ","),
        ("Name,Tutor\nAda,Mrs Hill\nBo,Mr Dale", ["Ada", "Bo"], ","),
        ("Schülernummer;Nachname;Rufname;Lerngruppe\n" + GERMAN_ROWS, GERMANS, "3101,3102,3103"),
        ("Nr.;Familie;Kind;Stufe\n" + GERMAN_ROWS, GERMANS, "3101,3102,3103"),
        ("Nachname;Vorname\nFalkenrath;Jorinde\nSteinmüller;Anselm", GERMANS[:2], ","),
        ("Name,Candidate number\nAnsa Virtanen,4411\nBorwin Okoye,4412", THREE[:2], "4411,4412"),
        ("1\tAnsa Virtanen\t00123\n2\tBorwin Okoye\t00124", THREE[:2], "00123,00124"),
        ("1\tAnsa Virtanen\t00123\n", THREE[:1], "00123"),
        ("Ansa Virtanen\t8B\t00123\nBorwin Okoye\t8B\t00124", THREE[:2], "00123,00124"),
        ("Ansa Virtanen\tStudent\nBorwin Okoye\tStudent\nDov Ingram\tTeacher", THREE[:2], ","),
        (
            "Name,ID,Class\nAnsa Virtanen,,8B\nBorwin Okoye,12,8B\nCeleste Marsh,13,8B",
            THREE,
            ",12,13",
        ),
        ("Name,Quiz\nAnsa Virtanen,85\nBorwin Okoye,60", THREE[:2], ","),
        ("Ansa Virtanen <ansa@example.org>\nBorwin Okoye <b@example.org>", THREE[:2], ","),
        ("ansa virtanen\nborwin okoye", ["ansa virtanen", "borwin okoye"], ","),
        ("Élèves\nAnsa Virtanen\nBorwin Okoye", THREE[:2], ","),
        ("ALUMNOS\nZoe\nAda\nBo\nCy", ["Zoe", "Ada", "Bo", "Cy"], ",,,"),
        ("Alumno/a\nPeña, José\nGil, Ana", ["José Peña", "Ana Gil"], ","),
        ("Apellidos y nombre\nPeña, José\nGil, Ana", ["José Peña", "Ana Gil"], ","),
        ("Apellidos, Nombre\nPeña, José\nGil, Ana", ["José Peña", "Ana Gil"], ","),
        ("Nombre\nJosé\nAna", ["José", "Ana"], ","),
        ("Nº;Apellidos;Nombre;NIA\n1;Peña Gil;José;7\n2;Gil;Ana;9", SPANIARDS, "7,9"),
        ("Nombre;Primer apellido;Segundo apellido\nJosé;Peña;Gil\nAna;Gil;", SPANIARDS, ","),
        ("Schüler*innen\nZoe\nAda", ["Zoe", "Ada"], ","),
        ("Zoe\nAda\nBo\nCy\nDee", ["Zoe", "Ada", "Bo", "Cy", "Dee"], ",,,,"),
    ],
)
def test_lists_as_they_are_brought(given, names, ids):
    content = given.encode() if "\n" in given else (LISTS / given).read_bytes()
    assert read_list("list", content) == list(map(Entry, ids.split(","), names))


def test_the_teacher_overrules_a_column_the_header_and_the_encoding():
    content = "Muñoz,Ada,41\nZapata,Bo,42\n".encode("cp850")
    chosen = {0: Kind("last"), 1: Kind("first"), 2: Kind("left out")}
    assert read_list("list", content, "cp850", range(0), chosen)[0] == Entry("", "Ada Muñoz")
    assert read_list("list", content, "cp850", range(1), chosen) == [Entry("", "Bo Zapata")]


@pytest.mark.parametrize(
    ("computers", "saved_in", "names"),
    [
        (
            "UTF-8",
            "cp1252",
            ["José Muñoz", "Iñaki Ibáñez", "Ana Peña", "Pedro Ruiz", "Sofía Ortega"],
        ),
        ("cp1252", "cp1252", ["Chloé Lefèvre", "Maëlle Noël"]),
        ("cp1250", "cp1250", ["Michał Zieliński", "Paweł Woźniak"]),
        ("cp1251", "utf-8", RUSSIANS),
        ("UTF-8", "cp1251", RUSSIANS),
        ("UTF-8", "cp932", ["山田 太郎", "佐藤 さくら", "鈴木 健太"]),
    ],
)
def test_a_short_list_that_excel_saved_keeps_its_accents(monkeypatch, computers, saved_in, names):
    monkeypatch.setattr("locale.getencoding", lambda: computers)
    entries = read_list("list.csv", "\r\n".join(names).encode(saved_in))
    assert [each.name for each in entries] == names


def test_an_address_is_not_kept_even_if_it_is_chosen():
    content = b"Name,Mail\nAda,ada@example.org\n"
    assert read_list("list", content, chosen={1: Kind("id")}) == [Entry("", "Ada")]


@pytest.mark.parametrize(
    "text",
    [
        "S01 Zoë North\nS02 Al South",
        "S01\tZoë North\tzoe@example.org\r\n\r\nS02\tAl South\tal@example.org\r\n",
        "1. Zoë North (S01)\n2. Al South (S02)",
        "Class 7B\n\nLast Name;First Name;Student ID;E-mail\nNorth;Zoë;S01;z@x.org\nSouth;Al;S02;",
        "Student,ID,SIS User ID\n Points Possible,,\nZoë North,901,S01\nAl South,902,S02\n",
        "No.,Surname,Forename,Student number\n1,North,Zoë,S01\n2,South,Al,S02",
        "Id,Name\nS01,Zoë North\nS02,Al South\n,Total: 2",
        "S01 Zoë North\nS02 Al South\n2 students",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_class_list_reads_the_same_however_it_is_kept(text, encoding):
    entries = read_list("list.csv", text.encode(encoding))
    assert entries == [Entry("S01", "Zoë North"), Entry("S02", "Al South")]


def test_a_name_with_a_comma_stays_whole():
    assert read_list("a", b"North, Zoe\nSouth, Al")[0] == Entry("", "North, Zoe")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has 0"),
        ("7 Al\n7 Bo", "have the id 7"),
        ("Al\n" * 151, "has 151"),
        ("77", "no name"),
        ("Id,Name\n1.2E+11,Al", "has rounded"),
    ],
)
def test_a_list_that_cannot_be_used_says_why(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_list("list.csv", text.encode(), "utf-8")


@pytest.mark.parametrize(
    ("text", "place", "doubt"),
    [
        ("Ansa Virtanen <a@example.org>; Bo Okoye <b@example.org>", 1, "more students"),
        ("Prénom;Nom\nLéa;Dupont\nNoé;Martin", 0, "really the headings"),
        (
            "Primeiro apelido;Segundo apelido;Nome\nGarcía;López;María\nNúñez;Peña;Iñaki",
            2,
            "part of the students’ names",
        ),
    ],
)
def test_what_could_be_read_in_two_ways_is_asked(text, place, doubt):
    column = class_lists.read_list("list", text.encode()).table.columns[place]
    assert column.is_unsure
    assert doubt in column.note


def test_a_name_can_have_two_last_names():
    text = "Primer apellido;Segundo apellido;Nombre\nGarcía;López;María\nNúñez;Peña;Iñaki"
    chosen = dict(enumerate(map(Kind, ("last", "last", "first"))))
    names = [each.name for each in read_list("list", text.encode(), header=range(1), chosen=chosen)]
    assert names == ["María García López", "Iñaki Núñez Peña"]
