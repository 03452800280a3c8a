import base64
import re
import tomllib

import numpy as np

from tests.reference import ROOT
from ui.compute.workbench import Workbench
from ui.report.document import make_report
from ui.report.parts import PARTS, PLAYER
from ui.state.fields import UPLOAD
from ui.state.notes import Notes
from ui.state.scene import Scene
from ui.state.upload import Upload

DOSES = np.random.default_rng(0).uniform(100, 900, 80).round(1)


def bench(**changes):
    rows = [f"person-{n},{'' if n == 3 else dose},{n % 3 % 2}" for n, dose in enumerate(DOSES)]
    upload = Upload("trial.csv", "\n".join(["name,dose,cured", *rows]).encode(), "trial")
    return Workbench(Scene(sample=UPLOAD, **changes), upload)


def test_a_report_says_what_was_done_to_the_data_and_how_the_model_was_trained():
    page = make_report(bench(race=True, learning_rate=0.125), Notes(), ["The data", "The settings"])
    for words in ("“name” is left out", "Missing cells in 1 row are filled", "24 test rows"):
        assert words in page
    assert "cured ~ dose" in page and page.count(">0.125<") == 2 and ">MSE<" in page


def test_only_the_player_holds_rows_and_no_part_holds_an_unused_column():
    def doses_in(parts):
        page = make_report(bench(), Notes(), parts)
        assert "person-41" not in page
        arrays = re.findall(r'"dtype\\?":\\?"(f\d)\\?",\\?"bdata\\?":\\?"([\w+/=]*)', page)
        numbers = [np.frombuffer(base64.b64decode(raw), kind) for kind, raw in arrays]
        return np.isclose(DOSES[:, None], np.concatenate(numbers), atol=1e-3).any(axis=1).sum()

    assert doses_in([PLAYER]) == len(DOSES) - 1
    assert doses_in([name for name in PARTS if name != PLAYER]) <= 4  # the ends of a curve


def test_a_part_that_cannot_be_made_says_why_and_the_others_are_made():
    rows = [f"{'' if n % 2 else n},{n if n % 2 else ''},{n % 3 % 2}" for n in range(60)]
    upload = Upload("gaps.csv", "\n".join(["a,b,y", *rows]).encode(), "gaps")
    page = make_report(Workbench(Scene(sample=UPLOAD, features=("a", "b")), upload), Notes())
    assert page.count("could not be made. Every row has a missing cell") == 2
    assert "Finished fit" in page


def test_a_report_has_the_colours_of_the_app():
    theme = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())["theme"]
    styles = (ROOT / "ui/report/report.css").read_text()
    for mode in ("light", "dark"):
        for name in ("text", "background", "primary"):
            assert f"--st-{name}-color: {theme[mode][f'{name}Color']}" in styles
