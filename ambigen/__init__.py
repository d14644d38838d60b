"""Disambiguating paraphrases for structurally ambiguous sentences."""

__version__ = "0.3.0"
