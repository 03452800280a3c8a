"""Work belongs to its tab: it outlasts a reload or a lost connection, and is freed in the end."""

import sys
from contextlib import closing, suppress

import pytest
from playwright.sync_api import Error, expect

from data.limits import LIMITS
from tests.browser.cable import Cable
from tests.browser.server import serve
from tests.reference import ROOT
from ui.hosting import keeping
from ui.lessons import LESSONS

TABLE = "dose,ill\n" + "".join(
    f"{n % 9},{'yes' if n % 9 + n % 4 > 5 else 'no'}\n" for n in range(40)
)

# A plain `streamlit run app.py`, which keeps a count of its uploads and tables in a file
COUNTING = f"""
import gc, os, sys, threading, time
from streamlit.web import cli

def count():
    while True:
        kinds = ("Upload", "UploadedFile", "UploadedFileRec", "Table")
        held = sum(type(x).__name__ in kinds and "dose" in repr(x) for x in gc.get_objects())
        with open(os.environ["COUNT"], "a") as file:
            print(held, file=file)
        time.sleep(1)

threading.Thread(target=count, daemon=True).start()
cli.main(["run", {str(ROOT / "app.py")!r}, *sys.argv[1:]], "streamlit")
"""


def with_work(screen):
    with screen.redrawing():
        screen.upload(TABLE, "trial.csv")
    screen.press("Pin")
    return screen.settle()


def chosen_data(screen):
    return screen.page.get_by_role("radiogroup", name="Data").get_by_role("radio", checked=True)


def is_connected(screen, wanted):
    state = screen.page.locator("[data-test-connection-state=CONNECTED]")
    expect(state).to_have_count(int(wanted), timeout=90_000)


def score_a_file(screen):
    screen.go("Predict", "A new file")
    screen.upload("dose\n1\n", "new.csv", "stMain")
    expect(screen.page.get_by_test_id("stMain")).to_contain_text("of 1 row are predicted")


def is_all_freed(screen, count):
    screen.page.wait_for_timeout(1500)  # until the count is of now
    for _ in range(150):
        if count.read_text().split()[-1] == "0":
            return True
        screen.page.wait_for_timeout(200)
    return False


def test_a_reload_keeps_the_work_until_it_is_forgotten(visit):
    screen = with_work(visit("?steps=3"))
    address = screen.page.url
    expect(chosen_data(screen.reload())).to_contain_text("trial.csv")
    assert screen.page.url == address
    screen.go("Lessons")
    answer = next(iter(LESSONS.values())).answers[-1]
    screen.press(answer)
    told = screen.page.get_by_text(f"Your prediction: {answer}")
    expect(told).to_be_visible()
    screen.page.reload()
    expect(told).to_be_visible()
    screen.go("Compare")
    assert screen.page.url.endswith(address.split("?")[1])
    main = screen.page.get_by_test_id("stMain")
    pins = main.locator("[data-drawn]")
    expect(pins.first).to_be_visible()
    screen.press("Forget my data")
    expect(main).to_contain_text("are forgotten")
    expect(pins).to_have_count(0)
    screen.settle().page.goto(address)
    expect(main).to_contain_text("Upload the file again")
    expect(main).not_to_contain_text("no longer has")


def test_no_other_tab_gets_the_work(visit):
    screen = with_work(visit("?steps=3"))
    with screen.context.expect_page() as opened:  # it gets a copy of sessionStorage
        screen.page.evaluate("window.open(location.href)")
    expect(opened.value.get_by_test_id("stMain")).to_contain_text("Upload the file again")
    expect(opened.value.get_by_test_id("stMain")).not_to_contain_text("no longer has")
    opened.value.close()
    # The same tab, long after it was left, is like one that the next person reopens.
    address = screen.page.url
    screen.page.evaluate("Date.now = () => performance.timeOrigin - 60_000")
    screen.page.goto("about:blank")
    screen.page.goto(address)
    expect(screen.page.get_by_test_id("stMain")).to_contain_text("Upload the file again")


def test_work_outlasts_its_session_and_is_then_freed_by_an_idle_server(visit, tmp_path):
    count, options = (
        tmp_path / "count",
        ["--server.disconnectedSessionTTL=0", "--server.address=localhost"],
    )
    settings = {keeping.SETTING: "0.15", "COUNT": str(count)}
    with (
        serve([sys.executable, "-c", COUNTING], options, **settings) as server,
        closing(Cable(server)) as cable,
    ):
        screen = with_work(visit("?steps=3", cable.url))
        cable.unplug()
        is_connected(screen, False)
        cable.plug_into(server)
        is_connected(screen, True)
        with screen.settle().redrawing():  # the first click counts
            screen.press("MSE", "radio")
        expect(chosen_data(screen)).to_contain_text("trial.csv")
        assert "loss=mse" in screen.page.url and count.read_text().split()[-1] != "0"

        score_a_file(screen)
        cable.unplug()
        assert is_all_freed(screen, count)
        cable.plug_into(server)
        is_connected(screen, True)
        main = screen.page.get_by_test_id("stMain")
        expect(main).to_contain_text("no longer has: your uploaded file, your pinned runs, the")
        expect(screen.page.get_by_test_id("stFileChip")).to_have_count(0)
        screen.settle().upload(TABLE, "again.csv")
        expect(chosen_data(screen)).to_contain_text("again.csv")
        score_a_file(screen.settle())
        screen.press("Forget my data")
        assert is_all_freed(screen, count)


def test_every_uploader_says_why_it_refuses_a_file_and_is_empty_again(visit, tmp_path):
    large = tmp_path / "large.csv"
    with large.open("wb") as file:
        file.truncate((LIMITS["local"].megabytes + 20) * 2**20)
    screen = visit("predict?tab=file")
    screen.page.get_by_text("Load a saved model").click()
    boxes = screen.page.get_by_test_id("stFileUploader")
    expect(boxes).to_have_count(3)
    for done, box in enumerate(boxes.all(), 1):
        box.locator("input").set_input_files(large)
        told = screen.page.get_by_test_id("stAlert").filter(has_text="MB or smaller")
        expect(told.filter(has_text="“large.csv” was not opened")).to_have_count(done)
        expect(screen.page.get_by_test_id("stFileChip")).to_have_count(0)
    picture = {"name": "cat.png", "mimeType": "image/png", "buffer": b"\x89PNG\r\n"}
    screen.page.locator("[class*=st-key-model-file] input").set_input_files(picture)
    expect(screen.page.get_by_test_id("stMain")).to_contain_text("“cat.png” was not loaded")


def test_a_reload_keeps_the_work_on_the_predict_page(visit):
    screen = visit("predict?sample=blobs&tab=export")
    with screen.page.expect_download() as download:
        screen.press("Model (JSON)")
    screen.page.get_by_text("Load a saved model").click()
    screen.upload(download.value.path().read_text(), "saved.json", "stMain")
    main = screen.page.get_by_test_id("stMain")
    expect(main).to_contain_text("Saved model “saved.json”")
    screen.press("One case", "tab")
    value = main.get_by_label("x1", exact=True)
    value.fill("1.25")
    value.press("Enter")
    screen.settle().press("A new file", "tab")
    screen.settle().upload("x1,x2\n1,2\n", "new.csv", "stMain")
    expect(main).to_contain_text("of 1 row are predicted")
    screen.reload()
    expect(main).to_contain_text("Saved model “saved.json”")
    expect(main).to_contain_text("of 1 row are predicted")
    screen.press("Remove “new.csv”")
    expect(main).not_to_contain_text("of 1 row are predicted")
    screen.press("One case", "tab")
    expect(value).to_have_value("1.25")


def test_a_reload_that_fails_while_offline_loses_nothing(visit):
    screen = with_work(visit("?steps=3"))
    address = screen.page.url
    screen.page.evaluate("Date.now = () => performance.timeOrigin - 60_000")
    screen.context.set_offline(True)
    with pytest.raises(Error, match="DISCONNECTED"):
        screen.page.reload()
    screen.page.wait_for_timeout(300)
    screen.context.set_offline(False)
    with suppress(Error):  # the browser may be trying again by itself
        screen.page.goto(address)
    expect(chosen_data(screen)).to_contain_text("trial.csv")
    screen.problems.clear()  # the browser's own error page


def test_two_backs_at_once_change_no_choice(visit):
    screen = with_work(visit("?steps=3"))
    target = screen.page.get_by_role("combobox", name="Target")
    before = target.input_value()
    screen.go("Lessons")
    screen.go("Data")
    screen.reload().page.evaluate("onpopstate = () => { onpopstate = null; history.back() }")
    screen.page.evaluate("history.back()")
    expect(screen.player).to_be_visible()
    screen.settle()
    expect(target).to_have_value(before)
