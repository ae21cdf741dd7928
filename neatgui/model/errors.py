"""What can stop a command or a run. Each message is written for the user."""


class InputError(Exception):
    """A setting, file or text that cannot be used."""


class RunEnded(Exception):
    """The run cannot go on. Everything in it so far is kept."""


class Cancelled(Exception):
    """The unfinished generation was abandoned, on request."""
