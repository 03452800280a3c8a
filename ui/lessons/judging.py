"""Lessons on whether the model is any good."""

from core import Model
from core.losses import LOG_LOSS
from core.metrics import Confusion
from core.objective import Objective
from core.solvers import NEWTON
from ui.state.scene import Scene

from .record import Lesson

THRESHOLD = Lesson(
    "threshold",
    "Thresholds and rare events",
    Scene(sample="imbalanced", size=2000, noise=0.5),
    ("balanced",),
    "One row in twenty is class B, and the trained model is right about 95% of the time. How "
    "much of class B does it find?",
    ("Nearly all", "About half", "About a tenth"),
    2,
    "Compare the model's accuracy with always guessing, and look at its recall. Then drag the "
    "threshold down to **0.10**, and watch what is found and what it costs.",
    "When one class is rare, accuracy mostly measures how rare. At the usual threshold this model "
    "is right about 95% of the time, and still misses most of class B.\n\n**Recall** is the share "
    "of real cases that are found. **Precision** is the share of alarms that are real. A lower "
    "threshold buys recall and pays in precision and accuracy. The model stays the same: where to "
    "cut depends on what a miss and a false alarm each cost you.",
    (
        r"\text{recall} = \frac{\text{found}}{\text{found} + \text{missed}} \qquad "
        r"\text{precision} = \frac{\text{found}}{\text{found} + \text{false alarms}}",
    ),
    (Model.predict, Confusion.recall, Confusion.precision),
    has_threshold_explorer=True,
)

OVERFITTING = Lesson(
    "overfitting",
    "Curves, overfitting and penalties",
    Scene(
        sample="moons",
        size=140,
        noise=0.5,
        test_share=0.5,
        solver=NEWTON.name,
        yardstick=LOG_LOSS.name,
    ),
    ("degree", "l2"),
    "At degree 6 the boundary can bend around every training point. What happens to the cost on "
    "the test rows?",
    ("It falls to zero too", "It stays where it was", "It climbs"),
    2,
    "Raise the **Degree** to 3, then to 6, and watch the dotted test curve. At degree 6, set the "
    "**L2 penalty** to 0.01.",
    "Powers and products of the features let the boundary bend. With enough of them it can "
    "**separate** the training rows perfectly. Then larger weights always lower the cost, so no "
    "finite optimum exists, and the model grows certain about what is only noise. That is "
    "**overfitting**, and only the test rows reveal it.\n\nA penalty charges for large weights. "
    "There is an optimum again, the boundary relaxes, and the test cost comes back down.",
    (r"\text{cost} = \text{log-loss} + \frac{\lambda_2}{2} \sum_j w_j^2 + \lambda_1 \sum_j |w_j|",),
    (Objective.penalty,),
)

IN_ORDER = (THRESHOLD, OVERFITTING)
