"""Students' pages in other languages, on the narrowest phone."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from blufflab import library
from tests import pseudo_language
from tests.browser.support import READY, click, fits, follow, make_room, see, settle, tap, visit
from tests.serving import Kit
from widgets.core.pages import is_translated, route_of

SAID = """() => {
  const said = [document.title];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const isCode = texts.currentNode.parentElement.closest("script, style, code, .bl-source");
    if (!isCode) said.push(texts.currentNode.data.trim());
  }
  for (const element of document.querySelectorAll("*")) {
    said.push(...["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name)));
    for (const part of ["::before", "::after"]) {
      said.push(getComputedStyle(element, part).content.match(/^"(.*)"/)?.[1]);
    }
  }
  return said.filter(Boolean);
}"""
CLIPPED = """() => {
  const clipped = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const parent = texts.currentNode.parentElement;
    if (!parent.checkVisibility() || parent.closest(".bl-unseen, svg")) continue;
    const range = document.createRange();
    range.selectNodeContents(texts.currentNode);
    const text = range.getBoundingClientRect();
    for (let box = parent; box && text.width; box = box.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(box);
      if (overflowX === "auto" || box.clientWidth === 1) break; // it scrolls, or is only spoken
      const isFrame = box.matches("button, .bl-button, .bl-box, .bl-seat, .bl-felt, html");
      const holds = isFrame || overflowX !== "visible";
      const edge = box.getBoundingClientRect();
      const isTooWide = text.left < edge.left - 1 || text.right > edge.right + 1;
      const isTooTall = overflowY !== "visible" && text.bottom > edge.bottom + 2;
      if (holds && (isTooWide || isTooTall)) clipped.push(texts.currentNode.data.trim());
    }
  }
  return clipped;
}"""
ON_OFFER = ":is([data-focus] button, button[data-focus], .bl-hand .bl-main)[data-do]"
TAPS = {"lessons/1-meet-the-hands": 12, "lessons/3-why-that-order": 7, "lessons/5-liars-poker": 8}


def faults_on(page):
    untranslated = pseudo_language.untranslated(page.evaluate(SAID))
    clipped = {f"clipped: {text}" for text in page.evaluate(CLIPPED)}
    return untranslated | clipped | (set() if fits(page) else {"it scrolls sideways"})


def test_a_pseudo_language_leaves_nothing_in_english_and_nothing_clipped(device, tmp_path):
    pseudo_language.write_to(tmp_path)
    pages = list(filter(is_translated, library.notebooks_in(library.shipped())))
    assert len(pages) >= 18
    faults, rng = {}, Random(0)
    with Kit(tmp_path) as kit:
        student, teacher = device(kit, width=360), device(kit, host=True, width=360)
        for page in (student, teacher):
            page.emulate_media(reduced_motion="reduce")
            visit(page, f"/?language={pseudo_language.CODE}")
        for name in [*pages, "no/such-page"]:
            page = teacher if name.startswith("host/") else student
            visit(page, route_of(name))
            found = faults_on(page)
            for _ in range(TAPS.get(name, 0)):
                offers = page.locator(".bl-output").first.locator(ON_OFFER)
                offers.first.wait_for()
                offers.nth(rng.randrange(max(1, offers.count()))).click()
                settle(page)
                found |= faults_on(page)
            faults |= {name: found} if found else {}
        student.locator("h1").evaluate("h => h.textContent = 'Untranslated' + 'g'.repeat(60)")
        student.add_style_tag(content="h1 { overflow-wrap: normal !important }")
        assert len(faults_on(student)) >= 2, "the checks themselves must be able to fail"
    assert faults == {}


def choose(page, language, within="header"):
    page.locator(f"{within} .bl-languages summary").click()
    follow(page, language, exact=True)


def test_the_sheets_have_as_many_pages_in_spanish(kit, device):
    teacher = device(kit, host=True, width=1366)
    for sheet, pages in {"chart": 1, "rules": 1, "parents": 1, "worksheets": 2}.items():
        visit(teacher, f"/host/pack/{sheet}?language=es")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", teacher.pdf(format=paper))) == pages, sheet


@pytest.mark.parametrize(
    ("accepted", "heading"), [("es-MX,en;q=0.5", "El curso"), ("tlh,*", "The course")]
)
def test_the_browsers_language_is_the_default_for_students_pages_only(
    kit, device, accepted, heading
):
    page = device(kit, host=True)
    page.set_extra_http_headers({"Accept-Language": accepted})
    visit(page, "/lessons/course")
    expect(page.locator("h1")).to_contain_text(heading)
    visit(page, "/rooms")
    see(page, "Make a room")
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_a_class_sets_the_language_and_a_student_switches_in_mid_game(kit, device):
    teacher, ana, ben = device(kit, host=True, width=1366), device(kit), device(kit)
    code = make_room(teacher, "class")
    teacher.get_by_label("Students’ language").select_option("es")
    settle(teacher)
    see(teacher, "Escanea, o entra en")
    for student in (ana, ben):
        student.goto(f"/join?code={code}")
        see(student, "Ya estás dentro")
        student.wait_for_function(READY)
    tap(teacher, "Seat everyone")
    tap(teacher, "Start all tables")
    see(ben, "Ver la escala de manos")
    choose(ben, "English")
    see(ben, "Show the ladder of hands")
    see(ana, "Ver la escala de manos")
    assert ana.locator(".bl-seat").count() == ben.locator(".bl-seat").count() == 3

    visit(teacher, "/board")
    tap(teacher, "Pause all screens")
    see(ben, "Look up.")
    choose(ben, "Español", within="dialog")
    see(ben, "Levanta la vista.")
    tap(teacher, "Resume all screens")

    visit(ana, "/lessons/1-meet-the-hands#Name-that-hand")
    expect(ana.get_by_role("heading", name="Nombra la mano")).to_be_in_viewport()
    tap(ana, "Repartir mis cartas")
    tap(ana, "Pareja", exact=True)
    click(ana, '[aria-label="una pareja de ases"]')
    choose(ana, "English")
    see(ana, "opened with a pair of aces.")
