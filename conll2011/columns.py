"""The error that parsers of one column raise, and that readers map to a file and line."""


class BracketError(ValueError):
    """An invalid cell in a column, usually of brackets. `token` is the index of its row, from 0."""

    def __init__(self, problem: str, token: int) -> None:
        super().__init__(problem)
        self.token = token
