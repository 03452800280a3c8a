"""The control that sets a number's unit. Every tab of Explain uses the same units."""

from functools import partial

import streamlit as st

from data.explaining.units import Unit
from ui.compute.studies import study_of, units_in_use
from ui.compute.workbench import Workbench
from ui.controls.number_box import number_box
from ui.controls.widgets import menu
from ui.state.fields import Field
from ui.state.value_kinds import Number
from ui.state.visit import change, visit

WIDTH = 230
STEPS = Number(1e-12, 1e12, unset="automatic")
FACTORS = Number(1.001, 100.0, unset="automatic")


def units_menu(bench: Workbench) -> None:
    """Nothing is drawn if no feature has a unit to set."""
    columns = study_of(bench)[0].model.columns
    units = {columns[i].name: unit for i, unit in units_in_use(bench).items() if not unit.between}

    def draw() -> None:
        st.caption(
            "The size of the change that each effect is for. For an effect per 10 years, type 10. "
            "Empty a box to get the automatic size again.",
            width=WIDTH,
        )
        for name, unit in units.items():
            _unit_box(name, unit)

    if units:
        menu("Units", draw, ":material/straighten:")


def _unit_box(name: str, unit: Unit) -> None:
    label = f"Factor for {name} (2 is a doubling)" if unit.is_factor else f"Unit of {name}"
    field = Field(f"unit of {name}", FACTORS if unit.is_factor else STEPS, label, width=WIDTH)
    number_box(field, unit.size, keep=partial(_set_unit, name))


def _set_unit(name: str, size: float | None) -> None:
    others = tuple(pair for pair in visit().scene.per if pair[0] != name)
    change(per=others if size is None else (*others, (name, size)))
