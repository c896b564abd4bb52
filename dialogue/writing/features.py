from dialogue.core.feature import Command, Feature, its_instructors
from dialogue.writing import assignments, drafts, instructing

PRIVATE = (
    Feature(
        commands={"write": Command(assignments.write, "feedback on a paragraph")},
        presses={
            "write_done": assignments.finish,
            "write_on": assignments.write_on_topic,
            "write_why": drafts.show_why,
        },
        listeners={assignments.LISTENER: assignments.hear},
        resumes={assignments.LISTENER: assignments.prompt},
        events={drafts.ReadyToReview: drafts.give_feedback},
    ),
    Feature(
        commands={"writing": Command(instructing.manage, "set writing topics and their grader")},
        presses={
            "bundled_writing": instructing.use_bundled,
            "drop_topic": instructing.drop_topic,
            "train_writing": instructing.ask_for_file,
        },
        listeners={instructing.LISTENER: instructing.receive_file},
        events={instructing.ModelLearnt: instructing.adopt},
        allowed=its_instructors,
    ),
)
