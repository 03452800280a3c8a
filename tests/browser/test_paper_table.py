"""The table of odds ratios on the clipboard."""

from playwright.sync_api import expect

PASTED = """async () => {
  const [item] = await board.read(), form = async (type) => (await item.getType(type)).text();
  const page = new DOMParser().parseFromString(await form("text/html"), "text/html");
  const rows = [...page.querySelector("table").tBodies[0].rows];
  return [await form("text/plain"), rows.map((row) => [...row.cells].map((c) => c.textContent))];
}"""


def test_the_table_is_copied_as_a_table_and_as_text_in_the_chosen_unit(visit):
    link = "explain?sample=loans&tab=coefficients"
    screen = visit(link, permissions=["clipboard-read", "clipboard-write"])
    page = screen.page
    page.evaluate("() => { globalThis.board = navigator.clipboard }")
    screen.in_menu("Units")
    screen.type("income", "2500")
    expect(page.locator(".lp-paper")).to_contain_text("income (per 2,500)")
    page.keyboard.press("Escape")
    screen.settle()
    shown = [row.locator("th, td").all_inner_texts() for row in page.locator("tbody tr").all()]
    for _ in ("on https", "on plain http"):
        page.evaluate("board.writeText('')")
        screen.press("Copy the table")
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        text, rows = page.evaluate(PASTED)
        assert rows == shown and all("\t".join(row) in text.splitlines() for row in shown)
        page.evaluate("delete Navigator.prototype.clipboard")
