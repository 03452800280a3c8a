from playwright.sync_api import expect

from tests.browser.server import serve
from ui.hosting.course_folder import SETTING

TABLE = "dose,cured\n" + "".join(
    f"{n % 12},{'yes' if n % 12 + n % 5 > 7 else 'no'}\n" for n in range(60)
)
HOSTILE = (
    "<img src=/asked> ![a](/asked) ![b][c] :streamlit: :material/home: "
    "$\\includegraphics{/asked}$\n\n[c]: /asked\n\n```mermaid\ngraph TD\n```"
)
WORDS = {
    "Title of the lesson": "Dose and cure",
    "Question": f"Does **more** help, if $e^{{-z}}$ costs $5 or $6? {HOSTILE}",
    "Answers, one on each line": "*No*.\nYes ![a](/asked)",
    "What to try": "Change the rate.",
    "Explanation": "The curve rises.",
}


def test_a_lesson_on_an_upload_is_answered_from_its_link_in_another_browser(visit, tmp_path):
    with serve(**{SETTING: str(tmp_path)}) as server:
        teacher = visit("?sample=blobs&steps=30", server.url)
        with teacher.redrawing():
            teacher.upload(TABLE, "trial.csv")
        verdict = teacher.verdict.splitlines()[0].removeprefix("Result: ")
        teacher.in_menu("Share").press("Make a lesson")
        for label, text in WORDS.items():
            teacher.page.get_by_role("textbox", name=label).fill(text)
        teacher.page.keyboard.press("Escape")  # with the last words not yet sent
        expect(teacher.page.get_by_role("dialog")).to_have_count(0)
        teacher.settle().in_menu("Share").press("Make a lesson")
        teacher.settle().pick("The right answer", "1. *No*.")
        teacher.press("Preview")
        expect(teacher.page.get_by_role("heading", name="Dose and cure")).to_be_visible()
        teacher.press("Edit this lesson")
        with teacher.page.expect_download() as download:
            teacher.press("Save the lesson")
        download.value.save_as(tmp_path / download.value.suggested_filename)

        student = visit("?course=dose-and-cure", server.url)
        words = student.page.locator(".st-key-lesson-words")
        expect(words.locator("strong")).to_have_text("more")
        expect(words.locator(".katex")).to_have_count(1)
        expect(words).to_contain_text("costs $5 or $6?")
        expect(words).to_contain_text("![a](/asked)")
        assert words.locator("img, a[href*=asked], [role=img]").count() == 0
        words.get_by_role("button", name="No.").click()
        expect(student.page.locator(".st-key-verdict")).to_have_text(verdict)
        student.press("See why")
        expect(words).to_contain_text("You were right: No.")
        expect(words).to_contain_text(WORDS["Explanation"])
        requested = student.page.evaluate("performance.getEntries().map(entry => entry.name)")
        assert not [name for name in requested if "asked" in name]
        for screen in (teacher, student):
            screen.page.goto("about:blank")
