"""Contests that make a poor task however they are worded, and that the judge tends to let through.

Unlike a doubt, which is evidence for the judge, each of these rules withholds a contest outright.
Its docstring gives an example. `lf` is the reading with the lower head.
"""

from __future__ import annotations

from ambigen.detect.contest import Contest
from ambigen.detect.futile import attachments, scopes


def why_futile(contest: Contest) -> str | None:
    rules = scopes.RULES if contest.preferred.is_scope else attachments.RULES
    return next((reason for applies, reason in rules if applies(contest)), None)
