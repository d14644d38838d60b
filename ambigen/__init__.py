"""Disambiguating paraphrases for structurally ambiguous sentences."""

__version__ = "0.4.0"
