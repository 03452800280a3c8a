"""One change is one entry in the browser's history, and each entry brings its scene back."""

from playwright.sync_api import expect

from tests.browser.test_coming_back import TABLE, chosen_data


def entries(screen):
    return screen.page.evaluate("history.length")


def chosen(screen, gradient):
    expect(screen.page.get_by_role("radio", name=gradient).first).to_be_checked()
    screen.settle()


def test_back_returns_to_the_opening_scene_even_just_after_a_change(visit):
    screen = visit("")
    opening = screen.page.url
    assert "?" in opening and entries(screen) == 2  # with the blank page of a new tab
    screen.press("Moons", "radio")
    screen.page.wait_for_url("**sample=moons**")
    screen.page.go_back()
    screen.settle()
    expect(chosen_data(screen)).to_contain_text("penguins")
    assert screen.page.url == opening and entries(screen) == 3
    screen.page.go_forward()
    expect(chosen_data(screen)).to_contain_text("Moons")


def test_a_change_of_page_is_one_entry(visit):
    screen = visit("?loss=mse&steps=3")
    addresses = []
    for page in ("Data", "Lessons", "Playground"):
        addresses.append(screen.page.url)
        screen.go(page)
    assert entries(screen) == 5
    for address in reversed(addresses):
        screen.page.go_back()
        assert screen.settle().page.url == address
    chosen(screen, "MSE")


def test_back_works_after_a_reload_and_after_another_link(visit, server):
    screen = visit("?steps=3")
    with screen.redrawing():
        screen.upload(TABLE, "trial.csv")
    with screen.redrawing():
        screen.press("MSE", "radio")
    screen.reload().page.goto(f"{server.url}/?sample=moons&steps=3")
    expect(chosen_data(screen)).to_contain_text("Moons")
    screen.page.go_back()
    chosen(screen, "MSE")
    screen.page.go_back()
    chosen(screen, "Log-loss")
    expect(chosen_data(screen)).to_contain_text("trial.csv")
    screen.page.go_back()
    expect(chosen_data(screen)).not_to_contain_text("trial.csv")
    assert screen.settle().page.url.endswith("/?steps=3")
