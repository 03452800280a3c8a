"""The Predict page: one case and a new file."""

from data.export.scoring import dump_predictor, predictor_for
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
