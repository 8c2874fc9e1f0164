"""Tables, JSON, CSV, figures and pages."""
