"""The Data page shows each guess and undoes it, and a link carries that without any label."""

from urllib.parse import urlencode

from tests.pages.visitor import Visitor

ROWS = [f"{('NA', 'EMEA', 'APAC')[n % 3]},{n % 17}.5,{n % 2}" for n in range(300)]
FILE = "\n".join(["region,size,left", *ROWS, "Total,,150"])


def shown(visitor):
    return visitor.app.dataframe[0].value


def test_one_click_keeps_a_mark_as_a_level_and_a_link_repeats_it():
    visitor = Visitor(page="data").upload(FILE)
    assert shown(visitor).loc[2, "region"] == "NA → missing"
    visitor.click("Keep “NA” as a level")
    assert shown(visitor).loc[2, "region"] == "NA"
    link = urlencode(visitor.link, doseq=True)
    assert "NA" not in link and "region" not in link
    assert shown(Visitor(link, "data").upload(FILE)).loc[2, "region"] == "NA"
    assert shown(visitor.click("Undo")).loc[2, "region"] == "NA → missing"


def test_a_row_past_the_preview_can_be_left_out_or_brought_back():
    visitor = Visitor(page="data").upload(FILE).set("line of the file", 302)
    assert shown(visitor).loc[302].tolist() == ["total", "Total", "", "150"]
    visitor.click("Bring back line 302").set("line of the file", 250).click("Leave out line 250")
    lines = visitor.latest("table").lines
    assert 302 in lines and 250 not in lines
    assert shown(visitor).loc[250, "skipped"] == "left out by you"
    assert "skip_rows" not in visitor.click("Bring back line 250").link


def test_a_link_counts_the_classes_of_a_rating_scale_alphabetically():
    text = "x,y\n" + "\n".join(f"{n % 7}.5,{('low', 'medium', 'high')[n % 3]}" for n in range(30))
    assert Visitor().upload(text).change(positive=("high",)).link["positive"] == ["1"]


def test_the_predict_page_knows_the_training_files_units():
    text = "weight,y\n" + "\n".join(f"{60 + n} kg,{n % 3 % 2}" for n in range(30))
    visitor = Visitor().upload(text).go("predict", "file").upload("weight\n100 lb", key="new file")
    assert "is in “lb”, but the model was trained on “kg”" in visitor.text
