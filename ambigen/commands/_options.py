"""Options that several commands share."""

from __future__ import annotations

import argparse
from dataclasses import fields
from typing import TypeAlias

from ambigen.engines import ENGINES
from ambigen.records import KINDS
from ambigen.settings import SELECTIONS, Settings

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def names(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


def filled(text: str) -> str:
    """An unset shell variable must not quietly select the default."""
    if not text.strip():
        raise argparse.ArgumentTypeError("the path is blank")
    return text


def add_model_option(parser: argparse._ActionsContainer) -> None:
    summary = "a model folder (default: the shipped one)"
    parser.add_argument("--model", type=filled, metavar="DIR", help=summary)


def add_analysis_options(parser: argparse.ArgumentParser) -> None:
    """Add an option for each field of `Settings`. One that is not given stays None."""
    group = parser.add_argument_group("analysis")
    group.add_argument("--engine", choices=ENGINES, help="default: builtin")
    add_model_option(group)
    group.add_argument("--n-best", type=positive, metavar="N", help="parses to compare (25)")
    group.add_argument("--kinds", type=names, metavar="A,B", help=f"of: {', '.join(KINDS)}")
    group.add_argument("--strategies", type=names, metavar="A,B", help="default: all")
    summary = "broad asks more questions, and more poor ones (default: strict)"
    group.add_argument("--selection", choices=SELECTIONS, help=summary)
    summary = "the least chance, from 0 to 1, that a task is good (default: by --selection)"
    group.add_argument("--min-quality", type=float, metavar="P", help=summary)
    group.add_argument("--scope-model", metavar="FILE", help="a retrained scope classifier")
    group.add_argument("--openccg-home", metavar="DIR", help="default: $OPENCCG_HOME")
    group.add_argument("--openccg-models", metavar="DIR", help="OpenCCG's ccgbank folder")


def settings_from(args: argparse.Namespace) -> Settings:
    given = {field.name: getattr(args, field.name, None) for field in fields(Settings)}
    return Settings(**{name: value for name, value in given.items() if value is not None})
