"""Fictional student paragraphs, and a simulated instructor who grades by how much is argued."""

import random

TOPIC = "Should cities ban cars from their centres?"

STRONG = (
    "Cities should ban cars from their centres, because exhaust fumes damage the lungs of children "
    "who live beside busy streets. After one northern capital closed its centre to traffic, "
    "pollution fell by 38 percent within a single winter. Shopkeepers fear losing customers, but "
    "pedestrians visit shops more frequently than drivers. Quieter streets therefore benefit both "
    "the health of residents and the income of shopkeepers."
)
WEAK = (
    "I think cars are bad and cities should ban them. I just don't like them at all, they are loud."
)

POINTS = (
    "Cars fill narrow streets with fumes, because engines idle at every junction.",
    "For example, asthma among children doubles beside congested city roads.",
    "Shopkeepers fear a ban, but pedestrians spend more than drivers of cars.",
    "Parking for cars swallows land that could hold housing or playgrounds.",
    "Buses move faster through centres once private traffic disappears.",
    "Collisions between cars and cyclists injure hundreds each winter.",
)


def graded_paragraphs(count=60):
    """Pairs of a text and its number of points, from 1 to 6."""
    rng = random.Random(0)
    sizes = [1 + index % len(POINTS) for index in range(count)]
    return [
        (" ".join([f"City {index} should ban cars.", *rng.sample(POINTS, size)]), size)
        for index, size in enumerate(sizes)
    ]


def graded_table(grade=str, header="text\tgrade"):
    rows = (f"{text}\t{grade(size)}" for text, size in graded_paragraphs())
    return "\n".join([header, *rows]).encode()
