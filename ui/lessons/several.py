"""Lessons on three or more classes."""

from core.softmax import log_loss, softmax
from data.modelling.question import ALL
from ui.state.scene import Scene

from .record import Lesson, Picture

SOFTMAX = Lesson(
    key="softmax",
    title="From the sigmoid to softmax",
    scene=Scene(classes=ALL),
    question="**Softmax** gives each class its own score, and turns the scores into probabilities "
    "that add up to 1. Here class A has score 1, and class B has score 3. What is the probability "
    "of B?",
    answers=(
        "0.75, which is 3 / (1 + 3)",
        "0.88, the sigmoid of the difference",
        "0.95, the sigmoid of B's score",
    ),
    right=1,
    experiment="Move the slider to change the score $z$ of B. With two classes, compare B's "
    "probability $p$ with the **sigmoid** of the difference. Are they ever different?\n\nThe "
    "second table adds a class C. Only B has ${y = 1}$, as it is the real class. When is the "
    "**gradient**, ${p - y}$, close to 0 for all three classes?",
    explanation="Softmax divides each class's $e^z$ by their sum, so only the differences between "
    "the scores matter. With two classes, it **is** the sigmoid of their difference.\n\nWith any "
    "number of classes, the gradient of log-loss for each score is still ${p - y}$. It is close "
    "to 0 for all classes only when the real class has a probability close to 1.",
    picture=Picture.SOFTMAX,
    formulas=(r"p_B = \frac{e^{z_B}}{e^{z_A} + e^{z_B}} = \frac{1}{1 + e^{-(z_B - z_A)}}",),
    source=(softmax, log_loss),
)

IN_ORDER = (SOFTMAX,)
