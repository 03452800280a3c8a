"""Lessons on how the model learns."""

from core import Model
from core.descent import descent
from core.losses import log_loss, mse
from core.objective import Objective
from core.prepare.preparation import Preparation
from ui.state.scene import Scene

from .basics import STUDY
from .record import Lesson

_PENGUINS = Scene(target="sex", positive=("male",), features=("body_mass_g", "bill_depth_mm"))
_BOUNDARY_AND_COST = {"boundary": ("boundary", "cost")}

RATE = Lesson(
    key="rate",
    title="Gradient descent and its rate",
    scene=_PENGUINS.but(learning_rate=0.01),
    question="This model will learn to tell male penguins from female ones, in steps. The "
    "**learning rate** sets the size of each step. At rate 0.01 the cost falls slowly. What "
    "happens at rate 100?",
    answers=("The cost falls at once", "The cost jumps up and down", "Nothing moves"),
    right=1,
    experiment="Try the learning rates **0.01**, **3** and **100**. Each time, read the sentence "
    "under the charts. How many steps are enough at rate 3?",
    explanation="The **gradient** is the direction in which the cost rises fastest. Each step "
    "moves the weights the opposite way.\n\nIf the rate is too small, 500 steps are not enough. "
    "If it is too large, each step goes past the lowest point, and the cost can rise.\n\nThe model "
    "has **converged** when the weights stop changing. That is long after the cost looks flat.",
    controls=("learning_rate", "steps"),
    views=_BOUNDARY_AND_COST | {"step": ("step", "cost")},
    formulas=(r"w \leftarrow w - \text{rate} \times \text{gradient}",),
    source=(descent,),
)

SCALING = Lesson(
    key="scaling",
    title="Feature scaling",
    scene=Scene(sample="loans", standardize=False),
    question="This model predicts who repays a loan. Incomes are in the tens of thousands, and "
    "years in the job are at most 12. If we leave these numbers as they are, which weight will "
    "gradient descent learn?",
    answers=("Only the weight of income", "Only the weight of years", "Both, equally fast"),
    right=0,
    experiment="The model does not find the boundary. Open **Weights** to see which weight moves, "
    "and try a larger learning rate.\n\nThen return to the automatic rate, and switch "
    "**Standardise** on.",
    explanation="A tiny change in the weight of income changes the predictions a lot. So the "
    "learning rate must be tiny, and at that rate the other weights hardly move.\n\n"
    "**Standardising** gives every feature mean 0 and standard deviation 1, measured on the "
    "training rows. Then one rate suits all the weights. The best model is the same, but "
    "gradient descent reaches it much sooner.",
    controls=("standardize", "learning_rate"),
    views=_BOUNDARY_AND_COST | {"weights": ("weights", "cost")},
    formulas=(r"x' = \frac{x - \text{mean}}{\text{standard deviation}}",),
    source=(Preparation.transform,),
)

INTERCEPT = Lesson(
    key="intercept",
    title="The intercept",
    scene=STUDY.but(intercept=False),
    question="This model has no **intercept**: its log-odds are only weight × hours. After "
    "training, what probability of passing does it give to a student who studied for 0 hours?",
    answers=("About 0", "Exactly one half", "It depends on the data"),
    right=1,
    experiment="Read the height of the curve at 0 hours.\n\nThen switch the **Intercept** on, and "
    "compare the curve and the cost.",
    explanation="At 0 hours, weight × hours is 0. The sigmoid of 0 is one half, whatever the data "
    "are. The curve can become steeper, but it cannot move left or right.\n\nThe **intercept**, "
    "also called the bias, is the log-odds when every feature is 0. With it, the curve can move "
    "to where fails change into passes.",
    controls=("intercept",),
    views=_BOUNDARY_AND_COST,
    formulas=(r"z = w_0 + w_1 x",),
    source=(Model.scores, Preparation.transform),
)

RACE = Lesson(
    key="race",
    title="MSE against log-loss",
    scene=_PENGUINS.but(race=True, start="wrong"),
    question="Two models start with confident, wrong predictions. One is trained on **log-loss**, "
    "and the other on the mean squared error (**MSE**, which this app halves). Which one recovers?",
    answers=("Both, at about the same speed", "Only log-loss", "Only MSE"),
    right=1,
    experiment="Watch the race. Does **Fair rates** help MSE? Look for the reason in the other "
    "two views.\n\nThen start from **Zeros**. Is MSE still stuck?",
    explanation="For log-loss, a row's gradient grows with its error: the probability $p$ minus "
    "the class $y$. For MSE, it is also multiplied by ${p(1-p)}$. That is almost 0 when the model "
    "is confident, even if it is wrong, so MSE is stuck.\n\nFrom zeros, MSE is slower but not "
    "stuck. With fair rates, log-loss needs 27 steps and MSE needs 61.",
    controls=("start", "fair"),
    views=_BOUNDARY_AND_COST | {"pull": ("pull",), "surface": ("surface",)},
    formulas=(
        r"\text{log-loss gradient} = (p-y)\,x",
        r"\text{MSE gradient} = (p-y)\,p(1-p)\,x",
    ),
    source=(log_loss, mse, Objective.at),
)

IN_ORDER = (RATE, SCALING, INTERCEPT, RACE)
