"""The stages of a lesson, and the moves between lessons."""

import json

import pytest

from tests.pages.visitor import Visitor
from ui.lessons import LESSONS


def buttons(visitor):
    return {button.key or button.label for button in visitor.app.button}


def panels(visitor):
    (player,) = visitor.app.main.get("bidi_component")
    return [panel["name"] for panel in json.loads(player.proto.bytes)["panels"]]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_opens_by_link_and_leaves_the_playground_alone(name):
    visitor, lesson = Visitor(f"lesson={name}", "lessons"), LESSONS[name]
    own = visitor.visit.scenes["own"]
    assert lesson.question in visitor.text and "remedy" not in buttons(visitor)
    assert lesson.experiment in visitor.click(lesson.answers[lesson.right]).text
    assert not visitor.app.sidebar.children
    assert len(panels(visitor)) <= 3 and "metrics" not in panels(visitor)
    assert "You were right" in visitor.click("See why").text and visitor.errors == ""
    assert f"def {lesson.source[0].__name__}" in visitor.click("Show the code").app.code[0].value
    assert visitor.link == {"lesson": [name]}
    assert visitor.go("playground").visit.scene == own


@pytest.mark.parametrize(
    ("link", "verdict"),
    [
        ("lesson=race&fair=on&presenter=on", "still stuck"),
        ("lesson=rate&learning_rate=100", "too large"),
        ("lesson=scaling&learning_rate=1", "different scales"),
    ],
)
def test_a_link_that_changes_the_scene_plays_it_with_the_verdicts_button(link, verdict):
    visitor = Visitor(link, "lessons")
    assert verdict in visitor.text and "remedy" in buttons(visitor)


@pytest.mark.parametrize("name", LESSONS)
def test_a_link_may_give_any_lesson_other_data(name):
    visitor = Visitor(f"lesson={name}&sample=iris&steps=5", "lessons")
    assert panels(visitor) and visitor.errors == ""


def test_a_link_may_ask_for_a_view_and_a_control_that_the_lesson_does_not_offer():
    visitor = Visitor("lesson=odds&show=log_odds&threshold=0.3", "lessons")
    assert panels(visitor) == ["boundary", "log-odds"] and "settings of its own" in visitor.text
    assert visitor.app.get_by_key("odds threshold").value == 0.3


def test_next_and_starting_again_stay_in_presenter_mode():
    visitor = Visitor("lesson=rate&presenter=on", "lessons")
    visitor.click("Nothing moves").change(learning_rate=3.0).click("Start this lesson again")
    assert visitor.visit.answers == {} and LESSONS["rate"].question in visitor.text
    assert visitor.link == {"lesson": ["rate"], "presenter": ["on"]}
    assert "Not quite" in visitor.click("Nothing moves").click("See why").text
    assert visitor.click("Next lesson").link == {"lesson": ["scaling"], "presenter": ["on"]}
    assert LESSONS["scaling"].question in visitor.text


def test_going_back_to_the_question_or_to_another_page_keeps_the_progress():
    visitor = Visitor("lesson=rate", "lessons").click("Nothing moves").change(learning_rate=3.0)
    assert LESSONS["rate"].question in visitor.set("rate stage", "Predict").text
    visitor.set("rate stage", "Try").go("playground").go("lessons")
    assert "Your prediction: Nothing moves" in visitor.text and "Converged" in visitor.text
