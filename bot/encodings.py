"""Text files as editors save them."""

import json


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark. Raises UnicodeDecodeError."""
    # The JSON module's guess suits any text that starts with an ASCII character.
    return data.decode(json.detect_encoding(data))
