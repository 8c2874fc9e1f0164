"""One folder a feature, holding its computation, wording, figures and command."""
