"""Sheets and house rules: their fields, and the YAML that holds them."""
