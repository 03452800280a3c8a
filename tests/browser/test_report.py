import pytest
from playwright.sync_api import expect

from ui.compute.workbench import Workbench
from ui.player.show import make_show
from ui.report.document import make_report
from ui.report.parts import PLAYER
from ui.state.fields import UPLOAD
from ui.state.notes import Notes
from ui.state.scene import Scene
from ui.state.upload import Upload

HOSTILE = "</script><!--<img src=x>"


@pytest.mark.parametrize("classes", [2, 3])
def test_a_report_plays_from_disk_with_no_network(browser, tmp_path, classes):
    rows = [f"{i % 7 + i % classes * 2.5},{i % 11 / 3},{'abc'[i % classes]}" for i in range(90)]
    raw = "\n".join([f"{HOSTILE},width,class", *rows]).encode()
    bench = Workbench(
        Scene(sample=UPLOAD, classes="all" if classes > 2 else "two"), Upload("own.csv", raw, "own")
    )
    show = make_show(bench)
    path = tmp_path / "report.html"
    path.write_text(make_report(bench, Notes(HOSTILE, HOSTILE)), encoding="utf-8")
    with browser.new_context(offline=True, viewport={"width": 1366, "height": 768}) as context:
        page, problems = context.new_page(), []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.goto(path.as_uri())
        player = page.get_by_test_id("player")
        expect(player).to_have_attribute("data-playing", "true")
        page.get_by_role("slider").press("End")
        expect(player).to_have_attribute("data-step", str(show.timeline["values"][-1]))
        expect(page.locator("h1")).to_have_text(HOSTILE)
        expect(page.locator(".notes")).to_have_text(HOSTILE)
        expect(player).to_contain_text(HOSTILE[:9])
        expect(page.locator("body")).to_contain_text(show.verdict)
        test, model = bench.dataset().test, bench.played().model
        accuracy = (model.predict(test.X) == test.y).mean()
        expect(page.locator("[data-panel=metrics]")).to_contain_text(f"{accuracy:.0%}")
        expect(page.locator(".lp-paper")).to_have_count(3)
        expect(page.locator("[data-drawn]")).to_have_count(5)
        assert page.locator("img").count() == 0
        assert problems == []


def test_the_player_alone_fits_a_slide(browser, tmp_path):
    path = tmp_path / "player.html"
    path.write_text(make_report(Workbench(Scene(race=True)), Notes(), [PLAYER]), encoding="utf-8")
    with browser.new_context(offline=True, viewport={"width": 800, "height": 450}) as context:
        page = context.new_page()
        page.goto(path.as_uri())
        page.locator("[data-drawn]").wait_for()
        lowest, result = page.locator("[data-panel=metrics]"), page.get_by_text("Result:")
        assert (
            lowest.bounding_box()["y"] + lowest.bounding_box()["height"]
            <= result.bounding_box()["y"]
        )
        assert page.evaluate("document.documentElement.scrollHeight") <= 450
