"""Group practice: a class argues one case together."""
