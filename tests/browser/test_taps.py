"""A tap means what the person saw."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import click, see, settle, tap, visit

# In the page, so that a busy machine cannot stretch the gap between the answer and the second tap.
AGAIN_ON_ANSWER = """([x, y]) => new Promise((resolve) => {
  const root = document.querySelector(".bl");
  const tapHere = () => {
    const target = document.elementFromPoint(x, y);
    const options = { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y };
    target.dispatchEvent(new PointerEvent("pointerdown", options));
    target.dispatchEvent(new MouseEvent("click", options));
  };
  new MutationObserver((_, observer) => {
    if (root.ariaBusy === "true") return;
    observer.disconnect();
    tapHere();
    resolve(root.ariaBusy === "true");
  }).observe(root, { attributeFilter: ["aria-busy"] });
  tapHere();
})"""


def second_tap_counts(page, button):
    button.hover()
    box = button.bounding_box()
    middle = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    counted = page.evaluate(AGAIN_ON_ANSWER, middle)
    settle(page)
    return counted


@pytest.fixture
def page(kit, device):
    return device(kit, host=True)


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_double_tap_does_one_thing_but_quick_taps_on_what_stays_all_count(page):
    visit(page, "/lessons/check-before")
    assert not second_tap_counts(page, page.locator(".bl-grid button").first)
    see(page, "Question 2 of")

    visit(page, "/play/liars")
    assert second_tap_counts(page, named(page, "Fewer bots")) is False  # two must play
    assert second_tap_counts(page, named(page, "More people"))
    tap(page, "Fewer bots")
    tap(page, "Deal", exact=True)
    assert not second_tap_counts(page, page.locator(".bl-cover button"))
    assert not second_tap_counts(page, named(page, "Pair"))
    assert not second_tap_counts(page, named(page, "Claim a pair, naming no rank"))
    tap(page, "show my turn")
    tap(page, "Accept")
    assert second_tap_counts(page, page.locator(".bl-choosable button").first)
    click(page, ".bl-choosable button")
    assert not second_tap_counts(page, named(page, "Swap 1 card"))
    see(page, "Make a higher claim")


def test_a_double_tap_sends_a_live_form_once(page):
    visit(page, "/host/versions")
    tap(page, "Make a variant")
    page.get_by_label("Name of the version").fill("Twice")
    named(page, "Save the version").evaluate("button => { button.click(); button.click(); }")
    settle(page)
    expect(page.locator(".bl-toast")).to_contain_text("Saved.")


def test_enter_twice_answers_one_question(page):
    visit(page, "/lessons/check-before")
    page.locator(".bl-grid button").first.focus()
    page.evaluate(
        """() => new MutationObserver((_, observer) => {
          if (!document.body.textContent.includes("Question 2 of")) return;
          observer.disconnect();
          window.again = document.activeElement.nodeName;
          document.activeElement.click();
        }).observe(document.querySelector(".bl"), { subtree: true, childList: true })"""
    )
    page.keyboard.press("Enter")
    page.wait_for_function("window.again === 'BUTTON'")
    settle(page)
    expect(page.locator(".bl-label").first).to_have_text("Question 2 of 12")


def test_only_a_slow_answer_shows_that_it_is_on_its_way(kit, device):
    page = device(kit)
    visit(page, "/play/liars")
    seen_after = """(root, milliseconds) => {
      root.ariaBusy = "true";
      const sign = root.getAnimations({ subtree: true }).find((a) => a.effect.target === root);
      sign.currentTime = milliseconds;
      const { visibility, content } = getComputedStyle(root, "::after");
      return visibility === "visible" ? content : "";
    }"""
    root = page.locator(".bl").first
    assert [root.evaluate(seen_after, ms) for ms in (300, 2000)] == ["", '"Working…"']
