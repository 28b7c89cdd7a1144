"""Safe writes, downloads, archives, and users' text files and tables."""
