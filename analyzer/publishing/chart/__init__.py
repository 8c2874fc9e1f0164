"""The answer to a writer's question, as a table and a figure."""
