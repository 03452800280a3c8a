"""Two classes or all of them: what starts as which, and what changes with the choice.

Most of these stay on the Data page, which trains nothing.
"""

import numpy as np
import pandas as pd

from tests.pages.visitor import Visitor
from ui.compute.workbench import Workbench
from ui.state.scene import Scene


def pets(kinds=("cat", "dog", "fish"), rows=60):
    random = np.random.default_rng(0)
    columns = {
        "weight": random.normal(size=rows).round(2),
        "stars": random.integers(1, 5, rows),
        "tame": random.choice(["yes", "no"], rows),
        "home": random.choice(["farm", "flat", "house"], rows),
        "class": np.resize(kinds, rows),
    }
    return pd.DataFrame(columns).to_csv(index=False)


def names(visitor):
    return Workbench(visitor.visit.scene, visitor.visit.upload).question().class_names


def test_a_sample_starts_with_all_classes_from_the_menu_but_not_from_an_old_link():
    visitor = Visitor("sample=iris", "data")
    assert names(visitor) == ("not virginica", "virginica")
    assert len(names(visitor.set("sample", "digits"))) == 10
    assert visitor.link == {"sample": ["digits"], "classes": ["all"], "show": ["weights"]}
    assert names(visitor.set("sample", "penguins")) == ("not Adelie", "Adelie")
    assert "show" not in visitor.link
    assert names(visitor.set("sample", "iris")) == ("not virginica", "virginica")


def test_an_upload_and_each_new_target_start_with_the_classes_that_suit_them():
    visitor = Visitor(page="data").upload(pets())
    assert names(visitor) == ("cat", "dog", "fish") and visitor.link["classes"] == ["all"]
    assert names(visitor.set("target", "tame")) == ("no", "yes") and not visitor.visit.notices
    assert names(visitor.set("target", "home")) == ("farm", "flat", "house")
    assert names(visitor.set("target", "stars"))[0].startswith("below")
    assert names(visitor.set("classes", "all")) == ("1", "2", "3", "4")
    assert names(visitor.set("classes", "two").set("positive", ["2"])) == ("not 2", "2")
    assert names(visitor.set("classes", "cut"))[0].startswith("below")


def test_a_link_to_an_upload_decides_its_classes():
    fingerprint = Visitor(page="data").upload(pets()).link["columns"][0]
    visitor = Visitor(f"sample=upload&columns={fingerprint}", "data").upload(pets())
    assert len(names(visitor)) == 2


def test_all_classes_of_a_target_that_has_two_falls_back_with_a_notice():
    visitor = Visitor("sample=blobs&classes=all&solver=firth", "data")
    assert "“class” has 2" in visitor.text and visitor.visit.scene.settings.solver == "firth"


def test_a_class_of_one_row_can_be_left_out_with_a_button():
    visitor = Visitor(page="data").upload(pets() + "0.5,1,yes,farm,yak\n").go("data", "checks")
    assert "“yak” has only one row" in visitor.errors
    assert visitor.click("Leave out the rows").errors == ""
    assert names(visitor) == ("cat", "dog", "fish")


def test_firth_and_the_threshold_are_set_aside_and_come_back():
    scene = Scene(classes="all", solver="firth", threshold=0.3, l2=0.1)
    assert set(scene.set_aside) == {"solver", "threshold"}
    assert Workbench(scene).played().model.settings.l2 == 0.1
    assert scene.but(classes="two").settings.solver == "firth"


def test_weights_set_by_hand_go_when_the_classes_change():
    two = Scene(start=(1.0, 2.0, 3.0), pair=(0, 2), positive=("Gentoo",))
    assert two.but(classes="all") == Scene(classes="all", positive=("Gentoo",))
    three = Scene(classes="all", start=(1.0,) * 9)
    assert three.but(missing=(("species", "Gentoo"),)).start == "zeros"
    assert three.but(missing=(("body_mass_g", "0"),)).start == three.start


def test_the_columns_tab_shows_each_class():
    visitor = Visitor("sample=iris&classes=all&tab=columns", "data")
    pictures = [each.proto.body for each in visitor.app.get("html") if "<table" in each.proto.body]
    assert len(pictures) == 5 and "100% “setosa”" in pictures[2] and "% “virginica”" in pictures[2]
