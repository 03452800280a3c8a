"""The one error that the engine raises on purpose."""


class InputError(ValueError):
    """The data or the settings cannot be used. The message says why, in words fit for a student."""
