"""Hold another AdaBoost against this one: the run format, the checker and the test vectors."""

from .checker import check
from .recorder import record
from .report import Fault, Report
from .run_format import schema
from .stored import vectors

__all__ = ["Fault", "Report", "check", "record", "schema", "vectors"]
