"""The three kinds of conversation, and the features each is made of."""

from dialogue.accounts import features as accounts
from dialogue.arguing import features as arguing
from dialogue.authoring import features as authoring
from dialogue.basics import features as basics
from dialogue.core.conversation import Conversation
from dialogue.desk import features as desk
from dialogue.elsewhere import pointing_to
from dialogue.exam import features as exam
from dialogue.groups import features as groups
from dialogue.learning import features as learning
from dialogue.privacy import features as privacy
from dialogue.reports import features as reports
from dialogue.teaching import features as teaching
from dialogue.writing import features as writing

# `/help` lists commands in this order.
PRIVATE = (
    *arguing.PRIVATE,
    *learning.PRIVATE,
    *exam.PRIVATE,
    *writing.PRIVATE,
    *desk.PRIVATE,
    *groups.PRIVATE,
    *accounts.PRIVATE,
    *privacy.PRIVATE,
    *basics.PRIVATE,
    *teaching.PRIVATE,
    *reports.PRIVATE,
    *authoring.PRIVATE,
)
DESK = pointing_to(PRIVATE, *desk.DESK, *reports.DESK, *teaching.DESK, *basics.SHARED)
GROUP = pointing_to(PRIVATE, *groups.GROUP, *teaching.GROUP, *basics.SHARED)

# By the first word of a conversation's key.
CONVERSATIONS = {
    "person": Conversation(PRIVATE),
    "desk": Conversation(DESK),
    "group": Conversation(GROUP),
}
