"""The textbook's terms, each with a plain explanation that is shown where the term is used."""

import re
from typing import NamedTuple

from .panel import Spec, tag


class Term(NamedTuple):
    name: str
    explanation: str
    other_forms: tuple[str, ...] = ()  # a plural with "s" needs no entry

    def __str__(self) -> str:
        return f"{self.name}: {self.explanation}"


_MODEL = (
    Term(
        "Logistic regression",
        "A model that predicts the probability of one of two classes. It adds up the weighted "
        "features to get a score, and turns the score into a probability.",
    ),
    Term("Target", "The column that the model predicts."),
    Term("Feature", "A column that the model uses to make its prediction."),
    Term("Interaction", "A term that lets the effect of one feature depend on another feature."),
    Term("Reference level", "The level of a category that its other levels are compared with."),
    Term("Positive class", "The value of the target whose probability the model gives."),
    Term(
        "Probability", "How likely something is, from 0 (never) to 1 (always).", ("probabilities",)
    ),
    Term("Odds", "The probability of yes divided by the probability of no. 0.75 has odds of 3."),
    Term(
        "Log-odds",
        "The natural logarithm of the odds. It is 0 at probability 0.5, and positive above it.",
    ),
    Term("Odds ratio", "The number that multiplies the odds when a feature goes up by one unit."),
    Term(
        "Percentage point",
        "The unit of a difference between two percentages. From 20% to 25% is 5 percentage points.",
    ),
    Term(
        "Average effect",
        "The change in probability when one feature changes and the others stay as they are, as a "
        "mean over the rows.",
    ),
    Term(
        "Association",
        "Two things go together in the data. This does not show that one causes the other.",
    ),
    Term(
        "Score",
        "The intercept plus each feature times its weight. A higher score means a higher "
        "probability. With two classes, it is the log-odds of the positive class. With more, each "
        "class has its own score.",
    ),
    Term(
        "Sigmoid",
        "The S-shaped function that turns a score into a probability: 1 / (1 + exp(−score)).",
        ("S-curve",),
    ),
    Term(
        "Softmax",
        "The function that turns one score for each class into probabilities that add up to 1: "
        "exp(score), divided by the sum of exp(score) over all classes.",
    ),
    Term(
        "Margin",
        "A row's score for its own class, minus its highest score for any other class. The "
        "prediction is right when the margin is above 0.",
    ),
    Term(
        "Weight",
        "A number that the model learns. It says how much one feature changes the score.",
        ("coefficient",),
    ),
    Term(
        "Intercept", "The score of a row whose features are all zero. It is also called the bias."
    ),
    Term(
        "Threshold",
        "The model predicts the positive class when the probability is at least this number.",
    ),
    Term(
        "Decision boundary",
        "The line where the predicted class changes. With two classes, the probability on it "
        "equals the threshold.",
        ("boundary",),
    ),
    Term(
        "Degree", "The highest power of the features in the model. Above 1, the boundary can bend."
    ),
    Term("Slice", "A picture of two features, while every other feature is held at one value."),
)

_TRAINING = (
    Term(
        "Cost",
        "One number for how wrong the model is: the mean loss of the rows. Training makes it "
        "smaller.",
    ),
    Term(
        "Measure", "What the chart uses to judge a model. It can differ from the cost in training."
    ),
    Term("Loss", "The rule that says how wrong one prediction is. This app has log-loss and MSE."),
    Term(
        "Log-loss",
        "Minus the logarithm of the probability that the model gave to the true class. It is very "
        "large when the model is sure and wrong. It is also called cross-entropy.",
    ),
    Term(
        "MSE",
        "Mean squared error: the mean of (probability − class)², where the class is 0 or 1. This "
        "app halves it, which makes its gradient simpler.",
    ),
    Term(
        "Likelihood", "The probability that the model gives to all the observed outcomes together."
    ),
    Term(
        "Confidence interval",
        "A range that holds the true value in 95 of 100 studies like this one.",
        ("95% interval", "95% band"),
    ),
    Term("Gradient", "The slope of the cost: how fast the cost changes when each weight changes."),
    Term(
        "Gradient descent",
        "Training in steps. Each step moves the weights in the direction that lowers the cost.",
    ),
    Term("Step", "One pass over the training rows, in which the weights are updated."),
    Term("Update", "The change that one step makes to a weight."),
    Term(
        "Learning rate",
        "The size of each step. If it is too small, learning is slow. If it is too large, the "
        "cost jumps up and down.",
    ),
    Term(
        "Safe rate", "A learning rate, worked out from the data, at which the cost keeps falling."
    ),
    Term("Solver", "The method that looks for the best weights, such as gradient descent."),
    Term("Optimum", "The weights with the lowest possible cost."),
    Term("Converged", "The weights have reached the optimum, so more steps do not help."),
    Term("Overshoot", "To take a step so large that it passes the lowest cost."),
    Term("Stalled", "The gradient is almost zero, so learning has stopped far from the optimum."),
    Term("Cost surface", "A map of the cost for every pair of values of two weights."),
    Term(
        "Separation",
        "A boundary can put some or all training rows perfectly on their own side. Larger "
        "weights then always cost less, so there is no optimum.",
        ("separated",),
    ),
    Term(
        "Standardise",
        "To rescale a feature so that its mean is 0 and its standard deviation is 1.",
        ("standardised",),
    ),
    Term(
        "Regularisation",
        "An extra cost for large weights, which helps against overfitting. L2 makes all weights "
        "smaller. L1 sets some of them to zero.",
        ("penalty", "L1", "L2"),
    ),
    Term("Batch size", "How many rows are used for each update of the weights."),
    Term(
        "Class weight", "A number that makes the rows of a rare class count for more in the cost."
    ),
    Term(
        "Least squares",
        "Fitting a straight line by making the squared errors small.",
        ("least-squares",),
    ),
)

_JUDGING = (
    Term("Training row", "A row that the model learns from.", ("train",)),
    Term(
        "Test row",
        "A row that is kept out of training. It shows how well the model predicts new cases.",
        ("test",),
    ),
    Term("Overfitting", "The model learns noise in the training rows, and does worse on new rows."),
    Term("Accuracy", "The share of all rows that the model predicts correctly."),
    Term("Error rate", "The share of all rows that the model predicts wrongly."),
    Term(
        "Precision", "Of the rows that are predicted positive, the share that really are positive."
    ),
    Term(
        "Recall",
        "Of the rows that really are positive, the share that are predicted positive.",
        ("sensitivity", "true positive rate"),
    ),
    Term(
        "Specificity",
        "Of the rows that really are negative, the share that are predicted negative.",
    ),
    Term("F1", "One number for precision and recall together. It is high only if both are high."),
    Term(
        "Always guessing",
        "Predicting the most common class of the training rows for every row. A useful model "
        "does better than this.",
    ),
    Term("Confusion matrix", "A table that counts the rows by their actual and predicted class."),
    Term(
        "Macro average",
        "The mean of one figure over the classes, so that a small class counts as much as a large "
        "one. Each class in turn is the positive one. An undefined precision or recall counts "
        "as 0.",
    ),
    Term("True positive", "A positive row that the model correctly predicts as positive."),
    Term("False negative", "A positive row that the model wrongly predicts as negative."),
    Term("False positive", "A negative row that the model wrongly predicts as positive."),
    Term("True negative", "A negative row that the model correctly predicts as negative."),
    Term(
        "False positive rate",
        "Of the rows that really are negative, the share that are predicted positive.",
    ),
    Term(
        "ROC curve",
        "Recall against the false positive rate, at every threshold. The area under it is 1 for "
        "a perfect model, and 0.5 for guessing.",
    ),
    Term("Average precision", "The mean precision over all levels of recall. 1 is perfect."),
    Term(
        "Calibration", "Whether events that are given probability 0.7 happen about 70% of the time."
    ),
    Term(
        "VIF",
        "The variance inflation factor. It is 1 if a feature does not overlap with the others, and "
        "high if it can almost be calculated from them.",
    ),
    Term("Cook's distance", "How far the coefficients would move if one row were left out."),
    Term(
        "Cross-validation",
        "Training several times, each time testing on another part of the training rows.",
    ),
)

_TESTING = (
    Term(
        "p-value",
        "The probability of a result at least this strong if there were no real effect. Below "
        "0.05 is usually taken as evidence of an effect.",
    ),
    Term(
        "Likelihood-ratio test",
        "Fits the model again without some terms, and asks whether the fit becomes worse by more "
        "than chance would explain.",
    ),
    Term("Nested models", "Two models where the larger has every term of the smaller, and more."),
    Term("Deviance", "Twice the sum of the log-loss of all rows. Lower is a closer fit."),
    Term("AIC", "The deviance plus 2 for each coefficient, so a needless term raises it."),
    Term("BIC", "Like AIC, but each coefficient adds log(N), so it prefers smaller models."),
    Term(
        "McFadden's R-squared",
        "The share of the deviance that the features remove: 0 for none, and 1 for a perfect fit. "
        "It is usually much lower than the R-squared of a linear regression.",
    ),
)

GLOSSARY = (*_MODEL, *_TRAINING, *_JUDGING, *_TESTING)
_BY_FORM = {form.lower(): each for each in GLOSSARY for form in (each.name, *each.other_forms)}
_LONGEST_FIRST = sorted(map(re.escape, _BY_FORM), key=len, reverse=True)
_ANY_FORM = re.compile(rf"(?<![\w-])({'|'.join(_LONGEST_FIRST)})s?(?![\w-])")


def terms_in(text: str) -> list[Term]:
    """In the order in which they first appear."""
    return list(dict.fromkeys(_BY_FORM[form] for form in _ANY_FORM.findall(text.lower())))


def term(words: str) -> Spec:
    """For the player: words that explain their term when pointed at, tapped or focused."""
    explanation = str(terms_in(words)[0])
    return tag("span", words, class_="lp-term", tabindex="0", data_explanation=explanation)


def help_for(text: str) -> str:
    """For Streamlit's `help`: Markdown that explains every term in the text."""
    return "\n\n".join(f"**{each.name}:** {each.explanation}" for each in terms_in(text))
