"""Voila, with only the routes that the kit needs and a guard on each."""

import sys

# jsonschema would spend half of the server's start on this optional grammar, which nothing uses.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
