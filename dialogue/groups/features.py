from dialogue.core.events import BotAdded, BotRemoved
from dialogue.core.feature import Command, Feature
from dialogue.groups import (
    belonging,
    comments,
    daily,
    leaderboard,
    listening,
    rebuttals,
    rounds,
    visiting,
)
from dialogue.groups.requests import (
    ClassLeft,
    Commented,
    CourseUpdated,
    GroupLinked,
    Held,
    MemberErased,
    PointsCounted,
    Relayed,
    RoundFound,
    RoundPrepared,
)
from dialogue.groups.rounds import on_current_course as checked
from dialogue.groups.state import LISTENER

PRIVATE = (
    Feature(
        commands={
            "practice": Command(visiting.explain_practice, "argue a case with your study group"),
            "leaderboard": Command(leaderboard.in_private),
        },
        presses={"round_switch": visiting.switch},
        links={LISTENER: visiting.open_link},
        listeners={LISTENER: visiting.hear},
        resumes={LISTENER: visiting.resume},
        events={RoundFound: visiting.found},
    ),
)

GROUP = (
    Feature(
        commands={
            "practice": Command(checked(rounds.practice), "start a round; add minutes if you like"),
            "reveal": Command(checked(rounds.reveal), "end the vote now"),
            "rebut": Command(checked(listening.rebut_command), "attack an argument on the board"),
            "end": Command(checked(rounds.end), "end the round now"),
            "leaderboard": Command(leaderboard.in_group, "this week's points"),
            "daily": Command(daily.schedule, "a case every day"),
            "start": Command(belonging.start),
        },
        presses={
            "leave_leaders": leaderboard.leave,
            "round_build": listening.build_on,
            "round_rebut": rebuttals.show_suspects,
            "round_score": listening.show_score,
            "round_vote": rounds.vote,
        },
        listeners={"": checked(listening.hear)},
        events={
            BotAdded: belonging.added,
            BotRemoved: belonging.left,
            ClassLeft: belonging.moved,
            Commented: comments.answer,
            CourseUpdated: lambda turn, _: rounds.end_if_outdated(turn),
            GroupLinked: belonging.linked,
            Held: checked(listening.hear_held),
            MemberErased: checked(belonging.erase_member),
            PointsCounted: leaderboard.show,
            Relayed: checked(listening.hear_in_private),
            RoundPrepared: rounds.begin,
            daily.DailyDue: checked(daily.ring),
            rounds.TimeIsUp: checked(rounds.time_is_up),
        },
    ),
)
