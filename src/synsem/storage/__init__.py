"""The stored model: a folder of arrays and tables, or a zip file of one."""
