"""Features that say nearly the same thing, so that their effects cannot be told apart."""

from collections.abc import Iterator

from core.trust.overlap import Overlap
from data.modelling.check import Check, leave_out
from data.modelling.dataset import Dataset
from data.phrases import named, quoted

HIGH_VIF = 10
MOST_FINDINGS = 2


def written_vif(factor: float) -> str:
    return f"{factor:,.0f}" if factor >= 100 else f"{factor:.1f}"


def overlap_findings(dataset: Dataset, overlap: Overlap) -> Iterator[Check]:
    """One overlap raises the VIF of all its features, so only the highest of them is named."""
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
        spare = [names[column] for column in leaving]
        # The rows that the visitor left out stay out, though a change of features would reset them.
        yield Check(
            text,
            {
                f"Leave out {named(spare)}": changes | {"removed": dataset.choices.removed}
                for changes in leave_out(dataset.question, spare).values()
            },
        )
        rest = rest.without(leaving)


def _high(overlap: Overlap) -> list[int]:
    return [column for column, factor in overlap.factors.items() if factor > HIGH_VIF]


def _with_its_twins(overlap: Overlap, column: int) -> list[int]:
    """A redundant copy would take the column's place, and its VIF too."""
    leaving = [column]
    while twins := [c for c in _high(overlap.without(leaving)) if c not in overlap.factors]:
        leaving += twins
    return leaving
