import pytest

from tests.ui.figures import reading as read
from ui.compute.workbench import Workbench
from ui.figures.glossary import GLOSSARY, help_for, term, terms_in
from ui.figures.legend import terms_of
from ui.figures.scoreboard import METRICS
from ui.figures.views import VIEWS
from ui.player.show import make_show
from ui.state.fields import FIELDS
from ui.state.scene import Scene


def names_in(text):
    return [each.name for each in terms_in(text)]


def test_each_form_leads_to_its_own_term():
    for each in GLOSSARY:
        for form in (each.name, *each.other_forms):
            assert terms_in(form.upper()) == terms_in(f"two {form}s.") == [each]


def test_the_longest_whole_term_is_found_once():
    text = "The false positive rate, log-loss and log-loss of a costly test_score"
    assert names_in(text) == ["False positive rate", "Log-loss"]


def test_the_player_and_streamlit_give_the_same_explanation():
    in_player = term("Recall")["attributes"]["data-explanation"]
    assert help_for("recall").replace("**", "") == in_player


@pytest.mark.parametrize("view", VIEWS)
def test_every_panel_names_and_explains_its_terms(view):
    sample = "study" if view == "log_odds" else "breast_cancer"
    show = make_show(Workbench(Scene(sample=sample, show=view, steps=3)), is_overview=True)
    assert terms_in(VIEWS[view].label)
    for panel in show.panels:
        assert terms_in(read.text(panel.title)), panel.name
        explained = terms_of(panel) + "".join(
            each["attributes"].get("data-explanation", "")
            for each in read.tags([*panel.title, *panel.board])
        )
        assert [
            each.name for each in terms_in(read.words(panel)) if str(each) not in explained
        ] == []


def test_the_name_of_every_metric_and_main_control_is_a_term():
    controls = ("target", "positive", "features", "loss", "learning_rate", "steps", "solver")
    controls += ("threshold", "yardstick", "standardize", "intercept", "degree", "l1", "l2")
    labels = [FIELDS[name].label for name in (*controls, "batch_size")]
    assert [name for name in (*METRICS.values(), *labels) if not terms_in(name)] == []
