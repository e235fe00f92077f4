"""The page, in Chromium."""

import os
import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support import PATIENCE, THREE_OUT

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="no chromium on PATH: apt install chromium"
)
QUICK = "[timing]\ndouble_hit_ms = 0\nhop_seconds = 0.1\n"
PHONE = {"width": 360, "height": 740}
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def visit():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        errors = []

        def open_page(table, **options):
            page = browser.new_page(**options)
            page.on("pageerror", errors.append)
            page.on(
                "console", lambda line: "Security Policy" in line.text and errors.append(line.text)
            )
            page.goto(table.url)
            expect(page.locator("#stale")).to_be_hidden()
            return page

        yield open_page
        assert not errors


def button(page, name):
    return page.get_by_role("button", name=name)


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    assert [
        v["id"] + str(v["nodes"]) for v in violations if v["impact"] in ("serious", "critical")
    ] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(
    ("edition", "red", "dice", "tilt", "first"),
    [
        ("classic", "19,25,F3,F4", "4,2,6,3", "fallen", "Move the front peg into FINISH"),
        ("r2d2", "20,23,F3,F4", "2,6", "standing", "Move the front peg into FINISH"),
        ("trolls", "22,26,F3,F4", "2+hug,3,2", "fallen", "Move the back peg 2 spaces"),
    ],
)
def test_each_edition_is_played_to_a_win_with_a_reload_in_mid_choice(
    serve, visit, edition, red, dice, tilt, first
):
    position = f"red={red} blue=H,H,H,H turn=red"
    table = serve("--edition", edition, "--position", position, "--dice", dice, config=QUICK)
    page = visit(table, viewport=PHONE)
    page.get_by_text("Test controls").click()
    page.get_by_label("R2-D2").select_option(tilt)
    button(page, "Pop!").click()
    expect(button(page, first)).to_be_visible()
    page.reload()
    button(page, first).click()
    expect(page.locator("#happened")).to_contain_text(re.compile("into FINISH|rode a guitar"))
    for _ in range(3):
        if (state := table.api("state"))["phase"] == "over":
            break
        page.wait_for_timeout(400)
        button(page, "Pop!").click()
        expect(page.locator("#happened")).not_to_have_text(state["happened"])
    expect(page.locator("#happened")).to_contain_text("Red wins!")
    expect(page.locator("#players")).to_contain_text("1st")
    button(page, "History").click()
    expect(button(page, "Game 1: Red wins!")).to_be_visible()
    page.get_by_label("Step of the game").fill("0")
    expect(page.locator("#replay-text")).to_contain_text("A new game")


def test_tapping_pegs_undo_and_the_keyboard(serve, visit):
    table = serve(
        "--edition",
        "trolls",
        "--position",
        THREE_OUT.replace("H,H,H,H", "H,H,H,2"),
        "--dice",
        "1+hug",
    )
    page = visit(table, reduced_motion="reduce")
    page.keyboard.press("Space")
    page.locator(".peg.movable").first.click()
    expect(page.locator(".target")).to_have_count(2)
    page.locator(".target").last.click()
    expect(page.locator("#happened")).to_contain_text("swapped places with Blue")
    button(page, "Undo").press("Enter")
    button(page, "Hint").press("Enter")
    page.locator(".hinted").press("Enter")
    expect(page.locator("#todo")).to_have_text("Blue, press the dome.")
    assert (
        page.locator(".peg").first.evaluate("e => getComputedStyle(e).transitionDuration") == "0s"
    )


def test_setup_a_real_die_and_a_name_that_stays_text(serve, visit):
    table = serve(config='die = "real"')
    page = visit(table)
    button(page, "New game").click()
    page.get_by_label("Trolls").check()
    page.get_by_label("Who sits at green").select_option("nobody")
    page.get_by_label("Who sits at yellow").select_option("expert")
    page.get_by_label("Name at blue").fill("<img src=x> Zoë")
    page.get_by_label("The youngest starts").select_option("blue")
    page.get_by_label("Warp").check()
    button(page, "Start the game").click()
    expect(page.locator("#todo")).to_have_text("<img src=x> Zoë, press the dome.")
    assert table.api("state")["rules"] == ["warp"]
    page.locator("#board .dome").click()
    page.get_by_role("button", name="4", exact=True).click()
    button(page, "4 with Delta Dawn").click()
    expect(page.locator("#happened")).to_contain_text("miss this move")
    assert page.locator("main img").count() == 0


@pytest.mark.parametrize(
    ("scheme", "size"), [("light", PHONE), ("dark", {"width": 1920, "height": 1080})]
)
def test_axe_finds_nothing_serious(serve, visit, scheme, size):
    table = serve("--position", THREE_OUT, "--dice", "2")
    page = visit(table, color_scheme=scheme, viewport=size)
    page.get_by_text("Test controls").click()
    button(page, "Pop!").click()
    button(page, "Hint").click()
    expect(page.locator(".hinted")).to_be_visible()
    assert_accessible(page)
    for name, ready in (
        ("New game", "#seats select"),
        ("History", ".plot"),
        ("Table", "#findings li"),
    ):
        button(page, name).click()
        expect(page.locator(ready).first).to_be_visible()
        assert_accessible(page)
        page.keyboard.press("Escape")


def test_the_palette_reaches_the_table_and_tunes_reach_the_browser(serve, visit):
    table = serve()
    page = visit(table)
    page.evaluate(
        "() => { OscillatorNode.prototype.start = () => document.title = 'heard'; "
        "OscillatorNode.prototype.stop = () => {} }"
    )
    button(page, "Table").click()
    page.get_by_label("Palette").select_option("colour-blind")
    expect(page.locator("body")).to_have_class("colour-blind")
    page.keyboard.press("Escape")
    button(page, "Pop!").click()
    expect(page).to_have_title("heard")


def test_it_shows_when_it_is_stale_and_comes_back_by_itself(serve, visit):
    table = serve("--edition", "trolls")
    page = visit(table)
    table.process.kill()
    expect(page.locator("#stale")).to_contain_text("out of reach")
    serve(web=str(table.port))
    expect(page.locator("#stale")).to_be_hidden()
    expect(page.locator("#happened")).to_contain_text("The game is back")
