"""Lessons on what the model is."""

from core.exact.least_squares import least_squares
from core.inspection import line_height
from core.losses import log_loss, log_odds, sigmoid
from ui.state.scene import Scene

from .record import Lesson

_STUDY = Scene(sample="study", size=120, split="none")


ODDS = Lesson(
    "odds",
    "Probability, odds and the sigmoid",
    _STUDY,
    ("show", "threshold"),
    "A team has won 5 games and lost 8. What are its **odds** of winning?",
    ("5 in 13, about 0.38", "5 to 8, about 0.63", "8 to 5, which is 1.6"),
    1,
    "Put wins and losses into the calculator, then swap them and watch the log-odds. Below it, "
    "a model learns the chance of passing an exam from the hours studied.",
    "A **probability** sets the wins against all games: 5/13. The **odds** set them against the "
    "losses: 5/8. Odds are lopsided, since a bad team is squeezed between 0 and 1 while a good "
    "one has all the rest. Their logarithm evens that out: 1 to 6 gives −1.79, and 6 to 1 gives "
    "+1.79.\n\n**Log-odds** can be any number at all, so a model can add them up freely. The "
    "**sigmoid** is the way back: it turns any log-odds into a probability between 0 and 1.",
    (r"z = \log\frac{p}{1-p} \qquad p = \frac{1}{1+e^{-z}}",),
    (log_odds, sigmoid),
    has_odds_calculator=True,
)

LINE = Lesson(
    "line",
    "Why not a straight line?",
    _STUDY.but(show="log_odds"),
    ("solver",),
    "Fit a straight line through fails (0) and passes (1). What does it predict for the student "
    "who studied longest?",
    ("A little under 1", "Exactly 1", "More than 1"),
    2,
    "Follow the dashed line to the right edge, and compare it with the S-curve. Then choose the "
    "**Normal equation** as the solver, which finds that line in a single step.",
    "A straight line never levels off, so it promises a probability above 1. It also pays for "
    "being *too right*: a far-off pass drags the line toward itself.\n\nThe S-curve stays between "
    "0 and 1. Yet look at the second chart: in log-odds, the S-curve **is** a straight line. "
    "That is why this classifier is called a regression. It fits a line, just not to the labels.",
    (
        r"\text{line: } w = (X^\top X)^{-1} X^\top y \qquad \text{S-curve: } \log\frac{p}{1-p} "
        r"= w_0 + w_1 x",
    ),
    (least_squares, line_height),
)

COST = Lesson(
    "cost",
    "Cost: fit it by hand",
    _STUDY.but(hand="fit"),
    ("hand",),
    "Some students passed on few hours, and some failed on many. What happens to the cost if you "
    "make the curve as steep as a cliff?",
    ("It falls: sure is better", "It stays the same", "It shoots up"),
    2,
    "Drag the round handle to where fails turn into passes, then pull the diamond close to it. "
    "Get the cost as low as you can, and then let descent continue from your fit.",
    "The model gives each student's real result a probability. Multiply them all and you have the "
    "**likelihood**: the chance of seeing exactly this data. The best curve makes it largest.\n\n"
    "A product of many small numbers is awkward, so take its logarithm, which makes it a sum, "
    "then flip the sign and average. That is **log-loss**. A cliff gives some real result a "
    "probability near 0, and the logarithm of that has no floor. No hand can beat the optimum.",
    (
        r"\text{likelihood} = \prod_i p_i^{\,y_i} (1-p_i)^{1-y_i}",
        r"\text{log-loss} = -\frac1n \sum_i \big[\, y_i \log p_i + (1-y_i) \log (1-p_i) \,\big]",
    ),
    (log_loss,),
)

IN_ORDER = (ODDS, LINE, COST)
