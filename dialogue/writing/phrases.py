"""Advice, grades and rules in words."""

from reasoning.writing.advice import Move
from reasoning.writing.features import Aspect
from reasoning.writing.grading import Withheld

ASPECTS = {
    Aspect.DEPTH: "Depth",
    Aspect.REASONS: "Reasons",
    Aspect.EVIDENCE: "Evidence",
    Aspect.COUNTER: "The other side",
    Aspect.FOCUS: "Focus",
    Aspect.OBJECTIVITY: "Objectivity",
    Aspect.TONE: "Tone",
    Aspect.CLARITY: "Clarity",
}

PRAISE = {
    Aspect.DEPTH: "You make a point of your own",
    Aspect.REASONS: "You say why, not only what",
    Aspect.EVIDENCE: "You back a claim with something a reader can check",
    Aspect.COUNTER: "You weigh one thing against another",
    Aspect.FOCUS: "You build on what you said before",
}

ADVICE = {
    Move.GIVE_REASON: "Say why this matters for your conclusion",
    Move.ADD_EVIDENCE: "Back this with a figure, a source or a real example",
    Move.ANSWER_OBJECTION: "What would someone who disagrees say to this? Answer them",
    Move.DEVELOP: "Take this a step further, to what follows from it",
    Move.TIE_TO_TOPIC: "I can't see how this bears on your claim. Make the link, or cut it",
    Move.CUT_FILLER: "This adds little that is new. Make it specific, or cut it",
    Move.CUT_CUE_WORDS: "These words announce reasoning, but none follows. Give the reasoning",
    Move.CUT_REPETITION: "You have said this already. Use the room for a new point",
    Move.GROUND_OPINION: "This rests on your own view. Give grounds that a doubter would accept",
    Move.DROP_INSULT: "Go after the idea, not the people who hold it",
    Move.CALM_DOWN: "Let the reason carry this, not the volume",
    Move.ANSWER_QUESTION: "Answer your own question, so that the reader needn't guess",
    Move.PROOFREAD: "Slips or slang distract from your point here",
}

FOLLOWED = {
    Move.GIVE_REASON: "gave another reason",
    Move.ADD_EVIDENCE: "added evidence",
    Move.ANSWER_OBJECTION: "took on the other side",
    Move.DEVELOP: "made a new point",
    Move.TIE_TO_TOPIC: "kept to the subject",
    Move.CUT_FILLER: "cut the filler",
    Move.CUT_CUE_WORDS: "cut the empty signposts",
    Move.CUT_REPETITION: "cut the repetition",
    Move.GROUND_OPINION: "cut the bare opinion",
    Move.DROP_INSULT: "dropped the insult",
    Move.CALM_DOWN: "calmed the tone",
    Move.ANSWER_QUESTION: "left no question hanging",
    Move.PROOFREAD: "tidied the slips",
}

NO_GRADE = {
    Withheld.TOO_SHORT: "it is too short to judge. Try three to six sentences",
    Withheld.TOO_LONG: "I can judge a paragraph, not a whole essay. Send me its main argument",
    Withheld.NOT_ENGLISH: "I can only judge English, in full sentences",
    Withheld.OFF_TOPIC: "it seems off topic. If it isn't, say early on what you are arguing for",
    Withheld.PADDED: "most of it is repetition or filler",
    Withheld.UNSURE: "it falls between two grades, and I am unsure which",
}

COUNTED = {
    "points": ("new point", "new points"),
    "reasons": ("stated reason", "stated reasons"),
    "evidence": ("piece of evidence", "pieces of evidence"),
    "counters": ("contrast", "contrasts"),
    "threads": ("idea followed up", "ideas followed up"),
    "insults": ("insult", "insults"),
    "misspellings": ("misspelling", "misspellings"),
}
"""The features that rules speak of."""
