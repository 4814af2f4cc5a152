"""One extension per feature. The client loads every module here."""
