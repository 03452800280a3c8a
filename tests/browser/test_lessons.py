"""The lessons on a real screen: they fit it, and they can be followed by keyboard."""

from playwright.sync_api import expect

from tests.browser.screen import IDLE
from ui.figures.views import VIEWS
from ui.frame import PRESENTER_STYLE
from ui.lessons import LESSONS

# What a class would not be able to see, once the charts have caught up with their boxes
FAULTS = """async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const frame = () => new Promise(requestAnimationFrame);
  const isDrawn = ({ _fullLayout: drawn, parentNode: box }) =>
    drawn?.height === box.clientHeight && drawn.width === box.clientWidth &&
    Math.abs(drawn.font.size - parseFloat(getComputedStyle(box).fontSize)) < 0.1;
  await frame();
  for (let n = 0; n < 120 && !all(".lp-figure").every(isDrawn); n++) await frame();
  const main = document.querySelector("[data-testid=stMain]");
  const name = (node) => node.closest("[data-panel]")?.dataset.panel ?? "words";
  const isCut = (n) => n.scrollWidth > n.clientWidth + 1 || n.scrollHeight > n.clientHeight + 2;
  const boxes = ".lp-panel, .lp-title, .lp-readout, .lp-board, .lp-board :is(td, th)";
  const edge = all(".st-key-lesson-words")[0].getBoundingClientRect().right + 1;
  const isOutside = (part) => part.getBoundingClientRect().right > edge;
  const heights = all(".lp-figure").map((figure) => [name(figure), figure._fullLayout._size.h]);
  return [
    ...(heights.length ? [] : ["no chart"]),
    ...(isCut(main) ? [`the page is ${main.scrollWidth} by ${main.scrollHeight}`] : []),
    ...heights.filter(([, height]) => height < 150).map((pair) => pair.join(" is only ")),
    ...all(".katex-html > *").filter(isOutside).map((part) => `${part.innerText} is cut off`),
    ...all(boxes).filter(isCut).map((node) => `${name(node)} cuts ${node.innerText.slice(0, 30)}`),
  ];
}"""


def reach(screen, text):
    """Waits until these words are on show, with their picture."""
    expect(screen.page.locator(".st-key-lesson-words")).to_contain_text(text)
    screen.page.locator(IDLE).wait_for()
    screen.page.locator("[data-drawn]").wait_for()


def walk(screen, keys):
    """Goes through each stage and view of these lessons, and yields the name of each."""
    for lesson in map(LESSONS.get, keys):
        if lesson.title not in screen.page.get_by_role("heading").inner_text():
            screen.press("All lessons")
            screen.press(lesson.title)
        reach(screen, lesson.answers[-1])
        yield f"{lesson.key} predict"
        screen.page.get_by_role("button", name=lesson.answers[0], exact=True).click()
        reach(screen, "Your prediction")
        yield f"{lesson.key} try"
        for view in list(lesson.views)[1:]:
            screen.press(VIEWS[view].label, "radio")
            screen.panel(lesson.views[view][0]).wait_for()
            reach(screen, "Your prediction")
            yield f"{lesson.key} {view}"
        screen.press("See why")
        reach(screen, "Show the code")
        yield f"{lesson.key} why"
        if lesson.key != list(LESSONS)[-1]:
            screen.press("Next lesson")
            expect(screen.page.get_by_role("heading")).not_to_contain_text(lesson.title)


def test_every_stage_of_every_lesson_fits_both_screens_plain_and_presenting(visit):
    screen, faults, seen = visit("lessons"), [], 0
    # Switching the style here, and not by the button, saves asking the server twice at each stage.
    style = screen.page.add_style_tag(content=PRESENTER_STYLE)
    style.evaluate("style => document.body.append(style)")
    settings = [(1366, 768, False), (1366, 768, True), (1920, 1080, True), (1920, 1080, False)]
    for place in walk(screen, LESSONS):
        seen += 1
        for width, height, is_presenting in settings:
            style.evaluate("(style, isOn) => { style.disabled = !isOn }", is_presenting)
            screen.page.set_viewport_size({"width": width, "height": height})
            faults += [(place, width, is_presenting, f) for f in screen.page.evaluate(FAULTS)]
        settings.reverse()
    assert seen > 3 * len(LESSONS) and faults == []


def test_the_race_still_fits_above_its_longest_verdict(visit):
    screen = visit("lessons?lesson=race&start=zeros&presenter=on")
    assert "One reason" in screen.verdict and screen.page.evaluate(FAULTS) == []


def test_on_a_phone_nothing_is_cut_off_and_the_list_of_lessons_closes(visit):
    screen = visit("lessons", size=(360, 740))
    for place in walk(screen, ("race", "threshold", "regularisation")):
        faults = [f for f in screen.page.evaluate(FAULTS) if not f.startswith("the page is 360 ")]
        assert faults == [], place
        expect(screen.page.get_by_role("button", name="Feature scaling")).to_be_hidden()


def test_present_enlarges_the_charts_and_the_focus_follows_the_stage(visit):
    screen = visit("lessons?lesson=rate")
    screen.press("Present")
    expect(screen.panel("boundary").locator(".xtick text").first).to_have_css("font-size", "16px")
    screen.page.get_by_role("button", name="Nothing moves").press("Enter")
    expect(screen.page.locator(".st-key-lesson-stage")).to_be_focused()
    rate = screen.page.get_by_role("textbox", name="Learning rate")
    rate.fill("100")
    rate.press("Enter")
    expect(screen.page.locator(".st-key-verdict")).to_contain_text("too large")
    screen.press("See why")
    screen.press("Show the code")
    expect(screen.page.get_by_role("dialog")).to_contain_text("def descent")
