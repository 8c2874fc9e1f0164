"""Progress, and the table at which a person plays."""
