"""What every figure is made of: one style, checked sizes, plots and cards."""
