from dialogue.core.feature import Command, Feature
from dialogue.privacy import downloading, forgetting

PRIVATE = (
    Feature(
        commands={
            "mydata": Command(downloading.download, "download all I keep about you"),
            "forget": Command(forgetting.begin, "erase it"),
        },
        presses={"erase_me": forgetting.erase, "keep_me": forgetting.keep},
        listeners={forgetting.LISTENER: forgetting.hear},
        resumes={forgetting.LISTENER: forgetting.carry_on},
        events={forgetting.ErasureWeighed: forgetting.ask},
    ),
)
