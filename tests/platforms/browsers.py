"""A student's and a recorder's journeys in another browser, served and on the site:

    xvfb-run python -m tests.platforms.browsers firefox|webkit

It needs selenium, and firefox with geckodriver, or Debian's webkit2gtk-driver.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.common import ElementNotInteractableException, StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from blufflab.site.building import build, write
from sessions.people import invitations
from sessions.rooms.room import Room
from sessions.session import Session
from sessions.store.log import Log
from tests.browser.conftest import fetch_pyodide
from tests.serving import Kit, file_server
from widgets.site.builder import Plan

LIVE = "div[@data-ready and not(@aria-busy='true')]"


def start(name):
    if name == "firefox":
        service = webdriver.FirefoxService(shutil.which("geckodriver"))
        return webdriver.Firefox(service=service)
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4*/MiniBrowser")))
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Person:
    def __init__(self, driver):
        passing = (StaleElementReferenceException, ElementNotInteractableException)
        self.driver, self.wait = driver, WebDriverWait(driver, 120, 0.1, passing).until

    def find(self, path):
        return self.wait(lambda driver: driver.find_element("xpath", path))

    def see(self, text):
        self.find(f"//{LIVE}[contains(., '{text}')]")

    def tap(self, test):
        path = f"//{LIVE}//button[not(@data-held or @aria-disabled)][{test}]"
        self.wait(lambda _: self.click(self.find(path)))

    def click(self, button):
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
        button.click()
        return True

    def press(self, label):
        self.tap(f"starts-with(normalize-space(), '{label}')")

    def reload(self):
        """As soon as the page shows every tap as done. One still on its way may be lost."""
        self.wait(lambda driver: not driver.find_elements("xpath", "//*[@aria-busy='true']"))
        self.driver.refresh()

    def type(self, name, text):
        self.find(f"//{LIVE}//input[@name='{name}']").send_keys(text)


def learn(person, root):
    person.driver.get(f"{root}/lessons/check-before/")
    person.tap("starts-with(@data-do, 'answer')")
    person.see("Question 2 of")
    person.reload()
    person.see("Question 2 of")
    person.find("//a[contains(., 'Meet the hands')]").click()
    person.press("Deal my cards")
    person.tap("ancestor::*[contains(@class, 'bl-kinds')]")
    person.find(f"//{LIVE}//*[contains(@class, 'bl-game')]")


def record(person):
    person.type("players", "North, South")
    person.reload()  # what was typed is kept
    person.press("Add")
    person.press("These are the seats")
    person.press("Start the deal")
    for cards in "23":
        person.press(cards)
    person.reload()
    person.see("Recover")


def main(name, scratch):
    with Kit(scratch / "data") as kit, Log(kit.data) as log, start(name) as driver:
        print(name, driver.capabilities["browserVersion"])
        person, room = Person(driver), Room.open(Session.open(log, "class", "Year 9"))
        driver.get(f"{kit.url}/join?code={room.code}")
        person.see("You are")
        learn(person, kit.url)
        night = Session.open(log, "playtest", "Night", source="table")
        driver.get(f"{kit.url}/?invite={invitations.token_for(night, invitations.RECORD)}")
        record(person)
        print("served: joined, answered, played and recorded")
        write(build(Plan(), None, fetch_pyodide(scratch))[0], scratch / "site")
        with file_server(scratch) as server:
            learn(person, f"{server.url}/site")
            driver.get(f"{server.url}/site/record/")
            record(person)
        print("on the site: answered, played and recorded")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], Path(folder))
