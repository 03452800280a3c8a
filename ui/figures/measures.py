"""The names of costs, and of the measures that a chart can judge a run by."""

from core import Settings
from core.losses import LOSSES, MSE, Loss
from core.solvers import SOLVERS

ERROR_RATE = "error"  # the one measure that is not a loss
AS_TRAINED = "auto"  # stands for the loss that the run was trained on


def _defined(name: str, loss: Loss) -> str:
    return f"{name} ({loss.definition})" if loss.definition else name


MEASURE_NAMES = {name: _defined(loss.title, loss) for name, loss in LOSSES.items()} | {
    ERROR_RATE: "Error rate"
}
# Shorter, to stand beside a value
MEASURE_WORDS = {name: loss.label for name, loss in LOSSES.items()} | {
    MSE.name: f"{MSE.label} (halved)",
    ERROR_RATE: "error rate",
}


def cost_extras(settings: Settings) -> str:
    """What the cost being minimised holds besides the plain loss."""
    extras = [
        f"{name} {size:g}" for name, size in (("L2", settings.l2), ("L1", settings.l1)) if size
    ]
    if penalty := SOLVERS[settings.solver].own_penalty:
        extras.append(penalty)
    if settings.balanced:
        extras.append("class weights")
    return " and ".join(extras)


def cost_name(settings: Settings) -> str:
    loss, extras = LOSSES[settings.loss], cost_extras(settings)
    name = _defined(loss.label, loss)
    return f"{name} with {extras}" if extras else name
