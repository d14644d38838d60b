"""Disambiguating paraphrases for structurally ambiguous sentences."""

__version__ = "0.2.0"
