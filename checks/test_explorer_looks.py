"""The explorer's examples, on a wide screen and a narrow one. Set TRUEL_SCREENSHOTS to a folder to keep pictures."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
PARTS = "() => [...document.querySelectorAll('main > *, aside > *, .stage > *')].map((part) => part.offsetTop)"


def settle(page):
    page.wait_for_timeout(300)
    expect(page.locator("main")).not_to_contain_text("Working")


def faults(page):
    page.evaluate(AXE.read_text())
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in page.evaluate("axe.run()")["violations"]]


@pytest.mark.parametrize("width", [1280, 400])
def test_every_example_is_answered_fits_the_screen_and_is_accessible(visit, width):
    page = visit()
    page.set_viewport_size({"width": width, "height": 800})
    expect(page.locator(".gallery a").first).to_be_visible()
    links = [link.get_attribute("href")[1:] for link in page.locator(".gallery a").all()]
    assert len(links) >= 8
    for number, link in enumerate(["view=start", *links]):
        visit(link).reload()
        settle(page)
        if folder := os.environ.get("TRUEL_SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{width}-{number}.png", full_page=True)
        assert page.get_by_role("alert").all_inner_texts() == [], link
        assert page.evaluate("document.documentElement.scrollWidth") <= width, link
        assert faults(page) == [], link
        if "prove=1" in link:
            expect(page.locator("#theorem .proved")).to_be_visible()
            assert page.locator("#theorem :is(math, img)").count() > 0 or "kayles" in link


def test_on_a_narrow_screen_the_inputs_the_error_and_the_picture_are_in_sight(visit):
    page = visit("view=tables")
    page.set_viewport_size({"width": 400, "height": 800})
    page.get_by_label("Rules").fill("heaps x, y\nmove x - amount, y")
    for part in (page.get_by_label("Rules"), page.get_by_role("alert"), page.locator("canvas")):
        expect(part).to_be_in_viewport(ratio=0.7)
    assert faults(page) == []


def test_nothing_moves_when_answers_arrive(visit):
    page, held = visit(), []
    page.route("**/api/heatmap", lambda route: held.append(route))
    visit("view=tables&prove=1")
    expect(page.get_by_role("status")).to_contain_text("Working")
    before = page.evaluate(PARTS)
    page.unroute("**/api/heatmap")
    expect(page.locator("#chosen")).to_contain_text("wins")
    expect(page.locator("#theorem math").first).to_be_visible()
    assert page.evaluate(PARTS) == before
    expect(page.locator(".key")).to_contain_text("Each cell is a position")
