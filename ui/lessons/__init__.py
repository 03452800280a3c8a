"""Short guided scenes."""

from . import basics, judging, learning

LESSONS = {
    lesson.key: lesson for lesson in (*basics.IN_ORDER, *learning.IN_ORDER, *judging.IN_ORDER)
}
