"""Lessons on the weights: how to keep them small, and how to read one."""

from core.descent import shrink
from core.inference import Inference
from core.objective import Objective
from core.odds import chance_at
from core.solvers import NEWTON
from core.sweeps import scikit_learn_c
from ui.state.scene import Scene

from .basics import STUDY
from .record import Lesson, Picture

_MEASUREMENTS = ("radius", "texture", "smoothness", "concavity", "symmetry", "fractal dimension")

REGULARISATION = Lesson(
    key="regularisation",
    title="Regularisation: L1 and L2",
    scene=Scene(
        sample="breast_cancer",
        features=tuple(f"mean {name}" for name in _MEASUREMENTS),
        solver=NEWTON.name,
        l2=0.001,
    ),
    question="**Regularisation** adds a cost for large weights. **L2** adds their squares, and the "
    "chart shows six weights shrinking as its strength λ (lambda) grows. **L1** adds their "
    "absolute values. What does L1 do as λ grows?",
    answers=(
        "The weights shrink, but none reaches 0",
        "The weights become exactly 0, one by one",
        "The weights all become equal to 1",
    ),
    right=1,
    experiment="Move the slider to raise λ. At **0.1**, how many weights are not 0 with L2, and "
    "how many with L1?\n\nCourses and libraries write the strength in different ways. The table "
    "gives the matching numbers.",
    explanation="**L2** (ridge) pushes a weight toward 0 in proportion to its size. The push "
    "fades as the weight shrinks, so the weight does not reach 0.\n\n**L1** (lasso) pushes "
    "equally hard at any size. A feature that helps too little gets a weight of exactly 0, so L1 "
    "also selects features. Choose λ by cross-validation.",
    picture=Picture.PENALTY_PATHS,
    formulas=(
        r"\text{L2: log-loss} + \tfrac{\lambda}{2} \textstyle\sum w_j^2",
        r"\text{L1: log-loss} + \lambda \textstyle\sum |w_j|",
    ),
    source=(Objective.penalty, shrink, scikit_learn_c),
)

ODDS_RATIO = Lesson(
    key="odds_ratio",
    title="Reading an odds ratio",
    scene=STUDY.but(solver=NEWTON.name),
    question="In this model, the **odds ratio** for one more hour of study is 2.28. After 4 hours, "
    "the probability of passing is 0.275. What is it after 5 hours?",
    answers=("About 0.28", "About 0.46", "About 0.63"),
    right=1,
    experiment="Move the slider to compare other students who differ by one hour.\n\nWatch the "
    "last column of the table. Which number never changes?",
    explanation="An odds ratio multiplies the **odds**, not the probability. One more hour adds "
    "the weight, 0.824, to the log-odds. That always multiplies the odds by 2.28: here from 0.38 "
    "to 0.86, which is probability 0.46.\n\nA ratio above 1 means higher odds, and one below 1 "
    "means lower odds. It shows an association. It does not prove a cause.",
    picture=Picture.ODDS_RATIO,
    formulas=(r"\text{odds ratio} = e^{w} = e^{0.824} = 2.28",),
    source=(chance_at, Inference.odds_ratios),
)

IN_ORDER = (REGULARISATION, ODDS_RATIO)
