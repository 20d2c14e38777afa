"""Failures whose message is meant for the person running habla."""

import errno


class HablaError(Exception):
    """One plain line that says what is wrong."""


class DataError(HablaError):
    """A data file cannot be read or written. It has been left as it was."""


class NewerFormatError(DataError):
    """The file is not broken, and must not be mended."""


class BusyError(HablaError):
    """Another turn holds the learner's lock."""


class NotSentError(HablaError):
    """A message certainly did not reach the learner."""


class TokenInUseError(HablaError):
    """Another copy of the bot is fetching the same token's messages."""


class SettingError(HablaError):
    """A setting or a language that cannot be had, worded for the learner."""


class DeckError(HablaError):
    """A deck or a list that cannot be read, worded for the learner. Nothing has been imported."""


class UnknownLanguageError(HablaError):
    """The learner has not started the language that was asked for."""


def is_disk_full(error: BaseException) -> bool:
    """Whether a write failed for want of room: on the disk, in a quota, or under a limit on a file's size."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def is_disk_unwritable(error: BaseException) -> bool:
    """Whether the disk is full or read-only, so that the same write may succeed later."""
    return is_disk_full(error) or (isinstance(error, OSError) and error.errno == errno.EROFS)


def explain(error: HablaError | OSError) -> str:
    """One plain line for the owner, with no error number in it."""
    if isinstance(error, HablaError) or not error.strerror:
        return str(error)
    if is_disk_full(error):
        return "The disk is full, so that was not saved. Everything before it is safe. Free some space and try again."
    if error.errno == errno.EROFS:
        return (
            "The disk is read-only, so that was not saved. A failing SD card does this: "
            "copy the data folder elsewhere, then restart the machine."
        )
    if error.filename:
        return f"{error.filename}: {error.strerror}."
    return f"{error.strerror}."
