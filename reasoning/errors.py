class InputError(ValueError):
    """The user's input is at fault, and the message, fit to show them, says how to mend it."""
