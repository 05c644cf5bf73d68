"""The order in which R sorts names outside the C locale. GCRMA's random draw depends on it."""

import string

# Unicode's default collation.
_ALPHABET = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$" + string.digits + string.ascii_lowercase
_PLACE_IN_ALPHABET = {ord(letter): place for place, letter in enumerate(_ALPHABET)}


def collation_key(name: str) -> tuple[str, str]:
    """Punctuation comes before digits and letters, and case counts last."""
    return name.lower().translate(_PLACE_IN_ALPHABET), name.swapcase()
