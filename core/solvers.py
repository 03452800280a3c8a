"""One record for each solver. Settings, menus, links and time estimates are read from these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from .arrays import Floats
from .descent import UpdateRule, adam, descent, momentum
from .exact.firth import firth
from .exact.landscape import Landscape
from .exact.least_squares import normal_equation
from .exact.newton import Path
from .exact.optimum import newton

_NO_BATCHES = {"batch_size": "This solver uses every row at once, so it takes no batch size."}


@dataclass(frozen=True, eq=False)
class Solver:
    """It has either an `update_rule`, which follows the gradient at some rate, or `solve`."""

    name: str  # in Settings and in links
    label: str
    explanation: str
    update_rule: UpdateRule | None = None
    # From plain descent's safe rate, and how far the scores go if every weight moves by 1
    safe_rate: Callable[[float, float], float] = lambda plain, reach: plain
    ripples: bool = False  # its cost may rise a little on the way down
    solve: Callable[[Landscape, Floats, float], Path] | None = None
    own_cost: str | None = None  # what it minimises, if that is not the chosen loss
    own_penalty: str | None = None  # what that cost adds to the loss
    rules_out: Mapping[str, str] = field(default_factory=dict)  # settings, each with the reason
    ignores: Mapping[str, str] = field(default_factory=dict)  # these it accepts, but never uses
    why_only_two_classes: str | None = None
    slowness: float = 1.0  # for estimates of its time


DESCENT = Solver("descent", "Gradient descent", "steps against the gradient", descent)
MOMENTUM = Solver(
    "momentum",
    "Momentum",
    "also repeats most of its last move",
    momentum,
    safe_rate=lambda plain, reach: plain / 5,  # it ends up taking each step ten times over
    ripples=True,
)
ADAM = Solver(
    "adam",
    "Adam",
    "gives each weight its own rate",
    adam,
    safe_rate=lambda plain, reach: 0.3 / reach,  # it first moves each weight by the whole rate
    ripples=True,
)
NEWTON = Solver(
    "newton",
    "Newton",
    "also uses the curvature, and needs only a few steps",
    solve=newton,
    rules_out=_NO_BATCHES,
)
NORMAL_EQUATION = Solver(
    "normal_equation",
    "Normal equation",
    "fits a straight line to the labels",
    solve=normal_equation,
    own_cost="least squares",
    rules_out=_NO_BATCHES
    | {"l1": "An L1 penalty has no closed formula, so the normal equation cannot use it."},
    ignores={"loss": "The normal equation follows no gradient."},
)
FIRTH = Solver(
    "firth",
    "Firth's fit",
    "stays finite when the classes are separated",
    solve=firth,
    own_cost="Firth's penalised likelihood",
    own_penalty="Firth's penalty",
    rules_out=_NO_BATCHES
    | {
        "loss": "Firth's fit adjusts the likelihood, so it needs log-loss.",
        "balanced": "Firth's fit adjusts the likelihood, so it takes no class weights.",
        **dict.fromkeys(("l1", "l2"), "Firth's fit brings its own penalty and takes no other."),
    },
    why_only_two_classes="Firth's fit works only with two classes.",
    slowness=5,
)
SOLVERS = {s.name: s for s in (DESCENT, MOMENTUM, ADAM, NEWTON, NORMAL_EQUATION, FIRTH)}
