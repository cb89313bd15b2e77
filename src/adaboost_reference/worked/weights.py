"""Moved to `initial_weights`."""

from .initial_weights import Weight, as_float

__all__ = ["Weight", "as_float"]
