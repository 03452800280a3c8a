from tests.pages.visitor import Visitor


def test_a_row_is_left_out_and_brought_back():
    visitor = Visitor("sample=imbalanced&tab=trust", "explain")
    assert "Cook's distance is" in visitor.text
    line = visitor.app.dataframe[0].value.loc[0, "line"]
    visitor.click("See the results without it")
    assert f"You left out line {line} " in visitor.go("explain", "coefficients").text
    assert visitor.click("Bring it back").visit.scene.removed == ()


def test_each_check_opens_with_several_classes_or_says_why_not():
    visitor = Visitor("sample=penguins&classes=all&tab=trust", "explain")
    assert "found no problem" in visitor.text
    assert (
        "its probability" in visitor.set("trust topic", "Influential rows").app.dataframe[0].value
    )
    assert "no clear bend" in visitor.set("trust topic", "Straight or curved?").text
    assert "this fit has none" in visitor.change(l2=0.1).text
