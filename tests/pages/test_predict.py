"""The Predict page: one case and a new file."""

import json

import numpy as np

from data.export.scoring import dump_predictor, predictor_for
from tests.data.customers import VERSION_2
from tests.pages.visitor import Visitor


def test_a_number_with_two_values_starts_at_its_commonest_also_in_a_saved_model():
    rows = [
        f"{int(n % 4 > 0)},{n % 3 / 2},{1.125 + (n % 5 == 0)},{int(n % 7 < 3)}" for n in range(90)
    ]
    first = Visitor("split=none").upload("\n".join(["member,share,dose,y", *rows])).go("predict")
    model, dataset = first.latest("run").model, first.latest("upload's rows")
    saved = dump_predictor(predictor_for(model, dataset, 0.5))
    for visitor in (first, Visitor(page="predict").upload(saved, "m.json", "model file")):
        boxes = {box.label: float(box.value) for box in visitor.app.main.text_input}
        assert boxes == {"member": 1, "share": 0.5, "dose": 1.125}
        assert "Your values add +0.000" in visitor.text


def panels(visitor):
    (shown,) = visitor.app.main.get("bidi_component")
    return json.loads(shown.proto.bytes)["panels"]


def test_one_case_gets_each_classs_probability_and_the_reasons_for_the_first_against_the_second():
    visitor = Visitor("classes=all&solver=newton", "predict")
    visitor.set("value of bill_length_mm", "46").set("value of body_mass_g", "4000")
    adelie, chinstrap, gentoo = visitor.latest("run").model.predict_proba([[46.0, 4000.0]])[0]
    assert chinstrap > gentoo > adelie
    assert [m.value for m in visitor.app.metric] == ["Chinstrap", f"{chinstrap:.1%}", "Gentoo"]
    assert panels(visitor)[0]["description"] == (
        f"Adelie {adelie:.1%}, Chinstrap {chinstrap:.1%}, Gentoo {gentoo:.1%}"
    )
    assert f"which gives {np.log(chinstrap / gentoo):.3f}" in visitor.text
    assert "too large" in visitor.change(degree=2).set("value of body_mass_g", "1e300").errors


def test_a_saved_model_of_three_classes_is_compared_with_a_new_files_labels():
    visitor = Visitor("tab=file", "predict").upload(VERSION_2.read_bytes(), "m.json", "model file")
    assert "classes of “status” are “gold”, “left” and “stayed”" in visitor.text
    rows = "Age,Plan,status\n65,plus,gold\n65,plus,left\n20,plus,silver\n20,plus,\n"
    visitor.upload(rows, key="new file")
    assert "predicts “gold” for 2, “left” for 2 and “stayed” for 0" in visitor.text
    assert "right for 1 of the 3 rows" in visitor.text and "“silver”" in visitor.text
    assert panels(visitor)[0]["title"][0].startswith("The 2 rows whose label")


def test_a_digit_can_be_taken_from_the_test_rows():
    visitor = Visitor("sample=digits&classes=all&solver=newton&l2=0.01", "predict")
    visitor.click("Take the next test row").click("Take the next test row")
    X, y, lines = visitor.latest("sample's rows").test
    assert [float(box.value) for box in visitor.app.main.text_input][::32] == X[1, :2].tolist()
    assert f"from line {lines[1]}. Its class is “{y[1]}”" in visitor.text
    assert (
        visitor.app.metric[1].value
        == f"{visitor.latest('run').model.predict_proba(X)[1].max():.1%}"
    )


def test_a_model_of_three_classes_has_its_downloads():
    visitor = Visitor("classes=all&tab=export", "predict")
    assert "CLASSES = ('Adelie', 'Chinstrap', 'Gentoo')" in visitor.app.code[0].value
    assert visitor.errors == ""
