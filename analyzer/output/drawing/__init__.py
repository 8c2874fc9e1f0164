"""What all figures share: style, sizes, plots and card faces."""
