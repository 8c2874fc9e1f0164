"""The release that results are stamped with."""

VERSION = "0.3.0"
