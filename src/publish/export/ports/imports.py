from __future__ import annotations

import datetime as _dt
import typing as _t
