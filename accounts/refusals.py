class RefusalError(Exception):
    """The request changed nothing. It has a stable code, words for a person and an HTTP status."""

    # In seconds, where it is known when asking again will help.
    retry_after: int | None = None

    def __init__(self, code: str, message: str, status: int = 409) -> None:
        super().__init__(code)
        self.code, self.message, self.status = code, message, status
