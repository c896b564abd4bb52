from dialogue.core.events import Event


class ExamCloses(Event, stored_as="exam_closes", frozen=True):
    """A timer. The closing time may have moved since it was set."""
