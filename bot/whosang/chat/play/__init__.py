"""Games in chat: hosting a match, taking answers, and how it all looks."""
