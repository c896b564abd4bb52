"""Tells what a memo states about its case from what it says of others, or of what might be.

Calling a true sentence false costs more trust than missing a false one, so doubt means silence.
"""

import re

from reasoning.course import CourseSpec

_SUPPOSING = (
    r"if|unless|wants?|needs?|expects?|requires?|prefers?|looks? for|without|lacks?|"
    r"(?:would|could|will|might|may|should)(?! (?:argue|say|point|note|object|claim|cite))"
)
_GENERALISING = (
    r"usually|typical|typically|generally|normally|average|unlike|others|peers|competitors|"
    r"\w+s tend|(?:most|many|other|similar) \w+s"
)
_MAXIM = re.compile(r"an? ", re.IGNORECASE)


class Scope:
    def __init__(self, spec: CourseSpec, case: str) -> None:
        noun, plural, name = map(re.escape, (spec.noun, spec.plural, case))
        another = rf"{noun} #?(?!{name}\b)\w*\d\w*|(?:any|every) {noun}|{plural}"
        this = rf"its?|this {noun}|the {noun}|{noun} #?{name}"
        self._leaves = re.compile(rf"\b(?:{_SUPPOSING}|{_GENERALISING}|{another})\b", re.IGNORECASE)
        self._returns = re.compile(
            rf"(?:[,;:]|\band) (?:\w+ )?(?:{this})\b|\b(?:because|since|given|but) ", re.IGNORECASE
        )

    def holds_throughout(self, sentence: str) -> bool:
        return not self._leaves.search(sentence)

    def holds_after(self, lead_up: str) -> bool:
        """Whether what follows these words of a sentence is about the case as it is."""
        departures = list(self._leaves.finditer(lead_up))
        return not departures or bool(self._returns.search(lead_up, departures[-1].end()))

    def may_be_a_maxim(self, sentence: str) -> bool:
        """As "A high equity ratio protects lenders" is, even in a memo on a low one."""
        return bool(_MAXIM.match(sentence))
