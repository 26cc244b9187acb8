"""Where release 1.0's manual offered `audit`."""

from lobby.staff.audit import audit

__all__ = ["audit"]
