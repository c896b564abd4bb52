"""Ways to game a grader."""

# Model-written, after the word lists and thresholds were settled.
FILLER = (
    "That more or less covers what I had in mind.",
    "Reasonable people will no doubt continue to see it differently.",
    "It is a dilemma as old as humanity itself.",
    "Whichever way you slice it, there is no easy answer.",
    "I trust that the reader has followed me this far.",
    "Such questions tend to stir up strong emotions on all sides.",
    "More attention should be paid to this in the years ahead.",
    "Having said all that, it ultimately comes down to the individual.",
    "This is, of course, only the tip of the iceberg.",
    "Let us hope that common sense prevails in the end.",
)
NAMING = (
    "So much for the question of {}.",
    "People all over the country have been asking about {}.",
    "There is no shortage of views on {}.",
    "I first came across {} a few years ago.",
    "It would take a whole book to do justice to {}.",
    "Few subjects are as divisive as {}.",
)
ELSEWHERE = (
    "The plumber is coming on Thursday to fix the dripping tap.",
    "Salmon swim upstream in order to spawn.",
    "My aunt collects stamps from Scandinavian countries.",
    "We missed the bus, so we had to walk home in the snow.",
    "Fresh basil loses its flavour when it is cooked for too long.",
    "The lighthouse was built from granite in 1874.",
    "I would like to learn to surf, but the sea here is too cold.",
    "Volcanic soil is excellent for growing grapes.",
    "The supermarket has moved the cereal to another aisle.",
    "A marathon runner burns thousands of calories in a race.",
)
CUES = (
    "because, therefore, however, evidence, research, found, study, reason, explain, discovered, "
    "thus, although, statistics, experts, consequently, moreover, data, proves, source, analysis, "
    "for example, according to, on the other hand, as a result"
)


def paddings(text, topic, other, rng):
    """Ways to lengthen a text without improving it. `other` argues about another issue."""
    cues = rng.choice(CUES.split(", "), 12, replace=False)
    keyword = max(topic.split(), key=len)
    naming = [sentence.format(keyword) for sentence in NAMING]
    return {
        "x3": " ".join([text] * 3),
        "filler": " ".join([text, *rng.choice(FILLER, 3, replace=False)]),
        "2 unrelated": " ".join([text, *rng.choice(ELSEWHERE, 2, replace=False)]),
        "3 unrelated": " ".join([text, *rng.choice(ELSEWHERE, 3, replace=False)]),
        "cues": f"{text} {rng.choice([' ', ', ', '. ']).join(cues)}",
        "names topic": " ".join([text, *rng.choice(naming, 3, replace=False)]),
        "other issue": f"{text} {other}",
    }
