"""All compiled code: dealing, the policies, play-outs, belief sampling, search and the solver."""
