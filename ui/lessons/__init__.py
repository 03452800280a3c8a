"""Short guided scenes."""

from . import basics, judging, learning, weights

LESSONS = {
    lesson.key: lesson for part in (basics, learning, judging, weights) for lesson in part.IN_ORDER
}
