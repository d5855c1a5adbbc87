from __future__ import annotations

from enum import IntEnum


class ErrorCode(IntEnum):
    """The same numbers as the runtime's `ErrorCode`."""

    INVALID_ARGUMENT = 1
    INVALID_DOCUMENT = 2
    INVALID_MODEL = 3
    UNSUPPORTED_VERSION = 4
    IO = 5
    LIMIT_EXCEEDED = 6
    BACKEND = 7


class Error(Exception):
    """Any failure. The message names the place and the cause, and never quotes a document."""

    def __init__(self, message: str, code: int = ErrorCode.INVALID_ARGUMENT) -> None:
        super().__init__(message)
        self.code = ErrorCode(code)


class RedactionWarning(UserWarning):
    """A picture may still show something that it was asked to hide."""


def missing_extra(extra: str, user: str) -> Error:
    command = f'pip install ".[{extra}]"'
    message = f"{user} needs the {extra} extra: run {command} in cardgraph's source folder"
    return Error(message, ErrorCode.BACKEND)
