"""A lesson that a teacher wrote: the text as it was typed. Its scene is that of its project."""

from collections.abc import Iterable
from typing import NamedTuple

from core import InputError

from .fields import PRESENTABLE

MINE = "mine"  # the key of the visitor's own, among the lessons
UNCHOSEN = -1  # the right answer of a lesson that is not finished
FEWEST_ANSWERS, MOST_ANSWERS = 2, 6
# In characters
LONGEST = {"title": 80, "question": 600, "answer": 200, "experiment": 1_500, "explanation": 4_000}


class OwnLesson(NamedTuple):
    title: str
    question: str
    answers: tuple[str, ...]
    right: int  # among the answers, from 0
    experiment: str  # what to try
    explanation: str
    controls: tuple[str, ...] = ()

    def with_answers(self, lines: Iterable[str]) -> "OwnLesson":
        """The right answer follows its words, also when they alone are rewritten."""
        answers = tuple(filter(None, map(str.strip, lines)))
        words = dict(enumerate(self.answers)).get(self.right)
        new = [answer for answer in answers if answer not in self.answers]
        if words and words not in answers and len(new) == 1 and len(answers) == len(self.answers):
            words = new[0]
        right = answers.index(words) if words in answers else UNCHOSEN
        return self._replace(answers=answers, right=right)


def is_finished(lesson: OwnLesson) -> bool:
    try:
        check_lesson(lesson)
    except InputError:
        return False
    return True


def check_lesson(lesson: OwnLesson) -> None:
    """Raises InputError if it could not be played."""
    texts = [
        ("title", lesson.title),
        ("question", lesson.question),
        *(("answer", answer) for answer in lesson.answers),
        ("experiment", lesson.experiment),
        ("explanation", lesson.explanation),
    ]
    for part, text in texts:
        if not text.strip() and part in ("title", "question", "answer"):
            raise InputError(f"The lesson's {part} is empty.")
        if len(text) > LONGEST[part]:
            raise InputError(f"The lesson's {part} has more than {LONGEST[part]:,} characters.")
    if not FEWEST_ANSWERS <= len(lesson.answers) <= MOST_ANSWERS:
        raise InputError(f"A lesson needs from {FEWEST_ANSWERS} to {MOST_ANSWERS} answers.")
    if not 0 <= lesson.right < len(lesson.answers):
        raise InputError("Choose which of the lesson's answers is the right one.")
    check_controls(lesson)


def check_controls(lesson: OwnLesson) -> None:
    if len(set(lesson.controls) & set(PRESENTABLE)) < len(lesson.controls):
        raise InputError("The lesson names a control twice, or one that does not exist.")
