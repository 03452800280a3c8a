"""Lessons on what the model is."""

from core.exact.least_squares import least_squares
from core.inspection import line_height
from core.losses import log_loss, log_odds, sigmoid
from ui.state.scene import Scene

from .record import Lesson, Picture

STUDY = Scene(sample="study", size=120, split="none")

ODDS = Lesson(
    key="odds",
    title="Probability, odds and the sigmoid",
    scene=STUDY,
    question="A team has won 5 games and lost 8. What are its **odds** of winning?",
    answers=("5 in 13, about 0.38", "5 to 8, about 0.63", "8 to 5, which is 1.6"),
    right=1,
    experiment="Move the slider to change the number of wins. The three scales show the same "
    "chance in three ways.\n\nCompare **1 win** with **12 wins**. On which scale are they the "
    "same distance from 0?",
    explanation="The **probability** is wins divided by all games: 5/13. The **odds** are wins "
    "divided by losses: 5/8.\n\nThe **log-odds** are the natural logarithm of the odds. They are "
    "symmetric: 1 win gives −2.48, and 12 wins give +2.48. They can be any number, so logistic "
    "regression predicts them. The **sigmoid** function turns them back into a probability.",
    picture=Picture.THREE_SCALES,
    formulas=(r"z = \log\frac{p}{1-p}", r"p = \frac{1}{1+e^{-z}}"),
    source=(log_odds, sigmoid),
)

LINE = Lesson(
    key="line",
    title="Why not a straight line?",
    scene=STUDY.but(show="log_odds"),
    question="Each point is a student who failed (0) or passed (1). Suppose that we fit a straight "
    "line through the points. What does it predict for the student who studied longest?",
    answers=("A little under 1", "Exactly 1", "More than 1"),
    right=2,
    experiment="Follow the dashed straight line to the right edge, and compare it with the "
    "S-curve.\n\nThen choose the solver **Normal equation**, which finds that line in one step. "
    "Go back to **Gradient descent** before you see why.",
    explanation="A straight line keeps rising, so it predicts values above 1. Those cannot be "
    "probabilities. The S-curve always stays between 0 and 1.\n\nThe second chart shows the "
    "model in log-odds. There, the S-curve **is** a straight line. Logistic regression fits a "
    "line to the log-odds, and that is why it is called a regression.",
    controls=("solver",),
    views={"log_odds": ("boundary", "log-odds")},
    formulas=(r"\log\frac{p}{1-p} = w_0 + w_1 x",),
    source=(least_squares, line_height),
)

COST = Lesson(
    key="cost",
    title="Cost: fit it by hand",
    scene=STUDY.but(hand="fit"),
    question="The **cost** measures how badly the curve fits. Some students passed after few "
    "hours, and some failed after many. What happens to the cost if you make the curve almost "
    "vertical?",
    answers=("It falls", "It stays the same", "It rises a lot"),
    right=2,
    experiment="Drag the **round handle** to move the curve, and the **diamond** to change its "
    "steepness. Each bar is one student's cost.\n\nMake the curve almost vertical. Then get the "
    "mean cost as low as you can, and let gradient descent continue.",
    explanation="The model gives a probability to each student's real result. That row's cost is "
    "minus the logarithm of this probability, and **log-loss** is the mean over all rows.\n\nA "
    "very steep curve gives some real results a probability near 0, so their costs are huge. The "
    "lowest log-loss is also the highest **likelihood**, the product of these probabilities.",
    controls=("hand",),
    views={"boundary": ("boundary", "cost")},
    picture=Picture.ROW_COSTS,
    formulas=(r"\text{cost} = -y \log p - (1-y) \log (1-p)",),
    source=(log_loss,),
)

IN_ORDER = (ODDS, LINE, COST)
