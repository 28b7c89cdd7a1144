"""The tables and figures, one module each, with the claims that rest on them. artefact.py says what one declares."""
