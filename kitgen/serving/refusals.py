"""Refusals that have an HTTP status of their own. Any other KitgenError is a 422."""

from kitgen.errors import KitgenError


class RequestError(KitgenError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status
