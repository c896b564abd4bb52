"""The paper's models, and length alone.

Each learns from graded rows, and returns a grader: a function from texts and their topic to grades.
"""

from functools import partial

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.tree import DecisionTreeClassifier

from reasoning.writing.lexicon import stem
from reasoning.writing.model import DIMENSIONS, GRADES
from reasoning.writing.prose import read


def stems(text):
    words = (word.key for word in read(text).words)
    return [stem(word) for word in words if word not in ENGLISH_STOP_WORDS]


def bag_of_words(classifier, rows):
    bag = CountVectorizer(analyzer=stems)
    fitted = classifier.fit(bag.fit_transform(rows["text"]), rows["overall"])
    return lambda texts, _: fitted.predict(bag.transform(texts))


def two_stages(rows):
    """The paper's model: the second stage learns on true dimensions and runs on predicted ones."""
    bag = CountVectorizer(analyzer=stems)
    words = bag.fit_transform(rows["text"]).toarray()
    first = [LogisticRegression().fit(words, rows[name]) for name in DIMENSIONS]

    def augmented(words, dimensions):
        return np.hstack([words, *(np.eye(len(GRADES))[levels] for levels in dimensions)])

    truth = [rows[name] for name in DIMENSIONS]
    second = LogisticRegression().fit(augmented(words, truth), rows["overall"])

    def grade(texts, _):
        words = bag.transform(texts).toarray()
        return second.predict(augmented(words, [stage.predict(words) for stage in first]))

    return grade


def length_alone(rows):
    def lengths(texts):
        return [len(text.split()) for text in texts]

    shares = np.cumsum(np.bincount(rows["overall"]))[:-1] / len(rows)
    cuts = np.quantile(lengths(rows["text"]), shares)
    return lambda texts, _: np.searchsorted(cuts, lengths(texts))


BASELINES = {
    "Logistic regression": partial(bag_of_words, LogisticRegression()),
    "Decision tree": partial(bag_of_words, DecisionTreeClassifier(random_state=0)),
    "Random forest": partial(bag_of_words, RandomForestClassifier(random_state=0)),
    "Neural network": partial(bag_of_words, MLPClassifier((32,), max_iter=60, random_state=0)),
    "The paper's two stages": two_stages,
    "Length alone": length_alone,
}
