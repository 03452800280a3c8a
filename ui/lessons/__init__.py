"""Short guided scenes."""

from . import basics, judging, learning, several, weights

LESSONS = {
    lesson.key: lesson
    for part in (basics, learning, judging, weights, several)
    for lesson in part.IN_ORDER
}
