import random
from urllib.parse import parse_qs, urlencode

import pytest

from ui.lessons import LESSONS
from ui.safe_text import as_typed
from ui.state.fields import FIELDS
from ui.state.links import read_link, write_link
from ui.state.scene import DEFAULTS, Scene
from ui.state.value_kinds import Number

NUMBERS = [name for name, field in FIELDS.items() if isinstance(field.values, Number)]
# Every parameter as released. People keep such links, so this text may never be edited.
RELEASED = (
    "sample=moons&size=200&noise=0.2&separator=semicolon&decimal=comma&header_line=1"
    '&encoding=cp1252&sheet=2&kinds=[["x1","category"]]&target=class&positive=A&cut=2.5'
    '&features=x1&features=x2&drop_missing=on&missing=[["x1","0"]]&unpooled=x1&split=ordered'
    "&test_share=0.2&split_seed=4&added=[[1.5,2,1]]&removed=[7]&loss=mse&solver=adam"
    "&learning_rate=0.05&steps=90&tolerance=0&batch_size=16&l2=0.1&l1=0.01&degree=2"
    "&standardize=off&intercept=off&balanced=on&start=[1,-2.5]&seed=3&race=on&fair=on&show=pull"
    "&axes=x2&axes=x1&pair=[0,1]&yardstick=error&threshold=0.3&hand=fit&as_played=on"
    "&tab=threshold&presenter=on&controls=steps&controls=l2"
)
EVERYTHING = read_link(parse_qs(RELEASED), Scene())


def test_a_released_link_opens_whole():
    scene, notes = EVERYTHING
    assert notes == [] and set(scene.changes) == set(parse_qs(RELEASED))
    assert (scene["separator"], scene["start"], scene["added"]) == (";", (1, -2.5), ((1.5, 2, 1),))
    assert (scene["standardize"], scene["features"], scene["l2"]) == (False, ("x1", "x2"), 0.1)


def test_every_field_can_be_linked():
    assert set(FIELDS) == set(DEFAULTS)


@pytest.mark.parametrize("base", [Scene(), *(lesson.scene for lesson in LESSONS.values())])
def test_any_scene_survives_its_link(base):
    chance, values = random.Random(0), EVERYTHING[0].changes
    for _ in range(100):
        scene = base
        for name in chance.sample(list(values), 6):
            scene = scene.but(**{name: chance.choice([values[name], DEFAULTS[name]])})
        query = urlencode(write_link(scene, base), doseq=True)
        assert read_link(parse_qs(query, keep_blank_values=True), base) == (scene, [])


@pytest.mark.parametrize("name", [*NUMBERS, "start", "added", "removed", "pair", "kinds", "loss"])
@pytest.mark.parametrize("text", ["1e301", "-1e301", "nan", "", "[NaN]", "[[[", "{}", "[1e99]"])
def test_a_link_cannot_ask_for_more_than_the_controls_allow(name, text):
    scene, notes = read_link({name: [text]}, Scene())
    assert scene == Scene() and name in notes[0]


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("“bill_length_mm” has 3 rows (50%).", "“bill_length_mm” has 3 rows (50%)."),
        ("see www.a.org or a@b.org", "see ` www.a.org ` or ` a@b.org `"),
        ("`a` *b*\n# c", "`` `a` `` ` *b* ` ` # ` c"),
        ("1. first", "1\\. first"),
    ],
)
def test_only_words_that_markdown_would_read_are_fenced(text, markdown):
    assert as_typed(text) == markdown
