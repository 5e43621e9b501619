"""The kit's version, which every study writes beside its figures."""

__version__ = "0.4.0"
