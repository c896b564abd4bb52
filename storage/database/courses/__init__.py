"""The courses that instructors have made."""
