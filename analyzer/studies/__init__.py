"""The questions the product answers, and their statistics."""
