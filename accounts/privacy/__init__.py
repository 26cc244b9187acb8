"""The data download and deletion. Each app registers its parts in a `privacy` module."""

from accounts.privacy.registry import register

__all__ = ["register"]
