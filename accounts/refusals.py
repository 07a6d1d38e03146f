class RefusalError(Exception):
    """The request changed nothing. It has a stable code, words for a person and an HTTP status."""

    def __init__(self, code: str, message: str, status: int = 409) -> None:
        super().__init__(code)
        self.code, self.message, self.status = code, message, status
