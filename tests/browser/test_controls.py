"""Each control does what it says, and loses nothing without a word."""

import re
from urllib.parse import unquote

from playwright.sync_api import expect

from tests.pages.test_keeping_choices import workbook


def test_the_link_and_the_script_are_copied_also_on_plain_http(visit, server):
    screen = visit("?sample=moons", permissions=["clipboard-read", "clipboard-write"])
    page = screen.page
    page.evaluate("() => { globalThis.board = navigator.clipboard }")

    def copied(label):
        screen.press(label)
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        return page.evaluate("board.readText()")

    screen.press("Share")
    assert copied("Copy the link") == f"{server.url}?sample=moons"
    page.evaluate("delete Navigator.prototype.clipboard")
    page.evaluate("board.writeText('')")
    assert copied("Copy the link") == f"{server.url}?sample=moons"
    page.keyboard.press("Escape")
    screen.go("Predict", "Downloads")
    assert copied("Copy the script").strip() == page.locator("pre code").text_content().strip()


def test_a_cost_typed_without_enter_is_the_one_applied(visit):
    screen = visit("evaluate?tab=threshold&sample=blobs&noise=0.8")
    button = screen.page.get_by_role("button", name="Lowest cost")
    before = button.inner_text()
    screen.page.get_by_label("Cost of a false negative", exact=True).fill("0.1")
    button.click()
    expect(button).not_to_have_text(before)
    screen.settle().page.wait_for_url(f"**threshold={button.inner_text().split()[-1]}*")


def test_points_keep_their_class_and_pins_are_what_was_on_screen(visit):
    screen = visit("?sample=blobs&steps=20&hand=fit&added=[[1,2,1]]")
    page = screen.page
    screen.pick("Positive class", "A")
    page.wait_for_url(lambda url: "[[1,2,0]]" in unquote(url))
    screen.settle().press("Pin")
    expect(page.get_by_text("Pinned.")).to_be_visible()
    with screen.redrawing():
        screen.in_menu("View").press("Cost surface", "radio")
    page.keyboard.press("Escape")
    axes = "p => ['xaxis', 'yaxis'].map(a => p.querySelector('.lp-figure')._fullLayout[a].range)"
    (left, _), (_, top) = before = screen.settle().panel("surface-mse").evaluate(axes)
    with screen.redrawing():
        page.mouse.click(*screen.pixel("surface-mse", left + 1, top - 1))
    assert screen.panel("surface-mse").evaluate(axes) == before
    screen.press("Pin")
    screen.settle().go("Compare")
    keys = screen.panel("compare-train").locator("span:has(> .lp-key)")
    expect(keys).to_have_text([re.compile(name) for name in ("by hand", "B: ", "C: .*MSE")])
    colour = keys.last.locator("i").get_attribute("style")
    screen.press("Remove A")
    expect(keys).to_have_count(2)
    assert keys.last.locator("i").get_attribute("style") == colour
    screen.pick("Measure", "Error rate")
    expect(screen.panel("compare-train")).to_contain_text("at threshold 0.5")
    assert "yardstick" not in page.url
    page.get_by_role("slider", name="Threshold").press("ArrowRight")
    expect(page.get_by_text("Accuracy is at threshold 0.51.")).to_be_visible()
    for button, count in (("Sweep", 6), ("Race the solvers", 9)):  # run B is pinned already
        screen.settle().press(button)
        expect(keys).to_have_count(count)
    assert len({name[3:] for name in keys.all_inner_texts()}) == 9


def test_reading_a_file_again_keeps_its_choices_and_a_scored_file_can_be_removed(visit):
    screen = visit("data")
    page, text = (
        screen.page,
        "größe,age,y\n" + "".join(f"{n}.5,{n % 7}.5,{n % 2}\n" for n in range(30)),
    )
    screen.upload(text)
    expect(page.locator("[role=grid] th")).to_have_text(["line", "größe", "age", "y"])
    screen.settle().pick("Target", "größe")
    screen.settle().pick("Encoding", "Windows-1252")
    expect(page.get_by_role("combobox", name="Target")).to_have_value("grÃ¶ÃŸe")
    screen.go("Predict", "A new file")
    screen.upload(text, "new.csv", "stMain")
    results = page.get_by_role("button", name="Predictions (CSV)")
    expect(results).to_be_visible()
    screen.press("Remove “new.csv”")
    expect(results).to_have_count(0)


def test_the_sheet_menu_outlasts_an_empty_sheet_and_a_reset_is_told(visit):
    screen = visit("data")
    file = {"name": "book.xlsx", "mimeType": "application/zip", "buffer": workbook()}
    screen.page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(file)
    expect(screen.page.get_by_role("combobox", name="Sheet")).to_have_value("Detect (one)")
    screen.settle().pick("Target", "kind")
    screen.settle().pick("Sheet", "Sheet")
    expect(screen.page.get_by_role("button", name="Undo the last change")).to_be_visible()
    screen.settle().pick("Sheet", "two")
    expect(screen.page.get_by_text("so the app reset the target")).to_be_visible()


def test_a_renamed_column_keeps_its_name_on_the_axes_and_after_back(visit):
    screen, name = visit("data?tab=columns"), "<b>%{x} dose"
    screen.upload("".join(f"{n % 11}.5,{n % 7}.5,{n % 2}\n" for n in range(30)))
    box = screen.page.get_by_role("textbox", name="Name of column 1")
    box.fill(name)
    box.press("Enter")
    expect(screen.page.locator(".lp-rates th").first).to_have_text(name)
    screen.settle().go("Playground")
    expect(screen.panel("boundary")).to_contain_text(name)
    assert "dose" not in screen.page.url
    screen.page.go_back()
    expect(screen.page.locator(".lp-rates th").first).to_have_text(name)


def test_a_tap_on_pin_just_after_typing_pins_the_typed_rate(visit):
    screen = visit("?sample=blobs&steps=20")
    screen.page.get_by_role("textbox", name="Learning rate").fill("0,33")
    screen.press("Pin")
    expect(screen.page.get_by_text("Pinned.")).to_be_visible()
    assert "learning_rate=0.33" in screen.settle().page.url
