"""Bring stored JSON from an earlier format to a later one, for Alembic and for imports alike.

A step is frozen once it is released, so it imports nothing else of the bot. Each has a package.
"""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
