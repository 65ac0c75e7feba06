"""A teacher prepares, runs the 45-minute plan with three students, and takes the results home."""

import csv
import re

from playwright.sync_api import expect

from sessions.store.log import Log
from sessions.tables.table import Table
from tests.browser.support import (
    READY,
    check_page,
    download,
    follow,
    see,
    settle,
    take_turn,
    tap,
    visit,
)


def send_class(teacher, students, label, route):
    teacher.get_by_label("Send the class to").select_option(label=label)
    tap(teacher, "Send", exact=True)
    for page in students:
        page.wait_for_url(f"**{route}")
        page.wait_for_function(READY)
    check_page(students[0])


def take_check(page):
    for number in range(1, 13):
        see(page, f"Question {number} of 12")
        page.locator("[data-focus] button").first.click()
    return int(re.match(r"\d+", page.locator("[data-key=done] h2").inner_text())[0])


def tab_to(page, selector):
    for _ in range(200):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"the keyboard never reached {selector}")


def practise_by_keyboard(page):
    """One question in each of lesson 1's practices: an option, five cards, and an order."""
    for skill, picks in (("Name", 0), ("Build", 5), ("Put", 3)):
        practice = f'[aria-label^="Practice: {skill}"]'
        for _ in range(picks):
            tab_to(page, f'{practice} [data-focus] [aria-pressed="false"]')
            page.keyboard.press("Space")
            settle(page)
        tab_to(page, f"{practice} [data-focus] .bl-button")
        page.keyboard.press("Enter")
        expect(page.locator(f"{practice} [data-key=next]")).to_be_focused()


def vote_on_a_claim(teacher, students):
    tap(teacher, "Ask the class")
    tap(teacher, "Put it on every screen")
    for page, vote in zip(students, ("Believe", "Believe", "Liar!"), strict=True):
        page.get_by_role("dialog").get_by_role("button", name=vote).click()
        see(page, "Your answer is in")
    students[0].keyboard.press("Escape")
    expect(students[0].get_by_role("dialog")).to_be_visible()
    check_page(students[0])
    see(teacher, "3 of 3 answered")
    for button in ("Show the spread", "Reveal"):
        tap(teacher, button)
    see(students[0], "This time it was")
    check_page(teacher)
    tap(teacher, "End the question")
    expect(students[0].get_by_role("dialog")).to_have_count(0)
    tap(teacher, "Projector: no names")


def play_a_game(kit, students):
    for _ in range(50):
        with Log(kit.data) as log:
            table = Table(log, log.streams("liars")[-1].id)
            names = log.personal.names(table.session)
        if table.deal.end:
            return
        page = students[names[table.to_move]]
        expect(page.locator(".bl-game")).to_have_attribute("data-turn", str(table.turn))
        take_turn(page)


def test_a_teacher_runs_the_period(kit, device):
    teacher = device(kit, host=True, width=1366)
    visit(teacher, "/")
    follow(teacher, "Read the 45-minute plan")
    for sheet, pages in (("Plans", 3), ("Chart", 1), ("Rules sheet", 1), ("Worksheets", 2)):
        follow(teacher, sheet, exact=True)
        check_page(teacher)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", teacher.pdf(format=paper))) == pages, sheet
    follow(teacher, "Rooms")
    tap(teacher, "Make the room")
    teacher.get_by_label("Points that end the game").select_option("1")
    settle(teacher)
    code, students = teacher.locator(".bl-room-code").inner_text(), {}
    for _ in range(3):
        page = device(kit)
        visit(page, f"/join?code={code}")
        students[page.locator(".bl-alias").inner_text()] = page
    (name, first), *_ = students.items()
    everyone = list(students.values())
    check_page(teacher)

    follow(teacher, "Lessons and progress")
    send_class(teacher, everyone, "Check before", "/check-before")
    before = take_check(first)
    send_class(teacher, everyone, "1 Meet the hands", "/1-meet-the-hands")
    practise_by_keyboard(first)
    for button in ("Deal my cards", "Pair", "a pair of aces"):
        tap(everyone[1], button, exact=True)
    see(everyone[1], "Bot Fox called")
    check_page(everyone[1])
    check_page(first)
    row = teacher.get_by_role("row", name=name)
    expect(row).to_contain_text("1 Meet the hands")
    expect(row.locator(".bl-begun, .bl-wrong")).to_have_count(3)

    send_class(teacher, everyone, "3 Why that order?", "/3-why-that-order")
    for page in everyone[:2]:
        for button in ("Pair", "Two pair", "Flush", "Deal 100"):
            tap(page, button, exact=True)
    tap(first, "Whole class")
    see(first, "200 hands dealt by the class")
    check_page(first)

    vote_on_a_claim(teacher, everyone)
    teacher.get_by_label("Send the class to").select_option(label="\u2003– Put hands in order")
    tap(teacher, "Send", exact=True)
    expect(first.get_by_role("heading", name="Put hands in order")).to_be_in_viewport()

    follow(teacher, "Rooms")
    tap(teacher, "Seat everyone")
    tap(teacher, "Start all tables")
    for page in everyone:
        page.locator(".bl-game").wait_for()
    play_a_game(kit, students)
    tap(first, "Review my claims and calls")
    check_page(first)

    follow(teacher, "Lessons and progress")
    send_class(teacher, everyone, "Check after", "/check-after")
    after = take_check(first)
    see(teacher, f"{before:.1f} → {after:.1f}")
    check_page(teacher)
    with download(teacher, "Download marks").open(encoding="utf-8-sig") as file:
        results = {row["student"]: row for row in csv.DictReader(file)}
    assert results.keys() == students.keys()
    assert (results[name]["gain"], results[name]["answers"]) == (str(after - before), "15")


def test_the_other_lessons_fit_a_phone_and_pass_axe(kit, device):
    page = device(kit)
    for route in ("2-who-wins", "4-jokers-are-wild", "5-liars-poker", "6-should-i-call"):
        visit(page, f"/lessons/{route}")
        assert page.locator(".bl").count() >= 3
        check_page(page)
    for route in ("/", "/lessons/course", "/play/trinity-practice", "/play/liars", "/record"):
        visit(page, route)
        check_page(page)
    see(page, "This page is for the host")
