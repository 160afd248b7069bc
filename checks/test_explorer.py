"""Drives Chromium through the three views. Set TRUEL_SCREENSHOTS to a folder to keep pictures of them."""

import json
import os
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
expect.set_options(timeout=30_000)


@pytest.fixture
def page():
    with subprocess.Popen(["truel", "serve", "--json"], stdout=subprocess.PIPE) as server, sync_playwright() as driver:
        try:
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
            page, errors = browser.new_page(viewport={"width": 1400, "height": 820}), []
            page.on("console", lambda message: message.type == "error" and errors.append(message.text))
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(json.loads(server.stdout.readline())["address"])
            yield page
            assert errors == []
        finally:
            server.kill()


def keep(page, name):
    if folder := os.environ.get("TRUEL_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


def test_editing_a_rule_changes_the_table(page):
    view = page.locator("#tables")
    expect(view.locator("#cell")).to_contain_text("9,14")
    view.get_by_role("button", name="Find and prove").click()
    expect(view.locator("#theorem")).to_contain_text("Proved for all positions")
    keep(page, "tables")
    view.get_by_label("Rules").fill("heaps x, y\nmove x - amount, y")
    expect(view.get_by_role("alert")).to_contain_text("line 2")
    view.get_by_label("Rules").fill("heaps x, y\nmove x - a, y\nmove x, y - a\nmove x - a, y - a")
    expect(view.locator(".legend")).to_contain_text("player 3 wins (2)")
    view.locator("canvas").press("ArrowRight")
    expect(view.locator("#cell")).to_contain_text("9,15: player 2 wins")
    view.get_by_label("Differences from").select_option("wythoff-emptying")
    expect(view.locator(".legend")).to_contain_text("differs from wythoff-emptying")
    keep(page, "differences")
    page.reload()
    expect(view.locator("#cell")).to_contain_text("9,15: player 2 wins")
    with page.expect_download() as download:
        view.get_by_role("button", name="PNG").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    page.set_viewport_size({"width": 400, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 400
    keep(page, "narrow")


def test_a_game_of_cutthroat_is_played_to_its_end(page):
    page.get_by_role("button", name="Graphs").click()
    view = page.locator("#graphs")
    expect(view.locator("#verdict")).to_contain_text("Minimal winning coalitions")
    keep(page, "graphs")
    view.get_by_role("textbox", name="Position").fill("1-2-3-1")
    expect(view.locator("#board g")).to_have_count(4)
    expect(view.locator("#verdict")).to_contain_text("Queer")
    view.locator("#board [data-name=v1]").press("Enter")
    expect(view.locator("#verdict")).to_contain_text("Player 3 has won")
    expect(view.locator("#played")).to_contain_text("is eliminated")
    keep(page, "played")
    view.get_by_role("button", name="Undo").click()
    view.locator("#moves").get_by_role("button", name="v4").click()
    expect(view.locator("#verdict")).to_contain_text("Player 2 has won")


def test_graphs_are_drawn_and_uploaded_and_names_stay_text(page):
    page.get_by_role("button", name="Graphs").click()
    view, name = page.locator("#graphs"), "<img src=x onerror=alert(1)>"
    dot = f'graph {{ "{name}" [players=1]; b [players=2]; "{name}" -- b }}'
    view.locator("#upload").set_input_files({"name": "g.dot", "mimeType": "text/plain", "buffer": dot.encode("utf-16")})
    expect(view.locator("#moves")).to_contain_text(name)
    view.locator("#brush").fill("3")
    view.get_by_role("button", name="Add vertex").click()
    expect(view.locator("#board g")).to_have_count(3)
    view.locator("#board [data-name=b]").click()
    expect(view.locator("#board line")).to_have_count(2)
    view.locator("#tool").select_option("delete")
    view.locator("#board [data-name=v3]").click()
    expect(view.locator("#board g")).to_have_count(2)
    assert view.locator("img").count() == 0


def test_a_long_solve_shows_progress_and_is_cancelled(page):
    def without_a_table(route):
        request = route.request.post_data_json
        route.continue_(post_data=json.dumps({**request, "options": {**request["options"], "method": "check"}}))

    page.route("**/api/solve", without_a_table)
    page.goto(page.url.split("#")[0] + "#view=graphs&position=grid:11x11&labels=1,2,3,4,...&coalition=1,3")
    expect(page.locator("#progress")).to_contain_text("nodes")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#graphs").get_by_role("alert")).to_contain_text("interrupted")


def test_a_formula_is_stepped_through(page):
    page.get_by_role("button", name="Formulas").click()
    view = page.locator("#formulas")
    expect(view.locator("#truth")).to_contain_text("True")
    before = view.locator("#stars").get_attribute("src")
    view.get_by_role("button", name="Next move").click()
    expect(view.locator("#step")).to_contain_text("Move 1 of")
    expect(view.locator("#stars")).not_to_have_attribute("src", before)
    keep(page, "formulas")
    view.get_by_label("Reduction").select_option("published")
    expect(view.locator("#truth")).to_contain_text("the coalition loses")
