"""sqlite-utils, without numpy and pandas.

Where those are installed it imports them, to learn column types that we never use, and that makes each
`judge deliver` slower to start.
"""

import sys

_hidden = [name for name in ("numpy", "pandas") if name not in sys.modules]
sys.modules.update(dict.fromkeys(_hidden))  # type: ignore[arg-type]
try:
    from sqlite_utils import Database, Migrations
finally:
    for _name in _hidden:
        del sys.modules[_name]

__all__ = ["Database", "Migrations"]
