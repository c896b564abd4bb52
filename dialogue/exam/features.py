from dialogue.arguing.facts import CaseClosed, CaseOpened
from dialogue.core.feature import Command, Feature, its_instructors
from dialogue.exam import instructing, menu, review, sitting
from dialogue.exam.state import LISTENER, ReadResults
from dialogue.exam.timer import ExamCloses

PRIVATE = (
    Feature(
        commands={"exam": Command(menu.exam, "the exam, and your result")},
        presses={
            "classify": sitting.classify,
            "exam_back": sitting.go_back,
            "exam_figures": sitting.show_figures,
            "exam_pause": sitting.pause,
            "offer_pretest": lambda turn, lead: turn.do(ReadResults("placed", lead)),
            "review_case": review.show_mistake,
            "sit": menu.sit,
        },
        listeners={LISTENER: sitting.hear},
        resumes={LISTENER: sitting.carry_on},
        events={
            menu.ResultsRead: menu.results_read,
            ExamCloses: sitting.collect,
            sitting.PaperSet: sitting.begin,
        },
        facts={CaseClosed: sitting.case_closed, CaseOpened: sitting.case_opened},
    ),
    Feature(
        commands={
            "setexam": Command(instructing.set_exam, "the exam's dates, attempts and review")
        },
        allowed=its_instructors,
    ),
)
