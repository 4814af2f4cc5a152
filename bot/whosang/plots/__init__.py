"""Pictures, for chat and the lab alike. Importing one of these modules does not import matplotlib; drawing does."""
