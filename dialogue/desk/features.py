from dialogue.core.feature import Feature

PRIVATE: tuple[Feature, ...] = ()
DESK: tuple[Feature, ...] = ()
