import pytest

from whosang.classify import Classifier
from whosang.classify.classifier import MODEL_FILE, Weights
from whosang.classify.storage import load_arrays
from whosang.settings import SHIPPED_MODELS


@pytest.fixture(scope="session")
def shipped():
    return Classifier(load_arrays(Weights, SHIPPED_MODELS / MODEL_FILE))
