"""The argument loop: a case, the student's reasons, and Rebut's answer to them."""
