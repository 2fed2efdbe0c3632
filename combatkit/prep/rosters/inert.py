"""Keeping text in a CSV file from being run as a formula, or turned into a number or a date."""

import re

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_TRUTHS = "true|false|vrai|faux|verdadero|falso|истина|ложь"
# Apostrophes are looked past, so that a name which starts with one also comes back the same.
_AT_RISK = re.compile(
    rf"'*(?:[=+\-@＝＋－＠]|[.,(#$€]?\d[\d\s.,:/%e+)-]*$|(?:{_TRUTHS})$"
    rf"|(?:{_MONTHS})[a-z]{{0,6}}[ /-]?\d+$|\d+[ /-]?(?:{_MONTHS}|am$|pm$))",
    re.IGNORECASE,
)


def guarded(text: str) -> str:
    return "'" + text if _AT_RISK.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _AT_RISK.match(text) else text
