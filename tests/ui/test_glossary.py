from ui.figures.glossary import GLOSSARY, help_for, term, terms_in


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
