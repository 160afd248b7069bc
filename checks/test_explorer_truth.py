"""What the explorer shows is the answer to what its inputs say, or is marked as out of date."""

import json
import re

from playwright.sync_api import expect

HARD = "view=graphs&position=grid:11x11&labels=1,2,3,4,5,..."


def field(page, label):
    return page.get_by_label(label, exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_bytes()


def test_editing_a_rule_changes_the_table(visit):
    page = visit("view=tables")
    field(page, "Rules").fill("heaps x, y\nmove x - amount, y")
    expect(page.get_by_role("alert")).to_contain_text("line 2")
    field(page, "Rules").fill("heaps x, y\nmove x - a, y\nmove x, y - a\nmove x - a, y - a")
    expect(page.locator(".legend")).to_contain_text("player 3 wins (2)")
    page.locator("canvas").press("ArrowRight")
    expect(page.locator("#chosen")).to_contain_text("9,15, player 1 to move: player 2 wins")
    field(page, "Differences from").select_option("wythoff-emptying")
    expect(page.locator(".legend")).to_contain_text("differs from wythoff-emptying")
    page.reload()
    expect(page.locator("#chosen")).to_contain_text("9,15, player 1 to move: player 2 wins")


def test_old_labels_give_way_to_those_of_a_new_position(visit):
    page = visit("view=graphs&position=path:3&labels=1,2,3&human=")
    expect(page.locator("#verdict")).to_contain_text("Position: 1-2-3")
    field(page, "Position").fill("1-3-2")
    expect(page.locator("#verdict")).to_contain_text("Position: 1-3-2")
    expect(page.locator(".notice")).to_contain_text("labels of its own")
    dot = b"graph { a [players=2]; b [players=1]; c [players=3]; a -- b -- c }"
    page.locator("#upload").set_input_files({"name": "g.dot", "mimeType": "text/plain", "buffer": dot})
    expect(page.locator("#verdict")).to_contain_text("Position: a:2 b:1 c:3")
    press(page, "Use these")
    expect(page.locator("#verdict")).to_contain_text("Position: a:1 b:2 c:3")


def test_three_heaps_give_slices_and_a_theorem_for_three_heaps(visit):
    page = visit("view=tables&players=2&ending=normal&value=P")
    field(page, "Game").select_option("nim")
    expect(page.locator("#summary")).to_contain_text("heap")
    field(page, "Heaps up to").fill("7,7,7")
    field(page, "Go to cell").fill("3,5,6")
    expect(page.locator(".slice")).to_contain_text("= 3")
    expect(page.locator("#chosen")).to_contain_text("player 2 wins")
    page.locator(".slice input").press("ArrowRight")
    expect(page.locator("#chosen")).to_contain_text("4,5,6, player 1 to move: player 1 wins")
    press(page, "Find and prove")
    press(page, "Copy formula")
    assert len(set(re.findall(r"\b[a-z]\d?\b", page.evaluate("navigator.clipboard.readText()")))) == 3


def test_after_an_error_no_answer_stays_as_if_current(visit):
    page = visit("view=tables&prove=1")
    expect(page.locator("#theorem")).to_contain_text("Proved")
    field(page, "Players").fill("many")
    expect(page.get_by_role("alert")).to_contain_text("Players")
    expect(page.locator(".badge")).to_have_text("Out of date")
    expect(page.locator("#theorem")).to_contain_text("no longer applies")
    expect(page.locator("#chosen")).not_to_contain_text("wins")
    expect(page.locator(".legend")).to_have_count(0)


def test_a_long_solve_shows_progress_is_cancelled_and_can_still_be_exported(visit):
    page = visit("view=graphs&position=1-2-3")
    expect(page.locator("#verdict")).to_contain_text("wins")
    visit(HARD)
    expect(page.locator("#progress")).to_contain_text("nodes")
    press(page, "Cancel")
    expect(page.locator("#verdict")).to_contain_text("Cancelled")
    expect(page.locator("#verdict")).not_to_contain_text("wins")
    assert b"Not solved" in saved(page, "SVG")


def test_a_refused_proof_says_why_and_a_claim_is_checked_where_it_is_made(visit):
    page = visit("view=tables&game=wythoff-odd-even")
    field(page, "Claim").fill("x +")
    press(page, "Check the claim")
    expect(page.locator("#theorem").get_by_role("alert")).to_be_visible()
    field(page, "Claim").fill("0")
    press(page, "Check the claim")
    expect(page.locator("#theorem")).to_contain_text("Refuted")
    field(page, "Where").fill("x + y == 0")
    press(page, "Check the claim")
    expect(page.locator("#theorem")).to_contain_text("Proved")


def test_a_move_in_a_table_passes_the_turn_on(visit):
    page = visit("view=tables&game=wythoff&cell=3,5")
    expect(page.locator("#chosen")).to_contain_text("3,5, player 1 to move: player 2 wins")
    page.locator("#chosen .best").first.click()
    expect(page.locator("#chosen .headline")).to_contain_text("player 2 to move: player 2 wins")


def test_a_double_click_plays_one_move(visit):
    page = visit("view=graphs&position=1-2-3-1-2-3-1&human=")
    page.locator("#board").get_by_role("button", name="v4").dblclick(delay=200)
    expect(page.get_by_role("status")).to_contain_text("Player 2 (you) is to move. With best play")
    expect(page.locator("#played li")).to_have_count(1)


def test_a_game_is_played_to_its_end_against_the_perfect_player(visit):
    page = visit("view=graphs&position=1-2-3-1")
    expect(page.locator("#verdict")).to_contain_text("Queer")
    page.locator("#board").get_by_role("button", name="v1").press("Enter")
    expect(page.locator("#verdict")).to_contain_text("Player 3 has won")
    press(page, "Undo move")
    page.locator("#moves").get_by_role("button", name="v4").click()
    expect(page.locator("#verdict")).to_contain_text("Player 2 has won")


def test_a_link_that_names_a_game_shows_that_game(visit):
    page = visit("game=wythoff-even")
    expect(field(page, "Rules")).to_have_value(re.compile("% 2"))
    expect(page.get_by_role("status")).to_contain_text("wythoff-even")
    visit("game=snort")
    expect(page.locator("#verdict")).to_contain_text("snort")


def test_a_bookmark_of_the_first_release_opens(visit):
    rules = "heaps+x%2C+y%0Amove+x+-+a%2C+y%0Amove+x%2C+y+-+a%0Amove+x+-+a%2C+y+-+a"
    page = visit(f"view=tables&game=wythoff-odd-even&rules={rules}&to=27%2C27&players=3&first=1&cell=3%2C5")
    expect(page.locator("#chosen")).to_contain_text("3,5, player 1 to move: player 2 wins")
    visit("view=graphs&game=cutthroat&position=1-2-3-1&after=v1&human=")
    expect(page.locator("#verdict")).to_contain_text("player 3 wins")


def test_dominoes_fall_to_the_side_that_is_clicked(visit):
    page = visit("view=graphs&game=toppling-dominoes&position=2-2-1-3&human=")
    left, right = (page.locator("#board").get_by_role("button", name=f"v3 {side}") for side in ("left", "right"))
    assert left.bounding_box()["x"] < right.bounding_box()["x"]
    assert "%3Crect" in page.locator("#board image").get_attribute("href")
    left.click()
    expect(page.locator("#verdict")).to_contain_text("Position: 3")


def test_hackenbush_stands_on_the_ground_and_has_a_value(visit):
    page = visit("view=graphs&game=hackenbush&position=BW")
    expect(page.locator("#form")).to_have_text("Value 1/2")
    picture = saved(page, "SVG").decode()
    foot = max(map(float, re.findall(r'<line [^>]*y1="([-\d.]+)"', picture)))
    assert foot in map(float, re.findall(r'<rect [^>]*y="([-\d.]+)"', picture))


def test_the_published_reduction_is_not_taken_for_the_truth(visit):
    page = visit("view=formulas")
    expect(page.locator("#truth")).to_contain_text("The formula is true")
    before = page.locator("#stars").get_attribute("src")
    press(page, "Next move")
    expect(page.locator("#step")).to_contain_text("Move 1 of")
    expect(page.locator("#stars")).not_to_have_attribute("src", before)
    field(page, "Reduction").select_option("published")
    expect(page.locator("#truth")).to_contain_text("the coalition loses. That does not tell whether")


def test_cells_and_pixels_are_whole_multiples_so_there_is_no_moire(visit):
    page = visit("view=tables&to=999,999")
    expect(page.locator(".legend")).to_be_visible()
    for _ in range(6):
        size = float(page.locator("canvas").get_attribute("data-size"))
        assert round(max(size, 1 / size), 9).is_integer()
        press(page, "Zoom in")
    assert size > 1


def test_an_export_has_the_zoom_and_the_overlay(visit):
    page = visit("view=tables&game=wythoff&to=60,60&cell=50,50&other=wythoff-odd")
    expect(page.locator(".legend")).to_contain_text("differs")
    for _ in range(6):
        press(page, "Zoom in")
    with page.expect_request("**/api/compare") as asked:
        picture = saved(page, "SVG").decode()
    assert all(40 < int(heap) <= 50 for heap in json.loads(asked.value.post_data)["from"].split(","))
    assert "wythoff-odd" in picture
    assert ">50<" in picture and ">30<" not in picture


def test_long_fractions_are_shown_short_and_copied_exactly(visit):
    page = visit("view=tables&game=wythoff&to=12,12&cell=9,12&random=1,2")
    expect(page.locator("#chosen .headline")).to_contain_text("≈ 0.")
    press(page, "Copy exact chances")
    assert re.search(r"\d{6,}/\d{6,}", page.evaluate("navigator.clipboard.readText()"))


def test_the_copied_command_gives_the_same_answer(visit, run):
    page = visit("view=tables&game=wythoff&cell=9,14&players=4")
    field(page, "Rules").fill("# it's mine\nheaps x, y\nmove x - a, y\nmove x, y - 2 * a")
    expect(page.locator("#chosen .headline")).to_contain_text("wins")
    winner = re.search(r"player (\d) wins", page.locator("#chosen .headline").inner_text())[1]
    page.locator("#chosen").get_by_role("button", name="Copy command").click()
    printed = run("sh", "-c", page.evaluate("navigator.clipboard.readText()")).stdout
    assert "4 players" in printed and f"Player {winner} wins" in printed


def test_errors_name_the_fields_of_the_page(visit):
    for link in ["players=x", "players=1", "first=9", "to=3,3,3", "coalition=a", "set=k", "random=7", "value=Q"]:
        page = visit(f"view=tables&game=wythoff&{link}")
        page.reload()
        assert not re.search(r"--[a-z]|invalid type|serde|u64|usize", page.get_by_role("alert").inner_text())
