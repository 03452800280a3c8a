"""The player, and beneath it the checks that affect what it shows."""

from data.modelling.check import Check
from data.modelling.question_checks import column_checks, row_checks
from data.phrases import counted, named, quoted
from ui.compute.workbench import Workbench
from ui.player.show import show_player
from ui.sections.shared.notices import set_aside_checks, show_checks
from ui.state.fields import PRESENTABLE
from ui.state.visit import visit


def show_result() -> None:
    bench = Workbench(visit().scene)
    show = show_player(bench, bench.scene.controls if bench.scene.presenter else PRESENTABLE)
    run, offered = show.run, show.button.label if show.button else None
    checks = [*set_aside_checks()]
    if not bench.scene.presenter:
        checks += row_checks(bench.question(), bench.choices)
        checks += [*column_checks(bench.question()), *bench.checks(run.model, run.separated)]
        checks += _about_the_file(bench)
    show_checks(_without_button(check, offered) for check in checks if check.pressing)


def _about_the_file(bench: Workbench) -> list[Check]:
    question, notes = bench.question(), bench.table().notes
    unused = [name for name in question.left_out if name not in question.features]
    parts = []
    if bench.choices.target is None:
        parts.append(f"The target {quoted(question.target)} is a guess.")
    if unused:
        parts.append(f"Left out: {named(unused)}.")
    if notes:
        parts.append(f"The Data page has {counted(len(notes), 'note')} on how the file was read.")
    return [Check(" ".join(parts), {}, True)] if parts and bench.upload else []


def _without_button(check: Check, label: str | None) -> Check:
    """The verdict's button is not shown a second time."""
    remedies = {name: changes for name, changes in check.remedies.items() if name != label}
    return check._replace(remedies=remedies)
