from dialogue.core.feature import Feature

PRIVATE: tuple[Feature, ...] = ()
