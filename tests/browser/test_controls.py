"""Each control does what it says, and loses nothing without a word."""

from playwright.sync_api import expect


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
    screen.go("Predict", "Take it away")
    assert copied("Copy the script").strip() == page.locator("pre code").text_content().strip()
