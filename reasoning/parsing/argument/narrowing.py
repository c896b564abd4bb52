"""Chooses among the attributes that a name fits, by the words and figures around it."""

from collections.abc import Sequence

from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.attributes.meaning import can_describe
from reasoning.parsing.syntax.findings import Finding
from reasoning.parsing.terms import NO_SUBJECT, Role, roles
from reasoning.parsing.vocabulary.lexicon import Lexicon
from reasoning.parsing.vocabulary.naming import GENERIC, content


class Narrower:
    def __init__(self, lexicon: Lexicon, columns: Columns) -> None:
        self._names = lexicon.name_words
        self._columns = columns

    def narrowed(
        self, finding: Finding, keys: tuple[str, ...], near: Sequence[Finding], hinted: set[str]
    ) -> tuple[str, ...]:
        def keep(wanted: Sequence[str] | set[str]) -> tuple[str, ...]:
            return tuple(key for key in keys if key in wanted) or keys

        if len(keys) < 2:
            return keys
        subject, said = finding.subject or NO_SUBJECT, finding.predicates
        keys = keep([k for k in keys if all(can_describe(self._columns[k], p) for p in said)])
        around = finding.nearby(8)
        keys = keep({key for term in around for key in term.cues} or hinted)
        words = set(content(subject.stems))
        for other in near:
            is_example = other.is_bare and Role.BUT not in other.joints  # Not "except the ROA".
            if other.subject and is_example and set(other.subject.attributes) & set(keys):
                keys = keep(other.subject.attributes)
                words |= content(other.subject.stems)
        bounds = [bound for each in said if each.role is Role.TEST for bound in each.bounds]
        if bounds and subject.role is not Role.NAME:
            keys = keep([k for k in keys if self._columns[k].spans_over(bounds[0].quantity)])
        if subject.role is Role.PART:
            keys = keep(self._completed(finding, keys, near))
            keys = keep(self._shortest(keys, words))
        return keys

    def _completed(
        self, finding: Finding, keys: Sequence[str], near: Sequence[Finding]
    ) -> list[str]:
        """In "petal length and width", the second name borrows its other words from the first."""
        own = content((finding.subject or NO_SUBJECT).stems)
        borrowed = {
            stem
            for other in near
            if other.subject and other.subject.role is Role.NAME
            for stem in other.subject.stems
        } | {
            stem
            for other in near
            if other.subject and len(other.subject.attributes) == 1
            for stem in self._names[other.subject.attributes[0]]
        }
        is_listed = finding.shared or bool(finding.joints & roles("AND OR")) or finding.at == 0
        return [key for key in keys if is_listed and self._names[key] <= own | borrowed]

    def _shortest(self, keys: Sequence[str], words: set[str]) -> list[str]:
        """ "Secondary education" is not "higher secondary education"."""
        if len(whole := [key for key in keys if self._names[key] - GENERIC <= words]) == 1:
            return whole
        shortest = min(keys, key=lambda key: len(self._names[key]))
        name = self._names[shortest]
        is_nested = all(name < self._names[key] for key in keys if key != shortest)
        return [shortest] if is_nested and 2 * len(words & name) >= len(name) else []
