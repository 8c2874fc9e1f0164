"""A long run: its plan, its chunks on threads or a cluster, its checkpoints and its files."""
