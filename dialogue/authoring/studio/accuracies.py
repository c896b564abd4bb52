"""Figure 2 of the argument-feedback paper: each learner's accuracy, step by step."""

from dialogue.core.pictures import Picture
from dialogue.core.values import Value


class Step(Value):
    name: str
    accuracies: tuple[float, ...]
    """By learner."""


class Accuracies(Picture, stored_as="accuracies", frozen=True):
    learners: tuple[str, ...]
    steps: tuple[Step, ...]

    def describe(self) -> str:
        by_learner = zip(*(step.accuracies for step in self.steps), strict=True)
        return "\n".join(
            f"{learner}: {' → '.join(f'{accuracy:.1%}' for accuracy in accuracies)}"
            for learner, accuracies in zip(self.learners, by_learner, strict=True)
        )
