"""The text of a user's file, whichever way an editor saved it."""

from cardodds.errors import UnreadableError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decoded(saved: str | bytes, field: str = "file") -> str:
    """Text as it is, or from bytes of UTF-8, UTF-16 or Windows-1252.

    >>> decoded("Zoë".encode("utf-16"))
    'Zoë'
    """
    if isinstance(saved, str):
        return saved
    from charset_normalizer import from_bytes

    # With no sample to judge and no declaration to heed, whatever is valid UTF-8 is taken as that.
    found = from_bytes(
        saved, steps=1, chunk_size=0, preemptive_behaviour=False, cp_isolation=_ENCODINGS
    ).best()
    if found is None:
        raise UnreadableError("This file isn't text: save it as plain text, in UTF-8.", field)
    return str(found)
