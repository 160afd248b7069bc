"""What the explorer shows is the answer to what its inputs say, or is marked as out of date."""

import json
import random
import re
from urllib.parse import urlencode

import pytest
from explorer import copied, field, press, saved
from playwright.sync_api import expect

HARD = "view=graphs&position=grid:11x11&labels=1,2,3,4,5,..."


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
    expect(page.locator(".slice")).to_contain_text("= 4")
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
    expect(page.locator("#truth")).to_contain_text("here the paper's game disagrees with it")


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


def test_a_value_follows_the_players_who_really_moved(visit):
    page = visit("view=graphs&game=snort&position=grid:.../...&players=2&first=2&human=all&after=v1&by=2")
    expect(page.locator("#form")).to_have_text("Value {{1|0}|-4}")
    expect(page.locator("#verdict")).to_contain_text("Right (player 2) wins")
    visit("view=graphs&game=hackenbush&position=WW")
    expect(page.locator("#form")).to_have_text("Value -2")


def test_a_member_without_the_highest_player_is_solved_for_all_players(visit):
    page = visit(urlencode({"view": "tables", "game": "cutthroat", "family": "1(a*2, b*3)", "cell": "0,0"}))
    expect(page.locator("#chosen .headline")).to_contain_text("player 3 wins")


def test_an_upload_is_decoded_as_the_command_would(visit):
    page = visit("view=graphs&human=all")
    graphml = """<?xml version="1.0" encoding="ISO-8859-1"?><graphml><key id="p" attr.name="players"/><graph>
        <node id="é"><data key="p">1</data></node><node id="è"><data key="p">2</data></node>
        <edge source="é" target="è"/></graph></graphml>"""
    for name, text in [("g.graphml", graphml), ("g.dot", "graph { é [players=2]; è [players=1]; é -- è }")]:
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode("latin-1")}
        page.locator("#upload").set_input_files(file)
        expect(page.locator("#verdict")).to_contain_text("é:1 è:2")
    # The second file does not declare its encoding.
    expect(page.get_by_role("alert")).to_contain_text("g.dot was not loaded")


def test_best_moves_alone_are_not_called_the_moves(visit):
    page = visit("view=tables&game=wythoff&cell=50,90")
    expect(page.locator("#chosen")).to_contain_text("The other moves are not listed")
    field(page, "Go to cell").fill("5,9")
    expect(page.locator("#chosen")).to_contain_text("The moves of player 1")


def test_one_value_is_shown_in_a_large_table_and_is_switched_off_where_it_cannot_be(visit):
    page = visit("view=tables&game=wythoff&to=999,999&value=1")
    expect(page.locator(".key")).to_contain_text("The dark cells have the value 1")
    assert saved(page, "PNG").startswith(b"\x89PNG")
    visit("view=tables&game=wythoff&value=1&other=wythoff-odd")
    expect(page.locator(".key")).to_contain_text("differs from")
    expect(field(page, "Only the value")).to_be_disabled()
    assert "--value" not in copied(page, ".stage")
    expect(page.locator(".export-note")).to_contain_text("without the comparison")


def test_a_count_that_is_complete_is_not_shown_as_progress(visit):
    page, held, progress = visit(), [], {"nodes": 0, "done": 7, "total": 10}
    page.route("**/api/heatmap", lambda route: held.append(route))
    page.route("**/api/jobs/*", lambda route: route.fulfill(json={"progress": progress}))
    visit("view=tables")
    expect(page.locator("#progress")).to_contain_text("70%")
    progress["done"] = 10
    expect(page.locator("#progress")).to_contain_text("Working…")
    page.unroute_all(behavior="ignoreErrors")


def test_a_proof_that_lacks_memory_says_so(visit):
    def out_of_memory(route):
        reason = "there is not enough memory for the automata of the proof"
        proof = route.fetch().json()
        proof["exhibits"]["lacks_memory"] = True
        route.fulfill(json={**proof, "status": "unknown", "reason": reason, "text": f"\n{reason}"})

    page = visit()
    page.route("**/api/prove", out_of_memory)
    visit("view=tables&game=subtraction&prove=1")
    expect(page.locator("#theorem .headline")).to_contain_text("memory limit")


@pytest.mark.parametrize("seed", range(8))
def test_the_table_its_cell_its_exports_and_its_commands_agree(visit, run, seed):
    rng = random.Random(seed)
    game = rng.choice(
        [
            {"game": "wythoff-odd"},
            {"game": "wythoff-bounded", "set": "k=2"},
            {"game": "cutthroat", "family": "1(a*2, b*3)"},
            {"game": "cutthroat", "family": "a*1-2 + b*2-3"},
        ]
    )
    question = rng.choice([{}, {"players": 4}, {"alliances": "reversed"}, {"ending": "normal"}])
    if "family" not in game:
        question["passes"] = seed % 3
    first, (x, y) = rng.randint(1, 3), rng.choices(range(4), k=2)
    page = visit(urlencode({"view": "tables", **game, **question, "first": first, "to": "3,3", "cell": f"{x},{y}"}))
    expect(page.locator("#chosen .headline")).to_contain_text("wins")
    winner = int(re.search(r"player (\d) wins", page.locator("#chosen .headline").inner_text())[1])
    title = page.get_by_role("status").inner_text()
    assert ("pass" in title) == bool(question.get("passes"))
    value = (winner - first) % int(re.search(r"(\d) players", title)[1])

    assert f"Player {winner} wins" in run("sh", "-c", copied(page, "#chosen")).stdout
    assert int(saved(page, "CSV").decode().splitlines()[1 + x].split(",")[1 + y]) == value
    assert title in saved(page, "SVG").decode()
    table = json.loads(run("sh", "-c", copied(page, ".stage") + " --json").stdout)
    assert table["values"][x][y] == value
    claim = f" --where '{table['heaps'][0]} == {x} and {table['heaps'][1]} == {y} and mover == {first}' --claim {value}"
    assert "Proved" in run("sh", "-c", copied(page, "#theorem") + claim).stdout


@pytest.mark.parametrize("seed", range(4))
def test_the_verdict_the_picture_and_the_command_for_a_graph_agree(visit, run, seed):
    rng = random.Random(seed)
    position = "1-2-3-" + "-".join(rng.choices("123", k=4)) + " + 2*3-1 + 1-2"
    question = rng.choice([{}, {"players": 4}, {"alliances": "reversed"}, {"ending": "misere"}])
    game = rng.choice(["cutthroat", "cherries"])
    state = {"view": "graphs", "game": game, "position": position, "first": rng.randint(1, 3), "human": "all"}
    page = visit(urlencode({**state, **question}))
    page.locator("#moves .option").last.click()
    expect(page.locator("#played li")).to_have_count(1)
    expect(page.locator("#verdict .headline").first).to_contain_text(re.compile("wins|has won"))
    winner = re.search(r"layer (\d) (wins|has won)", page.locator("#verdict .headline").first.inner_text())[1]
    assert f"layer {winner} wins" in saved(page, "SVG").decode()
    assert f"Player {winner} wins" in run("sh", "-c", copied(page, ".stage")).stdout
