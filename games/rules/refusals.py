"""Why the rules said no. Each carries a stable code; the site supplies the words."""


class RulesError(Exception):
    def __init__(self, code: str, field: str = "") -> None:
        super().__init__(f"{code}: {field}" if field else code)
        self.code = code
        self.field = field


class MalformedError(RulesError):
    """The request makes no sense at any moment of a game."""


class IllegalError(RulesError):
    """A real action that is not on offer now."""
