"""Failures whose message is meant for the person running habla."""


class HablaError(Exception):
    """One plain line that says what is wrong."""


class DataError(HablaError):
    """A data file cannot be read or written. It has been left as it was."""


class BusyError(HablaError):
    """Another turn holds the learner's lock."""


class NotSentError(HablaError):
    """A message certainly did not reach the learner."""
