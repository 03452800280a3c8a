"""Lessons on whether the model is any good."""

from core import Model
from core.losses import LOG_LOSS
from core.metrics import Confusion
from core.objective import Objective
from core.solvers import NEWTON
from core.sweeps import error_rates
from ui.state.scene import Scene

from .record import Lesson, Picture

THRESHOLD = Lesson(
    key="threshold",
    title="Thresholds and rare events",
    scene=Scene(sample="imbalanced", size=2000, noise=0.5),
    question="One row in twenty is class B. After training, the model is right for about 95% of "
    "the test rows. How many of the class B rows does it find?",
    answers=("Nearly all", "About half", "About a tenth"),
    right=2,
    experiment="The model predicts B when its probability is at or above the **threshold**. "
    "Compare its accuracy with always guessing A.\n\nThen move the slider down to **0.10**. What "
    "happens to recall, and to precision?",
    explanation="Always guessing A is also right for 95% of the rows, so accuracy says little "
    "here.\n\n**Recall** is the share of real B rows that the model finds. **Precision** is the "
    "share of its B predictions that are right. A lower threshold gives more true positives "
    "(TP) and fewer false negatives (FN), but more false positives (FP).",
    picture=Picture.THRESHOLD,
    formulas=(
        r"\text{recall} = \frac{\text{TP}}{\text{TP} + \text{FN}}",
        r"\text{precision} = \frac{\text{TP}}{\text{TP} + \text{FP}}",
    ),
    source=(Model.predict, Confusion.recall, Confusion.precision),
)

OVERFITTING = Lesson(
    key="overfitting",
    title="Curves and overfitting",
    scene=Scene(
        sample="moons",
        size=140,
        noise=0.5,
        test_share=0.5,
        solver=NEWTON.name,
        yardstick=LOG_LOSS.name,
    ),
    question="A higher **degree** lets the boundary bend more. At degree 6 it gets every training "
    "row right. What happens to the error on the **test rows**, which the model has not seen?",
    answers=("It falls to zero too", "It stays the same", "It rises"),
    right=2,
    experiment="Raise the **Degree** to 3, and then to 6. Watch the boundary and the two "
    "errors.\n\nAt degree 6, set the **L2** strength to 0.01.",
    explanation="A higher degree adds powers and products of the features. From degree 5, the "
    "boundary bends around every training row, so it also learns their random noise. The "
    "training error is 0, but the test error rises. This is **overfitting**.\n\n"
    "**Regularisation** adds a cost for large weights. The boundary becomes smoother, and the "
    "test error falls again.",
    controls=("degree", "l2"),
    picture=Picture.ERROR_BY_DEGREE,
    formulas=(r"\text{cost} = \text{log-loss} + \tfrac{\lambda}{2} \textstyle\sum w_j^2",),
    source=(error_rates, Objective.penalty),
)

IN_ORDER = (THRESHOLD, OVERFITTING)
