"""What the workflow needs to know before any job runs: config, paths and resources."""
