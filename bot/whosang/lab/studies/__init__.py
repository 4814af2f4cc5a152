"""The experiments of the blog post and of the paper, one module each."""
