"""Lexicons that give each word one stem and one suffix (MS15 section 4.1)."""
