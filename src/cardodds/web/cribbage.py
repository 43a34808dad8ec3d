"""The cribbage pages that do more than answer what their fields say."""

from cardodds.web.analysis import Analysis
from cardodds.web.reading import Form


class Board(Analysis):
    def _asked(self, form: Form) -> Form:
        """The field stays empty at the start of a game, ready to be typed in."""
        return Form({**form, "score": form["score"].strip() or "0-0"}.items())


KINDS: dict[str, type[Analysis]] = {"/cribbage/board": Board}
