from dialogue.core.feature import Command, Feature, its_instructors
from dialogue.reports import commands
from dialogue.teaching.common import any_staff

REPORTING = {
    "report": Command(lambda turn, _: turn.start(commands.Report()), "how the class is doing"),
    "export": Command(commands.export, "the gradebook, attempts or paragraphs as CSV"),
}
SIGNING_IN = Command(lambda turn, _: turn.do(commands.OfferSignIn()), "see your classes on the web")


PRIVATE = (
    Feature(commands={"dashboard": SIGNING_IN}, allowed=any_staff),
    Feature(commands=REPORTING, allowed=its_instructors),
)
DESK = (Feature(commands=REPORTING | {"dashboard": Command(commands.only_in_private)}),)
