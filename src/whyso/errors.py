"""The errors that users can act on."""


class WhysoError(Exception):
    """A fault outside the program. The message gives the cause and the fix; the command line exits with status 2."""


class InputError(WhysoError):
    """A file, question or option that cannot be used as it is."""


class LibraryError(WhysoError):
    """A library file that is missing, empty, damaged or of a newer format."""


class ModelError(WhysoError):
    """A model that cannot be fetched or loaded."""


class ClusterError(WhysoError):
    """A Ray cluster that cannot be reached, or cannot do the work."""
