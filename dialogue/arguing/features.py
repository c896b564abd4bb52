from dialogue.arguing import builder, cases, closing, doubts, feedback, hints, listening
from dialogue.core.feature import Command, Feature

PRIVATE = (
    Feature(
        commands={
            "next": Command(cases.next_case, "the next case"),
            "case": Command(cases.chosen_case, "open a case by its number"),
            "statement": Command(cases.show_statement, "all of a case's figures"),
            "hint": Command(hints.give_hint, "a hint"),
            "edit": Command(builder.edit, "add or drop reasons by buttons"),
            "accept": Command(closing.accept, "keep your argument and finish the case"),
            "rules": Command(closing.show_rules, "the rules your arguments have built"),
        },
        presses={
            "argue": feedback.argue,
            "ask_doubt": doubts.ask,
            "build": builder.pick_attribute,
            "build_on": builder.pick_direction,
            "dont_know": closing.dont_know,
            "examples": feedback.more_examples,
            "exception": feedback.make_exception,
            "give_up": closing.give_up,
            "go_back": cases.go_back,
            "mend_class": feedback.mend_class,
            "narrow": doubts.narrow,
            "settle": doubts.settle,
            "skip": doubts.skip,
            "undo": doubts.undo,
        },
        listeners={"": listening.hear},
        resumes={"": feedback.resume},
    ),
)
