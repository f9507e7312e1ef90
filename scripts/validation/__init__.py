"""The cases of validate.py, one to a module, and what they share."""
