"""What the workflow's rules need: the config, the path and the provenance of every job, and its resources."""
