"""What all figures share: a writer's options, the canvas, bars, lines, heat maps and playing cards."""
