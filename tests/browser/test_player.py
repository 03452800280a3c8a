import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from core import Settings, split_rows, train
from core.metrics import confusion
from tests.browser.server import serve
from ui.compute.workbench import Workbench
from ui.figures.glossary import terms_in
from ui.state.scene import Scene


def sample(name):
    return Workbench(Scene(sample=name)).dataset()


def assert_ink_is_on_the_boundary(screen, model, level=0.0):
    """Within three pixels of every inked one, the model's score crosses the level."""
    ink = screen.ink()
    corner, other = (np.array(screen.pixel("boundary", *point)) for point in ([0, 0], [99, 99]))
    reach = 3 * 99 / np.abs(other - corner)
    around = np.array([model.scores(ink + reach * (a, b)) for a in (-1, 1) for b in (-1, 1)])
    assert len(ink) > 200
    assert ((around.min(axis=0) < level) & (around.max(axis=0) > level)).all()


def test_it_plays_with_no_click_and_fits_the_screen(visit):
    screen = visit("", reduced_motion="no-preference")
    expect(screen.player).not_to_have_attribute("data-step", str(screen.step))
    for name in ("boundary", "cost", "metrics"):
        expect(screen.panel(name)).to_be_in_viewport(ratio=1)
    expect(screen.page.locator(".st-key-verdict")).to_be_in_viewport(ratio=1)


def test_from_an_upload_to_cores_own_numbers_and_boundary(visit):
    random = np.random.default_rng(3)
    table = pd.DataFrame(
        random.normal([40, 50_000, 0], [10, 15_000, 1], (400, 3)).round(2),
        columns=["age", "pay", "luck"],
    )
    table["bought"] = (table.age / 5 + table.pay / 12_000 + random.logistic(size=400) > 13).astype(
        int
    )
    X, y = table[["age", "pay"]].to_numpy(), table["bought"].to_numpy()
    training, test = split_rows(y)
    screen = visit("?steps=10&learning_rate=1&start=random")
    with screen.redrawing():
        screen.upload(table.to_csv(index=False))
    expect(screen.panel("scores")).to_be_visible()
    with screen.redrawing():
        screen.press("Remove luck")
    seen = []
    for loss, label in (("mse", "MSE"), ("log_loss", "Log-loss")):
        with screen.redrawing():
            screen.press(label, "radio")
        run = train(
            X[training],
            y[training],
            Settings(loss=loss, steps=10, learning_rate=1.0, start="random"),
        )
        counts = confusion(y[test], run.model.predict(X[test]))
        metrics = [counts.accuracy, counts.precision, counts.recall, counts.f1]
        costs = screen.panel("cost").locator(".lp-figure").evaluate("f => [...f._fullData[0].y]")
        assert screen.step == 10
        assert screen.numbers("metrics") == pytest.approx(metrics, abs=5.1e-4)
        assert screen.numbers("confusion") == [counts.true_positives, counts.false_negatives]
        assert costs == pytest.approx(run.costs)
        assert_ink_is_on_the_boundary(screen, run.model)
        seen.append((screen.numbers("metrics"), costs, screen.ink().tolist()))
    assert all(before != after for before, after in zip(*seen, strict=True))


def test_a_curved_boundary_at_another_threshold_and_an_earlier_step(visit):
    screen, dataset = visit("?sample=moons&degree=5&threshold=0.3"), sample("moons")
    screen.page.get_by_role("slider", name="Step").fill("40")
    run = train(dataset.train.X, dataset.train.y, Settings(degree=5))
    assert screen.step == 40
    assert_ink_is_on_the_boundary(screen, run.model_at(40), np.log(0.3 / 0.7))


def test_with_many_features_each_row_sits_at_its_score(visit):
    screen, dataset = visit("?sample=breast_cancer&steps=50"), sample("breast_cancer")
    screen.page.wait_for_function("document.querySelector('.lp-figure')._fullData[0].x[0] !== 0")
    drawn = screen.panel("scores").locator(".lp-figure").evaluate("f => [...f._fullData[0].x]")
    model = train(dataset.train.X, dataset.train.y, Settings(steps=50)).model
    scores = model.scores(dataset.train.X[~dataset.train.y])
    assert drawn == pytest.approx(np.maximum(scores, min(drawn)), abs=1e-3)


def test_the_transport_works_by_keyboard(visit):
    screen = visit()
    screen.player.focus()
    for key, step in (
        ("Home", 0),
        ("ArrowRight", 1),
        ("ArrowRight", 2),
        ("ArrowLeft", 1),
        ("End", 500),
    ):
        screen.page.keyboard.press(key)
        assert screen.step == step
    for is_playing in ("true", "false"):
        screen.page.keyboard.press("Space")
        expect(screen.player).to_have_attribute("data-playing", is_playing)


def test_the_race_shows_mse_stall_on_one_timeline(visit):
    screen = visit("?start=wrong")
    with screen.redrawing():
        screen.press("Both", "radio")
    assert "MSE is still stuck" in screen.verdict and "race=on" in screen.page.url
    assert screen.numbers("metrics", 0)[0] > 0.9 > 0.6 > screen.numbers("metrics", 1)[0]
    assert len(screen.ink("boundary")) > 200 and len(screen.ink("boundary-mse")) == 0
    screen.press("Go to the start")
    assert screen.numbers("metrics", 0) == screen.numbers("metrics", 1)


def test_a_click_on_the_surface_starts_there(visit):
    screen = visit("?sample=study&show=surface")
    with screen.redrawing():
        screen.page.mouse.click(*screen.pixel("surface-mse", 6, -5))
    with screen.redrawing():
        screen.in_menu("View").press("One step", "radio")
    screen.page.keyboard.press("Escape")
    screen.press("Go to the start")
    shown = screen.page.locator("[data-table=update] tbody td:nth-child(2)").all_inner_texts()
    assert [float(text.replace("−", "-")) for text in shown] == pytest.approx([6, -5], abs=0.25)


@pytest.mark.parametrize(
    ("link", "place"), [("?sample=study&hand=fit", (5, 0.5)), ("?hand=fit", None)]
)
def test_a_hand_fit_follows_the_finger_and_descent_goes_on_from_it(visit, link, place):
    screen = visit(link)
    score, mouse = screen.page.locator(".lp-score"), screen.page.mouse
    before, ink = float(score.inner_text()), screen.ink()
    screen.page.locator(".lp-handle").first.hover()
    with screen.redrawing():
        mouse.down()
        mouse.move(*screen.pixel("boundary", *(place or (43, 3500))), steps=4)
        assert screen.ink()[:, 0].mean() != pytest.approx(ink[:, 0].mean(), rel=0.01)
        mouse.up()
    after = float(score.inner_text())
    assert after != before
    if not place:
        assert np.abs(screen.ink() / (43, 3500) - 1).sum(axis=1).min() < 0.005
    with screen.redrawing():
        screen.press("Let descent continue")
    costs = screen.panel("cost").locator(".lp-figure").evaluate("f => [...f._fullData[0].y]")
    assert costs[0] == pytest.approx(after, abs=1e-4) and costs[-1] < after


def test_a_click_adds_a_point_and_another_removes_it(visit):
    screen = visit("?sample=blobs&hand=positive&split=none")
    for rows in (301, 300):
        with screen.redrawing():
            screen.page.mouse.click(*screen.pixel("boundary", 4, -4))
        expect(screen.panel("metrics")).to_contain_text(f"Train ({rows} rows)")


def test_the_remedy_is_on_the_first_screen_and_moves_its_control(visit):
    screen = visit("?learning_rate=100")
    assert "learning rate is too large" in screen.verdict
    expect(screen.page.get_by_role("button", name="Use a safe rate")).to_be_in_viewport(ratio=1)
    with screen.redrawing():
        screen.press("Use a safe rate")
    assert "too large" not in screen.verdict and "learning_rate" not in screen.page.url
    expect(screen.page.get_by_role("textbox", name="Learning rate")).to_have_value("")


def test_a_lesson_opens_by_link_on_a_cold_server(visit):
    with serve() as cold:
        screen = visit("lessons?lesson=race&fair=on", cold.url)
        expect(screen.page.get_by_role("heading", name="MSE against log-loss")).to_be_visible()
        expect(screen.page.get_by_role("switch", name="Fair rates")).to_be_checked()
        expect(screen.page.get_by_test_id("stHeader").get_by_role("link")).to_have_count(7)
        assert "MSE is still stuck" in screen.verdict


def test_a_lesson_waits_for_the_prediction(visit):
    screen = visit("lessons?lesson=race")
    assert screen.step == 0 and "stuck" not in screen.verdict
    with screen.redrawing():
        screen.page.get_by_text("Only log-loss").first.click()
    assert screen.step == 500 and "stuck" in screen.verdict


def test_presenter_mode_has_large_type_and_only_the_chosen_controls(visit):
    screen = visit("?presenter=on&controls=steps")
    expect(screen.page.get_by_test_id("stSidebar")).to_be_hidden()
    expect(screen.page.get_by_test_id("stMain").get_by_test_id("stWidgetLabel")).to_have_count(1)
    expect(screen.player).to_have_css("font-size", "18px")


def test_long_work_shows_progress_and_gives_way_to_the_next_change(visit):
    screen = visit("?sample=moons&size=5000&steps=1&batch_size=1")
    screen.type("Steps", "2000")  # minutes of work
    expect(screen.page.get_by_role("progressbar").first).to_be_in_viewport()
    expect(screen.page.get_by_text("Training…")).to_be_visible()
    with screen.redrawing():
        screen.in_menu("More").pick("Solver", "Newton")
    assert "Converged" in screen.verdict
    expect(screen.page.get_by_text("Training…")).to_have_count(0)


def test_a_number_box_takes_any_typing_and_keeps_its_value_after_a_mistake(visit):
    screen = visit("?learning_rate=0.1")
    for label, text, in_link in (
        ("Learning rate", "0.15", "learning_rate=0.15"),
        ("Learning rate", "0,25", "learning_rate=0.25"),
        ("Steps", "5000", "steps=5000"),
    ):
        with screen.redrawing():
            screen.type(label, text)
        assert in_link in screen.page.url
    screen.type("Steps", "many")
    expect(screen.page.get_by_text("must be a whole number from 1 to 20000")).to_be_visible()
    expect(screen.page.get_by_role("textbox", name="Steps")).to_have_value("5000")


def test_on_a_phone_a_scroll_over_the_plot_adds_no_point_and_a_tap_adds_one(visit):
    link = "?sample=blobs&hand=positive&split=none"
    screen = visit(link, size=(390, 800), has_touch=True, is_mobile=True)
    screen.panel("boundary").scroll_into_view_if_needed()
    x, y = screen.pixel("boundary", -4, 4)
    finger = screen.context.new_cdp_session(screen.page)
    for kind, up in (("Start", 0), ("Move", 40), ("Move", 80), ("Move", 80), ("End", None)):
        points = [] if up is None else [{"x": x, "y": y - up}]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        screen.page.wait_for_timeout(100)
    assert screen.settle().pixel("boundary", -4, 4)[1] < y and "added" not in screen.page.url
    with screen.redrawing():
        screen.page.touchscreen.tap(*screen.pixel("boundary", 4, -4))
    expect(screen.panel("metrics")).to_contain_text("301")


def test_present_enlarges_the_text_of_the_charts_at_once(visit):
    screen = visit("?sample=blobs")
    screen.press("Share")
    screen.page.get_by_test_id("stPopoverBody").get_by_text("Present", exact=True).click()
    expect(screen.panel("cost").locator(".xtick text").first).to_have_css("font-size", "18px")


def test_the_rates_slider_and_box_follow_each_other_and_the_loss(visit):
    screen = visit("?sample=blobs")
    slider, box = (screen.page.get_by_role(r, name="Learning rate") for r in ("slider", "textbox"))
    for key, typed in (("ArrowRight", "5"), ("ArrowLeft", "")):
        with screen.redrawing():
            slider.press(key)
        expect(box).to_have_value(typed)
        assert ("learning_rate=5" in screen.page.url) == bool(typed)
    safe = box.get_attribute("placeholder")
    screen.press("MSE", "radio")
    expect(box).not_to_have_attribute("placeholder", safe)
    screen.type("Learning rate", "0.15")
    expect(slider).to_have_attribute("aria-valuetext", "0.15")
    screen.type("Learning rate", "fast")
    expect(screen.page.get_by_text("Learning rate must be a number")).to_be_visible()


def test_a_term_explains_itself_to_a_pointer_a_finger_and_the_keyboard(visit):
    screen = visit("?sample=blobs", has_touch=True)
    tip = screen.player.get_by_role("tooltip")
    for way, words in (("hover", "accuracy"), ("tap", "false negatives"), ("focus", "sigmoid")):
        getattr(screen.player.get_by_text(words, exact=True), way)()
        expect(tip).to_contain_text(terms_in(words)[0].explanation)
        screen.page.keyboard.press("Escape")
        expect(tip).to_be_hidden()
        screen.page.mouse.move(0, 0)
