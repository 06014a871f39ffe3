"""What the broker's refusals raise."""


class BrookletError(Exception):
    """The broker did not start, or has stopped, or refused a call and changed nothing."""


class WaitError(BrookletError, AssertionError):
    """A wait ran out or found a record too many. The message ends with the broker's report."""


class FindingsError(BrookletError, AssertionError):
    """The broker found a bug in a client. The message ends with the broker's report."""
