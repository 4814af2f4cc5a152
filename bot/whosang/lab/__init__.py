"""Training, evaluation, the published baselines and the studies."""
