from playwright.sync_api import expect

from tests.browser.server import serve
from tests.ui.projects import PARTS

NOTES = "Typed just before the click. <b>größe</b>"


def test_a_project_is_restored_on_a_restarted_server(visit, tmp_path):
    with serve() as first:
        screen = visit("?sample=blobs&steps=30", first.url)
        with screen.redrawing():
            screen.upload(PARTS["table"].decode(), "exam.csv")
        verdict = screen.verdict
        screen.page.get_by_role("button", name="Pin").first.click()
        expect(screen.page.get_by_text("Pinned.")).to_be_visible()
        screen.in_menu("Share").press("Save a project file")
        screen.page.get_by_role("textbox", name="Notes").fill(NOTES)
        with screen.page.expect_download() as download:
            screen.press("Save the project file")
        download.value.save_as(saved := tmp_path / download.value.suggested_filename)
        screen.page.goto("about:blank")

    screen = visit("")  # another process, which has never seen this visitor
    with screen.redrawing():
        screen.page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(saved)
    expect(screen.page.get_by_text("Opened “exam.logit”")).to_be_visible()
    assert screen.verdict == verdict
    screen.go("Compare")
    screen.press("Sweep the learning rate")
    expect(screen.page.get_by_role("button", name="Remove E")).to_be_visible()
    expect(screen.page.get_by_text("All runs use the same rows")).to_be_visible()
    screen.in_menu("Share").press("Save a project file")
    expect(screen.page.get_by_role("textbox", name="Notes")).to_have_value(NOTES)
