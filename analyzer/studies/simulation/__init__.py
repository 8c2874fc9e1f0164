"""The main job: many deals played and counted, and figures pooled from the counts."""
