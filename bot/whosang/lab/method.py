"""WhoSang's artist method for any labels, with the baselines' interface."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from whosang.classify.features import features
from whosang.lab.fitting.artist import ActSongs, fit_artist_model
from whosang.lab.fitting.examples import views_of


class OurMethod:
    """It sees only these texts and labels, where `train` also gives it other acts' songs, genres and years."""

    def fit(self, texts: Sequence[str], labels: Sequence[Any] | NDArray[Any]) -> Self:
        """Fit the network, the neighbours and the signatures."""
        self.classes_, acts = np.unique(labels, return_inverse=True)
        views = [views_of(text) for text in texts]
        songs = ActSongs(views, acts, len(self.classes_), np.ones(len(texts), bool), range(len(texts)))
        self.model = fit_artist_model(songs)
        return self

    def predict_proba(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """Each class's probability for each text."""
        return np.array([self.model.acts(features(text)) for text in texts], np.float64)
