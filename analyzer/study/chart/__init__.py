"""A writer's own question, answered as a table and a figure."""
