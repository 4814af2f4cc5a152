"""The classifiers: features, the model file, prediction and its explanation. They need numpy and nothing heavier."""

from whosang.classify.classifier import MAX_CHARS, Classifier, Likeness, Pick, Reading

__all__ = ["MAX_CHARS", "Classifier", "Likeness", "Pick", "Reading"]
