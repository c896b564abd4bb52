"""The English that the writing model knows: what signals a move, and what is idle."""

import re
from enum import Enum
from functools import lru_cache

from snowballstemmer.english_stemmer import EnglishStemmer
from wordfreq import get_frequency_dict


def _any_of(phrases: str) -> re.Pattern[str]:
    """Matches any of the comma-separated patterns, as whole words."""
    choices = "|".join(" ".join(phrase.split()) for phrase in phrases.split(","))
    return re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)


class Cue(Enum):
    REASON = _any_of(
        """because, since, therefore, thus, hence, consequently, as a result, due to, so that,
        (?:which|this|that) (?:means|shows|is why), that's why, (?:leads?|led|leading) to,
        which (?:leaves|makes|gives|puts), results? in,
        caus(?:es?|ed|ing), reasons?, in order to, otherwise,
        so (?:it|they|the|we|there|its|their|a|an|any|one)"""
    )
    EVIDENCE = _any_of(
        r"""for (?:example|instance), such as, e\.g, according to, stud(?:y|ies), research(?:ers)?,
        surveys?, statistics, evidence, data, reports?, experts?, scientists, percent,
        compared (?:to|with), https?, \d[\d.]*%, \d\d+, \d+\.\d+"""
    )
    COUNTER = _any_of(
        """but, however, although, though, whereas, while, despite, yet, nevertheless, admittedly,
        on the other hand, even (?:if|so), in spite of, instead, rather than, critics, opponents,
        (?:some|others)(?: people)? (?:may |might |would )?(?:say|argue|claim|object)"""
    )
    OPINION = _any_of(
        """i (?:just |really |personally )?(?:think|believe|feel|guess|like|love|hate|mean),
        i (?:don'?t|do not) (?:really )?(?:know|think|care|like), in my opinion, personally"""
    )
    SELF = _any_of(r"i(?!\.e), me, my, myself")
    READER = _any_of("you, your, yourself")
    ASIDE = _any_of("arguments?, debates?, votes?, posts?, (?:this|that|your) side, (?:dis)?agree")
    INSULT = _any_of(
        r"""stupid\w*, idiot\w*, dumb\w*, moron\w*, retard\w*, fools?, ignorant, pathetic, losers?,
        ridiculous, suck(?:s|ed)?, crap\w*, \w*shit\w*, \w*fuck\w*, damn\w*, ass(?:holes?)?,
        bitch\w*, shut up, wtf, freak\w*, piss\w*"""
    )
    SLANG = _any_of(
        r"""lol, lmao, omg, haha\w*, yeah?, yep, nope, nah, ok, okay, oh, hey, dude, guys?, gonna,
        wanna, gotta, kinda, cuz, coz, u, ur, r, dont, cant, wont, doesnt, isnt, didnt, im, thats,
        stuff, cool, awesome, whatever, (?-i:i)(?!\.e)"""
    )


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


GRAMMAR = _words(
    """a about above across after again against all also am among an and another any are aren't
    around as at be been before being below between both by can can't cannot cant could couldn't
    did didn't do does doesn't doing don't done dont down during each either else even ever every
    few for from had has hasn't have haven't having he he's her here hers herself him himself his
    how i i'd i'll i'm i've if in into is isn't it it's its itself just let let's may me might
    mine more most much must my myself neither no nor not now of off on once one only onto or
    other others our ours ourselves out over own per same shall she she's should shouldn't so
    some such than that that's the their theirs them themselves then there there's these they
    they're this those through to too under until up upon us versus very vs was wasn't we we're
    were weren't what what's when where whether which who whom whose why will with within without
    won't would wouldn't yes you you're your yours yourself"""
)

PREPOSITIONS = frozenset({"as", "at", "by", "for", "from", "in", "of", "on", "with"})


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    # A stemmer keeps its place in the word, so threads cannot share one.
    return str(EnglishStemmer().stemWord(word))


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


SIGNPOSTS = _stems(
    """accordingly according additionally admittedly although analysis argue argument because
    believe besides but cause certainly cite claim clearly conclude conclusion consequently
    contrast data definitely demonstrate despite discover due evidence example expert explain
    fact finally find first firstly found furthermore hence however idea illustrate imply
    importantly indeed indicate instance instead lastly likewise logic meanwhile moreover
    nevertheless nonetheless obviously overall percent proof prove proven reason report research
    researcher result said say scientific scientist second secondly show shown significant
    similarly since source specifically statistics study suggest summary support survey therefore
    third thirdly though thus ultimately undoubtedly whereas while yet"""
)
"""Words that announce reasoning. Alone they say nothing about the subject."""

VAGUE = _stems(
    """abstract actually agree angle answer anyway appreciate approach aspect attempt attention
    aware basically broad certain clear complex complicated consider consideration context
    conversation countless course crucial deal debate decide deep depend deserve detail
    different disagree discuss discussion especially essay essential everyday explore factor
    general generally guess honestly importance important indeed interesting involved issue lot
    many matter mention mind moment multiple note nowadays nuance numerous ongoing opinion
    paragraph perhaps personally perspective plenty point ponder possible probably question
    quite rather reader really reflect regard relevant said seem sense sentence serious several
    side significance simple simply situation sort speak statement stuff subject sure talk thank
    thing think thought thoughtful throughout today topic truly understand valid variety various
    view viewpoint vital whatever whole wonder worth"""
)
"""Words that talk about discussing a subject, of which filler is made."""

EVERYDAY = _stems(
    """able account add already always anybody anyone anything bad bear best better big bit care
    careful case come day easy end enough everybody everyone everything exist far feel forget
    get give go goes going good got great hand happen hard hear heard history hope keep kind
    know known last like lines long look made make maybe mean modern need never nobody nothing
    number often part people person picture place plain pretty put range read remember right see
    seen society somebody someone something sometimes stand still take taken tell time true try
    usually want way weigh well wide word world write written wrong year"""
)
"""Words that fit any subject, so they neither tie sentences together nor mark filler."""

MIN_FREQUENCY = 1e-7
"""Rarer than this, a word is more likely a slip than a term."""


def is_english(word: str) -> bool:
    return get_frequency_dict("en").get(word.removesuffix("'s"), 0.0) >= MIN_FREQUENCY
