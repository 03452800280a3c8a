"""One record for each field of the scene: its values, its control, and what a change to it does."""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from core.losses import LOSSES, MSE
from core.settings import RANGES
from core.solvers import SOLVERS
from data import ReadOptions
from data.modelling.cases import CASE, COUNT, FAILURES, SUBJECT, TRIALS
from data.modelling.question import ALL, TWO
from data.samples import SAMPLES
from data.table import CATEGORY, ENCODINGS, GUESS, NUMBER, SEPARATORS
from ui.figures.measures import AS_TRAINED, MEASURE_NAMES
from ui.figures.views import VIEWS

from .tabs import TABS
from .value_kinds import (
    JsonList,
    NameOrWeights,
    Names,
    Number,
    OneOf,
    Switch,
    Text,
    Values,
    is_finite,
    is_line,
    is_name_and_labels,
    is_name_and_size,
    is_point,
    is_two_texts,
)

UPLOAD = "upload"  # stands in for a sample's name
MOST_EDITS = 50
LONGEST_NAME = 60  # that a visitor can give to a column
WATCH, FIT, ADD_NEGATIVE, ADD_POSITIVE = "off", "fit", "negative", "positive"  # by hand


class Field(NamedTuple):
    name: str  # in the scene and in links
    values: Values
    label: str = ""  # of its control
    help: str = ""
    width: int | Literal["stretch"] = "stretch"
    heading: str = ""  # of its column on the Compare page, if that is not the label
    resets: tuple[str, ...] = ()  # the fields that mean nothing once this one has changed
    only_retrains: bool = False  # no other control depends on it, so only the player is redrawn
    presentable: bool = False  # a lesson or presenter mode may show its control
    control_name: str = ""  # if that is not the field's own

    @property
    def control(self) -> str:
        return self.control_name or self.name

    @property
    def labels(self) -> Mapping[Any, str]:
        """A name for each value that a menu can offer."""
        return self.values.labels if isinstance(self.values, Number | OneOf | NameOrWeights) else {}


_ON_FEATURES = ("added", "removed", "axes", "pair", "window", "hand")
_ON_ROWS = ("positive", "cut", *_ON_FEATURES)
_ON_TARGET = ("classes", "of_class", *_ON_ROWS)
_ON_COLUMNS = (
    *("target", "row", "row_column", "features", "kinds", "as_written", "missing", "unpooled"),
    *("levels", "logs", "squares", "interactions", "per", "plot"),
    *_ON_TARGET,
)
ON_TERMS = ("pair", "window")
ON_LINES = ("keep_rows", "skip_rows", "added", "removed")
ABOUT_THE_FILE = tuple(dict.fromkeys((*vars(ReadOptions()), *_ON_COLUMNS)))
_DETECT = "Detect"
_STRENGTH = Number(0.0, 1e3, usual=(0.0, 0.0001, 0.001, 0.01, 0.1, 1.0))

_SAMPLE = (
    Field(
        "sample",
        OneOf({name: each.title for name, each in SAMPLES.items()} | {UPLOAD: "Your own file"}),
        "Data",
        "A sample, or the file that you uploaded.",
        width=260,
        resets=ABOUT_THE_FILE,
        presentable=True,
    ),
    Field(
        "size",
        Number(20, 5_000, step=20),
        "Rows",
        "How many rows to generate.",
        resets=("added", "removed"),
    ),
    Field(
        "noise",
        Number(0.0, 1.0, step=0.05),
        "Noise",
        "How much the classes overlap.",
        resets=("added", "removed"),
    ),
)

# What a change to these takes away depends on the file: see `ui.compute.rereading`.
_READING = (
    Field(
        "separator",
        OneOf(SEPARATORS, words=SEPARATORS),
        "Separator",
        "The character between two cells of a line.",
    ),
    Field(
        "decimal",
        OneOf({".": "point: 1.5", ",": "comma: 1,5"}, words={".": "point", ",": "comma"}),
        "Decimal mark",
        "Whether one and a half is written as 1.5 or as 1,5.",
    ),
    Field(
        "header_line",
        Number(0, 200, unset=_DETECT, labels={n: f"line {n}" if n else "none" for n in range(201)}),
        "Header",
        "The line that names the columns.",
    ),
    Field(
        "header_rows",
        Number(1, 2, unset=_DETECT, labels={1: "one", 2: "two"}),
        "Lines in the header",
        "Choose two if the column names take two lines. Survey files often have the question on "
        "one line and its possible answers on the next.",
    ),
    Field(
        "encoding",
        OneOf(ENCODINGS),
        "Encoding",
        "How the file stores its letters. Try another if some letters look wrong.",
    ),
    Field(
        "sheet",
        Text(),
        "Sheet",
        "The sheet that holds the table.",
    ),
    Field(
        "kinds",
        JsonList(lambda pair: is_two_texts(pair) and pair[1] in (NUMBER, CATEGORY)),
    ),
    Field(
        "as_written",
        JsonList(lambda pair: is_two_texts(pair) and re.fullmatch(GUESS, pair[1])),
    ),
    Field("names", JsonList(lambda pair: is_two_texts(pair) and 0 < len(pair[1]) <= LONGEST_NAME)),
    Field("keep_rows", JsonList(is_line)),
    Field("skip_rows", JsonList(is_line)),
)

_QUESTION = (
    Field("target", Text(), "Target", "The column to predict.", resets=_ON_TARGET),
    Field(
        "classes",
        OneOf({ALL: "All classes", TWO: "Some against the rest"}),
        "Classes",
        "With all classes, the model gives a probability for each class. This is softmax "
        "regression. Otherwise the classes are put into two groups, positive and negative.",
        resets=("pair", "window", "hand"),
    ),
    Field(
        "positive",
        Names(),
        "Positive class",
        "The model gives the probability of this class. All other values are the negative class.",
    ),
    Field("cut", Number(-1e300, 1e300, unset=_DETECT), "Positive at or above"),
    Field(
        "features",
        Names(),
        "Features",
        "The columns that the model uses to make its prediction.",
        resets=_ON_FEATURES,
    ),
    Field(
        "row",
        OneOf(
            {
                CASE: "One case",
                COUNT: "Several cases, with a count",
                TRIALS: "Successes out of trials",
                FAILURES: "Successes and failures",
                SUBJECT: "One of a subject's several rows",
            }
        ),
        "What a row stands for",
        "Usually each row is one case. A summary table has a row for each group of cases. With "
        "successes, choose their column as the target. A subject is someone or something that was "
        "observed more than once.",
        width=290,
        resets=_ON_ROWS,
    ),
    Field("row_column", Text(), resets=_ON_ROWS),
    Field(
        "drop_missing",
        Switch(),
        "When a feature's cell is missing",
        "A missing number is filled with the mean of the training rows. A missing category is "
        "filled with their most common level.",
    ),
    Field("missing", JsonList(is_two_texts)),
    Field("unpooled", Names(), resets=ON_TERMS),
    Field("levels", JsonList(is_name_and_labels), resets=ON_TERMS),
    Field("logs", Names(), resets=ON_TERMS),
    Field("squares", Names(), resets=ON_TERMS),
    Field("interactions", JsonList(is_two_texts, MOST_EDITS), resets=ON_TERMS),
    Field(
        "split",
        OneOf(
            {
                "stratified": "Random, class by class",
                "ordered": "First rows in order",
                "none": "No test set",
            }
        ),
        "Test rows",
        "Test rows are held back from training, to show how the model does on new cases.",
    ),
    Field(
        "test_share",
        Number(0.05, 0.9, step=0.05),
        "Test share",
        "The share of the rows that is held back.",
    ),
    Field(
        "split_seed",
        Number(0, 9_999),
        "Split seed",
        "Another number gives another random choice of test rows.",
    ),
    Field("added", JsonList(is_point, MOST_EDITS)),
    Field("removed", JsonList(is_line, MOST_EDITS)),
)

_LEARNING = (
    Field(
        "loss",
        OneOf({name: loss.title for name, loss in LOSSES.items()}),
        "Loss",
        "The cost whose slope the model follows downhill. Both races the two. In this app, "
        f"{MSE.label} is {MSE.definition}: the half cancels the 2 in its gradient.",
        only_retrains=True,
        presentable=True,
        control_name="gradient",
    ),
    Field("race", Switch()),
    Field(
        "learning_rate",
        Number(
            1e-12,
            1e4,
            usual=(0.0001, 0.001, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0),
            unset="Auto",
        ),
        "Learning rate",
        "How far each step goes. Auto works out a rate that is safe for this data.",
        width=130,
        heading="Rate",
        only_retrains=True,
        presentable=True,
    ),
    Field(
        "steps",
        Number(1, 20_000, usual=(1, 10, 50, 100, 500, 2000, 10_000)),
        "Steps",
        "Training stops after this many passes over the training rows.",
        width=110,
        heading="Step limit",
        only_retrains=True,
        presentable=True,
    ),
    Field(
        "solver",
        OneOf({name: solver.label for name, solver in SOLVERS.items()}),
        "Solver",
        "The method that chooses each step.\n"
        + "".join(f"\n- **{solver.label}** {solver.explanation}." for solver in SOLVERS.values()),
        width=175,
        presentable=True,
    ),
    Field(
        "start",
        NameOrWeights({"zeros": "Zeros", "random": "Random", "wrong": "Confidently wrong"}),
        "Start",
        "The weights before the first step. A confidently wrong start shows how MSE stalls.",
        width=185,
        only_retrains=True,
        presentable=True,
    ),
    Field(
        "fair",
        Switch(),
        "Fair rates",
        "The gradient of MSE is always smaller than that of log-loss, so the same learning rate "
        "gives it shorter steps. Turn this on to give each loss its own safe rate.",
        presentable=True,
    ),
    Field(
        "tolerance",
        Number(0.0, 0.01),
        "Stop once converged",
        "Stop early when the predictions are almost those of the best possible weights.",
        heading="Stop tolerance",
    ),
    Field(
        "seed",
        Number(0, 9_999),
        "Seed",
        "Decides the random start and the order of the batches.",
        only_retrains=True,
    ),
)

_WATCHING = (
    Field(
        "show", OneOf({name: view.label for name, view in VIEWS.items()}), "View", presentable=True
    ),
    Field("axes", Names()),
    Field("plot", Names()),
    Field("of_class", Text()),
    Field("per", JsonList(is_name_and_size)),
    Field(
        "crude",
        Switch(),
        "Crude odds ratios",
        "Also fit each feature alone, on the same rows. If its crude and adjusted odds ratios "
        "differ much, other features share its association with the outcome.",
    ),
    Field(
        "coefficients",
        Switch(),
        "Coefficients",
        "Also show each coefficient with its standard error and z, and the intercept.",
    ),
    Field(
        "pair",
        JsonList(lambda weight: isinstance(weight, int) and weight >= 0, most=2),
        resets=("window",),
    ),
    Field("window", JsonList(is_finite, most=3)),
    Field(
        "yardstick",
        OneOf({AS_TRAINED: "The cost trained on (log-loss in a race)"} | MEASURE_NAMES),
        "Measure",
        "What the cost chart shows. It can differ from the cost that the model is trained on.",
    ),
    Field(
        "compare_on",
        OneOf(MEASURE_NAMES),
        "Measure",
        "All runs are compared on this measure, whichever cost each was trained on.",
        width=290,
    ),
    Field(
        "hand",
        OneOf(
            {
                WATCH: "Only watch",
                FIT: "Fit by hand",
                ADD_NEGATIVE: "Add or remove points: {negative}",
                ADD_POSITIVE: "Add or remove points: {positive}",
            }
        ),
        "Hands on",
        "Drag the fit yourself, or click on the plane to change the data.",
        width=280,
        presentable=True,
    ),
    Field(
        "threshold",
        Number(0.01, 0.99, step=0.01),
        "Threshold",
        "A row is predicted positive at or above this probability. Every page uses the same "
        "threshold.",
        width=260,
        presentable=True,
    ),
    Field(
        "as_played",
        Switch(),
        "Use the Playground's last step",
        "Off: the model is trained until its cost is lowest. On: it has the weights from the last "
        "step on the Playground, which may be far from the best ones.",
    ),
    Field("tab", OneOf({word: word for word in TABS})),
    Field("presenter", Switch()),
)

_COST = (
    Field(
        "standardize",
        Switch(),
        "Standardise",
        "Rescale each feature to mean 0 and standard deviation 1 in the training rows. Then one "
        "learning rate suits all features.",
        resets=ON_TERMS,
        presentable=True,
    ),
    Field(
        "intercept",
        Switch(),
        "Intercept",
        "A constant that is added to every score. It is also called the bias. Without it, the "
        "boundary must pass through the origin.",
        resets=ON_TERMS,
        presentable=True,
    ),
    Field(
        "degree",
        Number(*RANGES["degree"], step=1),
        "Degree",
        "Adds powers and products of the numeric features, so that the boundary can bend.",
        width=220,
        resets=ON_TERMS,
        presentable=True,
    ),
    Field(
        "l2",
        _STRENGTH,
        "L2 penalty",
        "Regularisation that makes every weight smaller. It is also called ridge.",
        width=220,
        heading="L2",
        only_retrains=True,
        presentable=True,
    ),
    Field(
        "l1",
        _STRENGTH,
        "L1 penalty",
        "Regularisation that sets the least useful weights to exactly zero. It is also called "
        "lasso.",
        width=220,
        heading="L1",
        only_retrains=True,
        presentable=True,
    ),
    Field(
        "batch_size",
        Number(1, 1_000_000, usual=(1, 8, 32, 128, 1024), unset="All rows"),
        "Batch size",
        "How many rows are used for each update of the weights. With 1, this is stochastic "
        "gradient descent.",
        width=220,
        only_retrains=True,
        presentable=True,
    ),
    Field(
        "balanced",
        Switch(),
        "Balance the classes",
        "Each class counts for an equal share of the cost, however rare it is.",
        heading="Balanced",
        presentable=True,
    ),
)

_ALL = (*_SAMPLE, *_READING, *_QUESTION, *_LEARNING, *_WATCHING, *_COST)
PRESENTABLE = {field.control: field.label for field in _ALL if field.presentable}
_CONTROLS = Field(
    "controls",
    Names(PRESENTABLE),
    "Controls in presenter mode",
    "Presenter mode has large type, and only these controls.",
    width=420,
)
FIELDS = {field.name: field for field in (*_ALL, _CONTROLS)}
