"""`chart`: a writer's own question, as a table and a figure."""
