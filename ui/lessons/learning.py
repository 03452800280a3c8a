"""Lessons on how the model learns."""

from core import Model
from core.descent import descent
from core.losses import log_loss, mse
from core.objective import Objective
from core.prepare.preparation import Preparation
from ui.state.scene import Scene

from .record import Lesson

_PENGUINS = Scene(target="sex", positive=("male",), features=("body_mass_g", "bill_depth_mm"))


RATE = Lesson(
    "rate",
    "Gradient descent and its rate",
    _PENGUINS.but(learning_rate=0.01),
    ("learning_rate", "steps", "show"),
    "At rate 0.01 the cost falls slowly. What happens at rate 100?",
    ("It gets there at once", "The cost jumps up and bounces", "Nothing moves"),
    1,
    "Try the rates **0.01**, **3** and **100**, and read the sentence under the charts each time. "
    "How many steps are enough at rate 3? The **One step** view shows the sums.",
    "The gradient points uphill, so each step goes a little way in the opposite direction. The "
    "rate says how far. Too small, and 500 steps are not nearly enough. Too large, and each step "
    "leaps over the valley and lands high on the other side.\n\nSteps are enough when the weights "
    "have stopped moving, which comes well after the cost *looks* flat.",
    (r"w \leftarrow w - \text{rate} \times \text{gradient}",),
    (descent,),
)

SCALING = Lesson(
    "scaling",
    "Feature scaling",
    Scene(sample="loans", standardize=False),
    ("standardize", "learning_rate", "show"),
    "Incomes are in the tens of thousands, and years in the job are below 12. Left like that, "
    "which weight will descent learn?",
    ("Only the income's", "Only the years'", "Both, equally fast"),
    0,
    "Watch the boundary fail to appear. Try a larger rate. Then go back to **Auto** and switch "
    "**Standardise** on.",
    "A tiny change in the income's weight moves the scores a long way, so the rate must be tiny "
    "too, or the cost explodes. At that rate the other weights hardly move. The cost is a narrow "
    "ravine, and no single rate suits both its walls and its floor.\n\nStandardising puts every "
    "feature on one scale and makes the ravine a bowl. The best model is the same; only the "
    "journey changes. The mean and spread come from the training rows alone.",
    (r"x' = \frac{x - \text{mean}}{\text{standard deviation}}",),
    (Preparation.transform,),
)

INTERCEPT = Lesson(
    "intercept",
    "The intercept",
    Scene(sample="study", size=120, split="none", intercept=False),
    ("intercept", "show"),
    "With no intercept, what chance of passing does the model give to someone who studied for "
    "0 hours?",
    ("About 0", "Exactly one half", "It depends on the data"),
    1,
    "Follow the curve to the left edge. Then switch the **Intercept** on, and compare the cost "
    "and the accuracy.",
    "Without an intercept the score is just weight × hours. At 0 hours that is 0, and the sigmoid "
    "of 0 is one half, whatever the data say. The curve can tilt, but it cannot slide.\n\nThe "
    "intercept is the weight of a feature that is always 1. It sets the log-odds at zero, and so "
    "frees the boundary to sit where the classes really meet.",
    (r"z = w_0 \times 1 + w_1 x",),
    (Model.scores, Preparation.transform),
)

RACE = Lesson(
    "race",
    "MSE against log-loss",
    _PENGUINS.but(race=True, start="wrong"),
    ("start", "fair", "show"),
    "Two models start out sure of the wrong answer. One follows the gradient of log-loss, the "
    "other that of the squared error. Which recovers?",
    ("Both, at much the same pace", "Only log-loss", "Only MSE"),
    1,
    "Watch the race, then switch on **Fair rates**. Look at the **Pull** and the **Cost surface** "
    "to see why. Last, start from **Zeros**: how different are they now?",
    "By the chain rule, each gradient is the cost's slope in *p*, times the sigmoid's slope "
    "*p*(1 − *p*), times the feature. For log-loss, the first factor has *p*(1 − *p*) underneath, "
    "and the two cancel. What is left is the plain error: the more wrong, the harder the pull.\n\n"
    "For MSE nothing cancels. Where the model is sure, *p*(1 − *p*) is nearly 0, so a row that is "
    "sure and **wrong** pulls no harder than one that is sure and right. The model sits on a "
    "plateau. From zeros, with fair rates, there is little between the two.\n\nIn this app, MSE is "
    "half the mean squared error. The half cancels the 2 that comes from the square.",
    (
        r"\text{log-loss: } \frac{p-y}{p(1-p)} \cdot p(1-p) \cdot x = (p-y)\,x",
        r"\text{MSE: } \frac{\partial}{\partial w} \tfrac12 (p-y)^2 = (p-y) \cdot p(1-p) \cdot x",
    ),
    (log_loss, mse, Objective.at),
)

IN_ORDER = (RATE, SCALING, INTERCEPT, RACE)
