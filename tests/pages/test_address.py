"""The address gives the scene, also when the visit already holds an upload."""

from urllib.parse import parse_qs

import ui.frame
from tests.pages.visitor import Visitor
from ui.hosting.tab import ADDRESS_IS_UNREAD
from ui.state.scene import Scene

TABLE = "dose,site,ill\n" + "".join(
    f"{n % 9},{'abc'[n % 3]},{['no', 'yes', 'ask', 'no'][n % 4]}\n" for n in range(60)
)


def back_to(visitor, link):
    visitor.app.query_params.clear()
    visitor.app.query_params.update(link)
    visitor.app.session_state[ADDRESS_IS_UNREAD] = True
    return visitor.run()


def test_the_bare_address_is_the_opening_scene_and_the_defaults_have_their_own(monkeypatch):
    monkeypatch.setattr(ui.frame, "OPENING", Scene(sample="moons", steps=2))
    visitor = Visitor("")
    assert visitor.link == parse_qs("sample=moons&steps=2")
    defaults = visitor.change(sample=Scene.sample, steps=Scene.steps).link
    assert defaults and back_to(back_to(visitor, {}), defaults).visit.scene == Scene()
    assert Visitor("", "data").visit.scene == Scene()


def test_back_to_an_upload_brings_its_choices_and_the_marks_that_no_link_holds():
    marks = (("dose", "0"), ("ill", "ask"))
    visitor = Visitor("steps=2").upload(TABLE)
    visitor.change(target="ill", features=("dose",), missing=marks, positive=("no",))
    scene, link = visitor.visit.scene, visitor.link
    assert "ask" not in str(link)
    assert back_to(visitor, parse_qs("sample=moons&steps=2")).visit.scene.sample == "moons"
    assert back_to(visitor, link).visit.scene == scene


def test_back_to_an_earlier_file_asks_for_it_and_keeps_the_later_one():
    visitor = Visitor("steps=2").upload(TABLE)
    first = visitor.link
    second = visitor.upload(TABLE.replace("dose", "age"), "second.csv").link
    assert "Upload the file again" in back_to(visitor, first).text
    assert "Upload the file again" not in back_to(visitor, second).text
    assert visitor.visit.scene.sample == "upload"
