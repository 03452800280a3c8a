import numpy as np
import pandas as pd
import psutil
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from core import load_model
from tests.benchmarks.tables import mixed_csv
from tests.browser.server import serve

HOSTILE = ["![x](http://127.0.0.1:9/x)", "<b>bold</b>", "%{x} $a$", "`tick` :smile:", "=1+1"]
EVERY_TAB = {
    "Data": ["Table", "Columns", "Checks"],
    "Evaluate": ["Scores", "Threshold", "Calibration", "Worst mistakes"],
    "Explain": [
        "What matters most",
        "Effect plots",
        "Odds ratios",
        "Tests",
        "Can it be trusted?",
        "Build the model",
    ],
    "Predict": ["One case", "Downloads"],
}


def downloaded(screen, name):
    with screen.page.expect_download() as download:
        screen.press(name)
    return download.value.path()


def test_from_an_upload_to_downloaded_predictions(visit):
    screen = visit()
    with screen.redrawing():
        screen.upload("dose,ill\n1,no\n2,yes\n3,no\n4,yes\n2,no\n3,yes\n1,no\n5,yes\n4,no\n2,yes\n")
    screen.go("Predict", "Downloads")
    model = load_model(downloaded(screen, "Model (JSON)").read_bytes())
    screen.press("A new file", "tab")
    screen.settle().upload("note;DOSE\n=cmd;1,5\nb;\nc;400\n", "new.csv", "stMain")
    rows = pd.read_csv(downloaded(screen, "Predictions (CSV)"), keep_default_na=False)
    assert rows["note"].tolist() == ["'=cmd", "b", "c"]
    assert rows["probability of yes"].tolist() == pytest.approx(
        model.predict_proba([[1.5], [np.nan], [400]])
    )
    assert [bool(flags) for flags in rows["flags"]] == [False, True, True]


def test_the_threshold_follows_the_finger_and_holds_on_the_playground(visit):
    screen = visit("evaluate?tab=threshold&sample=blobs&noise=0.8")
    slider, mouse = screen.page.get_by_role("slider", name="Threshold"), screen.page.mouse
    first = screen.page.locator("[data-table=confusion] tbody td").first.text_content()
    slider.hover()  # which waits until the slider stands still
    before, box = screen.numbers("confusion"), slider.bounding_box()
    mouse.down()
    mouse.move(box["x"] + box["width"] / 8, box["y"] + box["height"] / 2, steps=4)
    expect(screen.page.locator("[data-table=confusion] tbody td").first).not_to_have_text(first)
    during = screen.numbers("confusion")
    assert during[0] > before[0] and "threshold=" not in screen.page.url
    mouse.up()
    screen.page.wait_for_url("**threshold=0.1**")
    screen.go("Playground")
    assert screen.numbers("confusion") == during


def test_the_frame_on_show_is_saved_as_a_picture(visit):
    screen = visit()
    pictures = []
    for button in ("Go to the start", "Go to the end"):
        screen.press(button)
        pictures.append(np.array(Image.open(downloaded(screen, "Save this chart"))))
    assert pictures[0].shape[1] > 1200
    assert (pictures[0] != pictures[1]).any(axis=2).mean() > 0.3


def test_hostile_names_show_as_typed_and_cause_no_request(visit):
    image, bold, template, code, formula = HOSTILE
    rows = [
        (n % 11, [image, code][n % 3 > 0], [bold, formula][(n % 11 + n % 7) > 8]) for n in range(80)
    ]
    screen = visit()
    with screen.redrawing():
        screen.upload(
            pd.DataFrame(rows, columns=[template, image, code]).to_csv(index=False), "<i>.csv"
        )
    main = screen.page.get_by_test_id("stMain")
    for text in (template, image, bold, formula):
        expect(screen.panel("boundary")).to_contain_text(text)
    for page, tabs in EVERY_TAB.items():
        screen.go(page)
        for tab in tabs:
            screen.press(tab, "tab")
            screen.settle()
            assert main.locator("img, a[href*='127.0.0.1'], .katex").count() == 0
            assert "😄" not in main.inner_text()
            if tab in ("Columns", "Odds ratios", "Tests", "One case"):
                expect(main).to_contain_text(image)
                expect(main).to_contain_text(template)


def test_an_upload_touches_no_disk_and_the_server_calls_no_one(visit, tmp_path):
    with serve(TMPDIR=str(tmp_path)) as server:
        screen = visit("?solver=newton", server.url)
        before = tmp_path.stat().st_mtime_ns
        with screen.redrawing():
            screen.upload(mixed_csv(30_000).decode())
        expect(screen.panel("metrics")).to_contain_text("21,000 rows")
        assert tmp_path.stat().st_mtime_ns == before  # a spooled file would touch its folder
        ends = [
            end for c in psutil.Process(server.pid).net_connections() for end in (c.laddr, c.raddr)
        ]
        assert {end.ip for end in ends if end} <= {"127.0.0.1", "::1"}


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "link",
    [
        "?race=on&show=step",
        "?hand=fit",
        "?show=surface",
        "data?tab=columns",
        "evaluate?tab=threshold",
        "predict",
    ],
)
def test_our_own_parts_pass_an_accessibility_check(visit, link, scheme):
    screen = visit(link, color_scheme=scheme)
    ours = {"include": [".lp-player", ".lp-rates", ".st-key-verdict"]}
    screen.page.locator(", ".join(ours["include"])).first.wait_for()
    result = Axe().run(screen.page, ours, {}).response
    serious = [v for v in result["violations"] if v["impact"] in ("serious", "critical")]
    assert result["passes"] and [(v["id"], v["nodes"][0]["html"]) for v in serious] == []


def test_menus_survive_a_second_file_and_an_override_taken_back(visit):
    screen = visit()
    for name, seed in (("first.csv", 1), ("second.csv", 2)):
        with screen.redrawing():
            screen.upload(mixed_csv(200, seed=seed).decode(), name)
    expect(screen.page.get_by_role("radio", name="second.csv")).to_be_checked()
    screen.go("Data")
    for option in ("comma", "Detect"):
        screen.pick("Separator", option)
        screen.settle()
    screen.go("Playground")
    expect(screen.panel("metrics")).to_contain_text("Train (140 rows)")
    assert "separator" not in screen.page.url


def test_next_starts_at_the_heading_and_back_returns(visit):
    screen = visit("lessons?lesson=odds")
    screen.press("See why", "radio")
    screen.press("Next lesson")
    expect(screen.page.get_by_role("heading", name="Why not a straight line")).to_be_focused()
    screen.settle().page.wait_for_timeout(1200)
    screen.page.go_back()
    expect(screen.page.get_by_role("heading", name="odds and the sigmoid")).to_be_visible()


def test_the_old_link_to_the_coefficients_leads_to_explain(visit):
    screen = visit("evaluate?sample=loans&tab=coefficients&l2=0.1")
    screen.page.get_by_text("(N = 300): log-loss, L2 0.1").wait_for()
    screen.page.wait_for_url("**/explain?sample=loans&l2=0.1&tab=coefficients")
