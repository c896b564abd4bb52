from dialogue import confirming
from dialogue.core.feature import Feature
from dialogue.teaching import (
    announcing,
    assigning,
    classes,
    common,
    desks,
    founding,
    homework,
    roster,
    staff,
    students,
)

CANCELLING = Feature(presses={common.CANCEL: common.cancel}, allowed=common.any_staff)

PRIVATE = (
    homework.FEATURE,
    roster.CLAIMING,
    classes.MOVING,
    founding.FEATURE,
    classes.RUNNING,
    desks.IN_PRIVATE,
    students.FEATURE,
    roster.KEEPING,
    announcing.IN_PRIVATE,
    assigning.IN_PRIVATE,
    staff.ARRIVING,
    staff.OWNING,
    CANCELLING,
    confirming.FEATURE,
    Feature(events={common.Notice: common.pass_on}),
)
DESK = (*desks.AT_THE_DESK, announcing.AT_THE_DESK, assigning.AT_THE_DESK, CANCELLING)
GROUP = (desks.IN_A_GROUP,)
