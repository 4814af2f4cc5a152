"""Plain text: cleaning, words, names, credits and masking."""
