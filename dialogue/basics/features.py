from dialogue.basics import fallbacks, joining

PRIVATE = (joining.FEATURE, fallbacks.IN_PRIVATE)
SHARED = (fallbacks.IN_COMPANY,)
