"""Building a site. The runtime here is a stand-in; the browser's tests use the real one."""

import base64
import hashlib
import io
import json
import re
import tarfile
import zipfile
from posixpath import dirname, join, normpath
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

from blufflab import cli, library
from blufflab.keys import host_key
from blufflab.site import compiling, runtime
from blufflab.site.building import build, write
from engine.trinity import Rules
from playtests import feedback
from playtests.design import Design
from sessions.session import Session
from sessions.versions import Version
from tests.serving import file_server
from widgets.site.builder import Plan

pytestmark = pytest.mark.slow
UNFOLD = {"tags": ["unfold"]}
PACKAGE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    for name in (*PACKAGE, "pyodide-lock.json"):
        (folder / name).write_text(name)
    (folder / "package.json").write_text(json.dumps({"version": runtime.VERSION}))
    return folder


@pytest.fixture(scope="module")
def course(package, tmp_path_factory):
    library.copy_to(folder := tmp_path_factory.mktemp("notebooks"))
    new = nbformat.v4
    lessons = {
        "café quiz #1 (b)": [
            new.new_markdown_cell(
                "# Ours\n\n[Go on](2-who-wins.ipynb#top) [No](../host/board.ipynb)"
            ),
            new.new_markdown_cell("The solution is 42.", metadata={"tags": ["host-only"]}),
            new.new_code_cell("print(1)", outputs=[new.new_output("stream", text="Ada scored 3")]),
        ],
        "typo": [
            new.new_code_cell("import widgets\nn = 2\nwidgets.ladder(n)", metadata=UNFOLD),
            new.new_code_cell("widgets.ladders()"),
        ],
        "crash": [new.new_code_cell("import os\nos._exit(1)")],
        "tables": [new.new_code_cell("import pandas")],
        "magic": [new.new_code_cell("%pip install x")],
    }
    for name, cells in lessons.items():
        nbformat.write(new.new_notebook(cells=cells), folder / "lessons" / f"{name}.ipynb")
    (folder / "lessons" / "broken.ipynb").write_text("{")
    return build(Plan("course"), folder, package)


def everything_in(files):
    [kit] = [content for name, content in files.items() if name.endswith("kit.zip")]
    with zipfile.ZipFile(io.BytesIO(kit)) as inside:
        return b"".join([*files.values(), *map(inside.read, inside.namelist())])


def pages_of(files):
    return {n: BeautifulSoup(f, "html.parser") for n, f in files.items() if n.endswith(".html")}


def test_every_link_is_relative_and_leads_to_a_file(course):
    files, _ = course
    assert {"index.html", "play/liars/index.html", "lessons/café quiz #1 (b)/index.html"} <= set(
        files
    )
    for name, page in pages_of(files).items():
        for tag in page.select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag["src"])
            assert not url.netloc
            assert not url.path or normpath(join(dirname(name), unquote(url.path))) in files, url
    own = pages_of(files)["lessons/café quiz #1 (b)/index.html"]
    assert own.find("a", string="Go on")["href"] == "../../lessons/2-who-wins/index.html#top"


def test_the_offline_copy_asks_for_each_file_as_the_links_do(course):
    files, _ = course
    first_line = files["offline.js"].decode().splitlines()[0]
    asked = json.loads(first_line.removeprefix("const SITE = ").removesuffix(";"))["files"]
    assert {unquote(urlsplit(url).path) for url in asked} <= set(files)
    link = pages_of(files)["lessons/course/index.html"].find("a", string="Ours")
    assert link["href"].removeprefix("../../") in asked


def test_a_course_has_pictures_at_once_no_chips_and_nothing_of_the_hosts(course):
    pages = pages_of(course[0])
    assert pages["lessons/1-meet-the-hands/index.html"].select(".bl-waiting svg.bl-card")
    for name, page in pages.items():
        assert not re.search(r"(?i)\bchips?\b|trinity", page.get_text(" ")), name
    assert not re.search(rb"The solution is|Ada scored", everything_in(course[0]))


def test_notebooks_that_cannot_run_in_a_browser_are_named(course):
    assert course[1] == [
        "Left out lessons/broken.ipynb: broken.ipynb cannot be read as a notebook.",
        "Left out lessons/magic.ipynb: “%pip install x” is not plain Python.",
        "Left out lessons/tables.ipynb: it imports pandas, which a site does not have.",
        "The cells of lessons/crash.ipynb crashed Python.",
        "A cell of lessons/typo.ipynb fails, and will show: "
        "AttributeError: module 'widgets' has no attribute 'ladders'",
        compiling.NOT_COMPILED,  # since this runtime cannot run
    ]


def test_a_teachers_own_lesson_has_its_picture_and_its_folded_code(course):
    page = pages_of(course[0])["lessons/typo/index.html"]
    assert "n = 2" in page.select_one("details.bl-unfold").get_text()
    assert "Five of a kind" in page.select_one(".bl-unfold + .bl-output .bl-waiting").get_text()


def site(*arguments):
    return CliRunner().invoke(cli.app, ["site", *map(str, arguments)], catch_exceptions=False)


def test_a_playtest_has_the_version_and_questions_but_nothing_else_from_the_log(
    log, package, tmp_path
):
    design, session = Design(log), Session.open(log, "playtest", "Night at Zelda’s")
    design.save(Version("Sixes", Rules(hand_size=6), "I suspect Quentin"))
    design.ask([question := feedback.new_question("text", "How was the sixth card?")])
    feedback.respond(session, session.add_player("Xiomara"), [(question, "Zonked")], [question])
    key, folder = host_key(log.folder), tmp_path / "site"
    site(folder, "--only=playtest", "--version=sixes", "--runtime", package, "--data", log.folder)
    files = {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*") if p.is_file()
    }
    found = everything_in(files)
    assert (b'"hand_size": 6' in found, b"How was the sixth card?" in found) == (True, True)
    private = ("Zelda", "Quentin", "Xiomara", "Zonked", key, session.id, str(tmp_path))
    assert [each for each in private if each.encode() in found] == []
    assert "record/index.html" in files
    assert not any(name.startswith("lessons/") for name in files)


def test_what_cannot_be_built_is_refused_and_makes_no_log(package, tmp_path):
    data, folder = tmp_path / "data", tmp_path / "site"
    for arguments, cause in (
        ([tmp_path], "log is inside"),
        ([folder, "--only=lessons"], "not 'lessons'"),
        ([folder, "--version=Nope"], "no rules version"),
        ([folder, "--runtime", tmp_path], "has no package.json"),
        ([folder, "--notebooks", tmp_path], "has no home.ipynb"),
    ):
        with pytest.raises(ValueError, match=cause):
            site("--runtime", package, *arguments, "--data", data)
    assert list(tmp_path.iterdir()) == []


def test_a_newer_build_replaces_only_the_older_one(tmp_path):
    def built(*names):
        return dict.fromkeys(names, b"new") | {"blufflab-site.json": json.dumps(names).encode()}

    (outside := tmp_path / "outside").write_text("mine")
    write(built("index.html", "assets-1/a.js"), folder := tmp_path / "site")
    (folder / "blufflab-site.json").write_text('["index.html", "assets-1/a.js", "../outside"]')
    (folder / "CNAME").write_text("mine")
    write(built("index.html", "assets-2/a.js"), folder)
    assert {p.name for p in folder.iterdir()} == {
        "CNAME",
        "index.html",
        "assets-2",
        "blufflab-site.json",
    }
    with pytest.raises(ValueError, match="CNAME is not from an earlier site"):
        write(built("CNAME"), folder)
    assert (outside.read_text(), (folder / "CNAME").read_text()) == ("mine", "mine")


def test_the_runtime_is_downloaded_once_and_only_with_its_checksum(package, tmp_path, monkeypatch):
    with tarfile.open(archive := tmp_path / "pyodide.tgz", "w:gz") as packed:
        packed.add(package, "package")
    monkeypatch.delenv(runtime.VARIABLE, raising=False)
    monkeypatch.setattr(runtime.platformdirs, "user_cache_path", lambda *_: tmp_path / "cache")
    with file_server(tmp_path) as server:
        monkeypatch.setattr(runtime, "URL", f"{server.url}/missing.tgz")
        with pytest.raises(ValueError, match=r"could not be downloaded.*--runtime"):
            runtime.files()
        monkeypatch.setattr(runtime, "URL", f"{server.url}/pyodide.tgz")
        with pytest.raises(ValueError, match="checksum"):
            runtime.files()
        checksum = base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode()
        monkeypatch.setattr(runtime, "SHA512", checksum)
        assert runtime.files() == runtime.files(package)
        archive.unlink()
        assert runtime.files() == runtime.files(package)
