"""Conditions on a hand, as writers type them: read, checked, applied to hands, and said back."""
