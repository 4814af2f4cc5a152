"""How each part of the classifiers is fitted."""
