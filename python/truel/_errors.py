"""The exceptions that Truel raises."""


class TruelError(Exception):
    """The base of them all."""


class InputError(TruelError, ValueError):
    """The input is malformed, or does not fit the game or the other options."""


class LimitError(InputError):
    """The input is past a stated limit."""


class FileError(TruelError, OSError):
    """A file could not be read or written."""


class UnknownError(TruelError):
    """The question is sound, but there is no answer within the budget."""
