"""From terms to findings: clauses, negation, and what is said of which subject."""
