"""The last check: a model that reads a whole task and says whether it is worth its price."""
