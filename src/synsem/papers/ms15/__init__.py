"""Mitchell and Steedman 2015."""
