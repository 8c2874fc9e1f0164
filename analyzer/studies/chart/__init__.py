"""A writer's own question: which hands, what to measure, and the answer."""
