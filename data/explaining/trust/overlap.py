"""Features that say nearly the same thing, so that their effects cannot be told apart."""

from collections.abc import Iterator

from core.trust.overlap import Overlap
from data.modelling.check import Check, Remedies, leave_out
from data.modelling.dataset import Dataset
from data.phrases import named, quoted

HIGH_VIF = 10
MOST_FINDINGS = 2


def written_vif(factor: float) -> str:
    return f"{factor:,.0f}" if factor >= 100 else f"{factor:.1f}"


def twin_findings(dataset: Dataset, overlap: Overlap) -> Iterator[Check]:
    """These have no VIF, or an infinite one."""
    if twins := [dataset.columns[column].name for column in overlap.redundant]:
        yield Check(
            f"{named(twins)} can be calculated exactly from other features. While they are all in "
            "the model, their effects cannot be told apart.",
            _leaving_out(dataset, twins),
        )


def _leaving_out(dataset: Dataset, names: list[str]) -> Remedies:
    # The rows that the visitor left out stay out, though a change of features would reset them.
    return {
        f"Leave out {named(names)}": changes | {"removed": dataset.choices.removed}
        for changes in leave_out(dataset.question, names).values()
    }


def overlap_findings(dataset: Dataset, overlap: Overlap) -> Iterator[Check]:
    """One overlap raises the VIF of all its features, so only the highest of them is named."""
    yield from twin_findings(dataset, overlap)
    names, rest = [column.name for column in dataset.columns], overlap
    for _ in range(MOST_FINDINGS):
        if not (high := [column for column in _high(overlap) if column in _high(rest)]):
            return
        worst = high[0]
        leaving = _with_its_twins(overlap, worst)
        partners = named([names[column] for column in overlap.partners(worst)])
        text = (
            f"{quoted(names[worst])} overlaps with {partners}: its VIF is "
            f"{written_vif(overlap.factors[worst])}. The model cannot tell their effects apart, "
            "so their odds ratios are unsure."
        )
        yield Check(text, _leaving_out(dataset, [names[column] for column in leaving]))
        rest = rest.without(leaving)


def _high(overlap: Overlap) -> list[int]:
    return [column for column, factor in overlap.factors.items() if factor > HIGH_VIF]


def _with_its_twins(overlap: Overlap, column: int) -> list[int]:
    """A redundant copy would take the column's place, and its VIF too."""
    leaving = [column]
    while twins := [c for c in _high(overlap.without(leaving)) if c not in overlap.factors]:
        leaving += twins
    return leaving
