"""Opens and writes vectors in the formats of other tools."""
