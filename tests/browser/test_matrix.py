import numpy as np


def test_ten_long_class_names_cut_no_number_of_the_confusion_matrix(visit):
    noise = np.random.default_rng(0).normal(size=(300, 3)).round(2)
    rows = [
        f"{a + n % 10},{b},{c},{'abcdefghij'[n % 10]} of a long name"
        for n, (a, b, c) in enumerate(noise)
    ]
    screen = visit("?sample=blobs&steps=5&show=weights")
    with screen.redrawing():
        screen.upload("\n".join(["a,b,c,label", *rows]))
    matrix, board = screen.page.locator("[data-table=classes]"), screen.panel("metrics")
    inner, outer = matrix.bounding_box(), board.bounding_box()
    assert inner["x"] + inner["width"] <= outer["x"] + outer["width"] - 8
