"""What was done to the data, from the file to the rows that train the model."""

from collections.abc import Iterator

from data.phrases import counted, named, quoted
from ui.compute.fits import positive_means
from ui.compute.scene_checks import checks_on_the_optimum, checks_on_the_question
from ui.compute.workbench import Workbench


def what_was_done(bench: Workbench) -> list[str]:
    checks = [*checks_on_the_question(bench), *checks_on_the_optimum(bench)]
    return [*_reading(bench), *_choices(bench), *_split(bench), *(check.text for check in checks)]


def _reading(bench: Workbench) -> Iterator[str]:
    table, scene = bench.table(), bench.scene
    rows, columns = table.frame.shape
    yield f"{quoted(bench.title)} has {counted(rows, 'row')} and {counted(columns, 'column')}."
    yield from table.notes
    for name, kind in scene.kinds:
        yield f"{quoted(name)} was read as a {kind}."
    for name, value in scene.missing:
        yield f"In {quoted(name)}, {quoted(value)} was treated as missing."


def _choices(bench: Workbench) -> Iterator[str]:
    question = bench.question()
    yield positive_means(bench)
    known = {question.target, question.rows.column, *question.features, *question.left_out}
    if unchosen := [name for name in bench.table().frame.columns if name not in known]:
        yield f"Not chosen as features: {named(unchosen)}."


def _split(bench: Workbench) -> Iterator[str]:
    dataset, scene = bench.dataset(), bench.scene
    training = counted(len(dataset.train.y), "training row")
    if dataset.judged_on == "train":
        yield f"There are {training}, and no test rows."
    else:
        how = "The test rows are the last rows of the file."
        if scene.split == "stratified":
            how = f"The test rows were chosen at random from each class (seed {scene.split_seed})."
        yield f"There are {training} and {counted(len(dataset.test.y), 'test row')}. {how}"
    if scene.standardize:
        yield "The features were standardised, so that each has a standard deviation of 1."
