"""The grammar's stages in order, from a message's words to its weighed points."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from reasoning.course import Course
from reasoning.parsing.argument.claims import Claims
from reasoning.parsing.argument.points import Point
from reasoning.parsing.argument.resolving import Resolver
from reasoning.parsing.argument.stances import take_stances
from reasoning.parsing.argument.weighing import Weighed, weigh
from reasoning.parsing.attributes.columns import describe_columns
from reasoning.parsing.constructions.homonyms import settle_roles
from reasoning.parsing.constructions.keywords import read_keywords
from reasoning.parsing.constructions.names import join_names
from reasoning.parsing.constructions.namesakes import settle_names
from reasoning.parsing.constructions.numbers import read_numbers
from reasoning.parsing.constructions.patterns import apply_patterns
from reasoning.parsing.reading import Context
from reasoning.parsing.syntax.adoption import adopt_predicates
from reasoning.parsing.syntax.clauses import Clause, split_clauses
from reasoning.parsing.syntax.contrast import reverse_the_imagined, reverse_the_other
from reasoning.parsing.syntax.corrections import apply_corrections
from reasoning.parsing.syntax.findings import gather_findings
from reasoning.parsing.syntax.negation import without_rhetoric
from reasoning.parsing.syntax.settling import settle_clause
from reasoning.parsing.syntax.sharing import share_predicates
from reasoning.parsing.terms import Role, Term
from reasoning.parsing.vocabulary.learned import LearnedPhrases
from reasoning.parsing.vocabulary.lexicon import Lexicon
from reasoning.parsing.words.splitting import Word


@dataclass(frozen=True)
class Analysis:
    """What each stage made of a message."""

    text: str
    words: Sequence[Word]
    terms: Sequence[Term]
    clauses: Sequence[Clause]
    points: Sequence[Point]
    claim: str | None
    weighed: Weighed
    lexicon: Lexicon

    @property
    def predicates(self) -> list[Term]:
        return [term for point in self.points for term in point.finding.predicates]

    def has(self, wanted: frozenset[Role]) -> bool:
        return any(term.role in wanted for term in self.terms)

    def word_after(self, term: Term) -> str:
        index = bisect_left(self.words, term.end, key=lambda word: word.start)
        return self.words[index].stem if index < len(self.words) else ""


class Grammar:
    def __init__(self, course: Course) -> None:
        self.columns = describe_columns(course)
        self._cases = course.cases
        self._lexicon = Lexicon(course, self.columns)
        self._learned = LearnedPhrases(self._lexicon, self.columns)
        self._resolver = Resolver(self._lexicon, self.columns)
        self._claims = Claims(course.spec)

    def analyse(self, text: str, context: Context) -> Analysis:
        lexicon, columns = self._lexicon, self.columns

        # Words and vocabulary
        words = without_rhetoric(lexicon.words(text))
        terms = lexicon.tag(words, self._learned.find(words, context.learned))

        # Constructions
        terms = join_names(terms, lexicon)
        terms = read_keywords(terms)
        terms = read_numbers(terms)
        terms = settle_names(terms, lexicon)
        terms = settle_roles(terms)
        terms = apply_patterns([Term(Role.STOP), *terms, Term(Role.STOP, start=len(text))])

        # Syntax
        clauses = split_clauses([self._claims.marked(term) for term in terms])
        for clause in clauses:
            clause.terms = settle_clause(clause.terms, columns)
        findings = gather_findings(clauses, columns)
        findings = apply_corrections(findings)
        findings = adopt_predicates(findings, columns)
        share_predicates(findings, columns)
        reverse_the_other(findings, words, context)
        is_imagined = reverse_the_imagined(findings, words)

        # Argument
        points = self._resolver.resolve(findings, clauses)
        claim = self._claims.find(clauses, points)
        if claim and is_imagined:
            claim = self._claims.other(claim)
        stances = take_stances(points, columns, self._argues_for_good(claim, context))
        weighed = weigh(text, clauses, stances, columns)
        return Analysis(text, words, terms, clauses, points, claim, weighed, lexicon)

    def _argues_for_good(self, claim: str | None, context: Context) -> bool | None:
        """A student who names no class argues for that of the case on show."""
        shown = self._cases.label(context.case) if context.case in self._cases.rows else None
        return self._claims.is_good.get(claim or shown or "")
