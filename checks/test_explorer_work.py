"""Nothing that a user typed or drew in the explorer is lost."""

from playwright.sync_api import expect
from test_explorer_truth import field, press

RULES = "heaps x, y\nmove x - a, y\nmove x, y - 2 * a"


def vertices(page):
    return page.locator("#board").get_by_role("button")


def test_back_stays_on_the_site_and_brings_the_rules_back(visit):
    page = visit("view=tables")
    field(page, "Rules").fill(RULES)
    field(page, "Game").select_option("kayles")
    expect(page.locator(".key")).to_contain_text("Each cell is a position: x")
    page.get_by_role("link", name="Graphs").click()
    page.go_back()
    expect(field(page, "Game")).to_have_value("kayles")
    page.go_back()
    expect(field(page, "Rules")).to_have_value(RULES)


def test_edited_rules_wait_for_their_game_and_their_view(visit):
    page = visit("view=tables&game=wythoff")
    field(page, "Rules").fill(RULES)
    field(page, "Game").select_option("chomp")
    expect(page.locator("#summary")).to_contain_text("rows of a bar")
    field(page, "Game").select_option("wythoff")
    page.get_by_role("link", name="Formulas").click()
    page.get_by_role("link", name="Tables").click()
    expect(field(page, "Rules")).to_have_value(RULES)


def test_a_position_goes_along_to_another_game(visit):
    page = visit("view=graphs")
    field(page, "Position").fill("1-2-3-2-1")
    field(page, "Game").select_option("cherries")
    expect(page.locator("#verdict")).to_contain_text("cherries")
    expect(field(page, "Position")).to_have_value("1-2-3-2-1")


def test_a_drawing_is_undone_edit_by_edit_and_no_old_one_comes_back(visit):
    page = visit("view=graphs&position=1-2")
    press(page, "Draw")
    expect(vertices(page)).to_have_count(2)
    for count in (3, 4):
        press(page, "Add vertex")
        expect(vertices(page)).to_have_count(count)
    press(page, "Undo edit")
    expect(vertices(page)).to_have_count(3)
    field(page, "Position").fill("1-2-3-1-2-3")
    expect(vertices(page)).to_have_count(6)
    press(page, "Add vertex")
    expect(vertices(page)).to_have_count(7)
    field(page, "What a click does").select_option("delete")
    vertices(page).first.click()
    expect(vertices(page)).to_have_count(6)


def test_the_perfect_player_moves_after_drawing(visit):
    page = visit("view=graphs&position=1-2-1&human=3")
    press(page, "Draw")
    page.locator("#brush").fill("3")
    press(page, "Add vertex")
    expect(vertices(page)).to_have_count(4)
    vertices(page).nth(2).click()
    expect(page.locator("#verdict")).to_contain_text("1-2-1-3")
    press(page, "Done")
    expect(page.locator("#played")).to_contain_text("player 1")


def test_the_zoom_outlasts_a_change(visit):
    page = visit("view=tables")
    expect(page.locator(".legend")).to_be_visible()
    press(page, "Zoom in")
    size = page.locator("canvas").get_attribute("data-size")
    field(page, "Players").fill("4")
    expect(page.get_by_role("status")).to_contain_text("4 players")
    expect(page.locator("canvas")).to_have_attribute("data-size", size)
    visit("view=graphs&human=")
    expect(page.locator("#verdict")).to_contain_text("wins")
    fitted = page.locator("#board").get_attribute("viewBox")
    press(page, "Zoom in")
    expect(page.locator("#board")).not_to_have_attribute("viewBox", fitted)
    zoomed = page.locator("#board").get_attribute("viewBox")
    field(page, "First to move").fill("2")
    expect(page.get_by_role("status")).to_contain_text("Player 2")
    expect(page.locator("#board")).to_have_attribute("viewBox", zoomed)


def test_a_file_is_uploaded_twice_and_its_names_stay_text(visit, tmp_path):
    page, name, file = visit("view=graphs"), "<img src=x onerror=alert(1)>", tmp_path / "g.dot"
    file.write_text(f'graph {{ "{name}" [players=1]; b [players=2]; "{name}" -- b }}', encoding="utf-16")
    for _ in range(2):
        field(page, "Position").fill("1-2-3")
        expect(page.locator("#verdict")).to_contain_text("1-2-3")
        page.locator("#upload").set_input_files(file)
        expect(page.locator("#moves")).to_contain_text(name)
        assert page.locator("#upload").input_value() == ""
    assert page.locator("img").count() == 0
