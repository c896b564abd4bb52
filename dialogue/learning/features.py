from dialogue.accounts.linking import Linked
from dialogue.arguing.facts import (
    ArgumentSent,
    CaseClosed,
    CaseOpened,
    HintTaken,
    Misread,
    Move,
    Unread,
)
from dialogue.core.feature import Command, Feature
from dialogue.learning import asking, dictionary, placement, progress, quizzes, tracking
from dialogue.learning.state import Learner

PRIVATE = (
    Feature(
        listeners={asking.OFFER: asking.hear_offer},
        resumes={asking.OFFER: asking.drop_offer},
        facts={Move: asking.lapse},
    ),
    Feature(
        commands={
            "define": Command(dictionary.define, "what a term means"),
            "progress": Command(progress.show_progress, "what you have mastered"),
        },
        presses={
            "after_case": quizzes.after_case,
            "answer_quiz": quizzes.answer,
            "browse_terms": dictionary.browse,
            "out_of_cases": quizzes.out_of_cases,
            "placement": placement.offer,
            "rate": placement.rate,
            "terms_done": placement.hand_in_terms,
            "tick": placement.tick,
        },
        listeners={
            placement.LISTENER: placement.hear,
            quizzes.LISTENER: quizzes.hear,
        },
        resumes={
            placement.LISTENER: placement.ask_next,
            quizzes.LISTENER: quizzes.pose,
        },
        events={
            Linked: lambda turn, _: Learner(turn).publish(),
            tracking.WorkedInGroup: tracking.worked_in_group,
        },
        facts={
            ArgumentSent: tracking.argued,
            CaseClosed: tracking.closed,
            CaseOpened: tracking.opened,
            HintTaken: tracking.hinted,
            Misread: tracking.misread,
            Unread: tracking.misread,
        },
    ),
)
