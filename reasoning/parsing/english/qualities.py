"""The English for what is said of a figure: its size, its health and its trend."""

from reasoning.parsing.terms import Role

_AMOUNT = "(amount|deal|level|chunk|bit|number|pile|sum)"
PEERS = """(average|normal|usual|typical|median|mean|norm|par|peers|others|rest|competitors|most
    |expected|benchmark|standard|industry average|sector average)"""

QUALITY_PHRASES: dict[Role, str] = {
    Role.HIGH: f"""
        high, highest, hi, hugh, big, biggest, large, largest, huge, enormous, massive, giant,
        gigantic, immense, vast, colossal, tremendous, astronomical, monstrous, elevated, excessive,
        excess, heavy, hefty, steep, substantial, considerable, significant, sizeable, sizable,
        extensive, extreme, major, abundant, abundance, ample, generous, inflated, bloated,
        outsized, fat, overwhelming, crushing, staggering, exorbitant, insane, crazy, expensive,
        costly, rapid, sky high, through roof, off charts, over top, out of control, on high side,
        highish, (above|over) {PEERS}, ↑, ⬆, 📈, humongous, ginormous, greatest, oversized,
        surplus, up there, could be (lower|smaller), could not be (higher|bigger|larger),
        through ceiling, out of hand, intense, severe, serious, mega, ballooned, sky rocket,
        gargantuan, mammoth, monumental, mountainous, towering, whopping, stratospheric, pronounced,
        inordinate, disproportionate, outrageous, obscene, overblown, swollen, bulging, chunky,
        beefy, heightened, lofty, prodigious, copious, onerous, burdensome, oppressive,
        eye watering, mind boggling, maxed out, off scale, at (high|upper) end,
        on (higher|large|big|heavy) side, handsome, lavish, bumper, jumbo, titanic,
        as high as it gets, over limit, (top|upper) (quartile|decile), meaningful, notable,
        appreciable, noticeable, exaggerated, material, ridiculous, absurd, ludicrous, wild, nuts,
        bonkers, unreal, overflowing, for days, stacked, mad, monster, above where it should be,
        nothing to sneeze at, explosive, record high, all time high
    """,
    Role.LOW: f"""
        low, lowest, lo, small, smallest, tiny, minimal, minuscule, miniscule, minor, negligible,
        slim, thin, meagre, meager, scarce, scant, modest, limited, insufficient, inadequate,
        insignificant, marginal, paltry, tight, slight, slow, sluggish, flat, stagnant, stagnate,
        stall, depleted, depressed, cheap, lowish, microscopic, rock bottom, on low side, subpar,
        (below|under) {PEERS},
        (near|nearly|almost|close to|next to|practically|basically|around) (zero|nothing),
        (near|nearly|almost|close to) 0, (non existent|nonexistent), peanuts, ↓, ⬇, 📉, empty,
        razor thin, dried up, down there, in (gutter|basement|toilet), puny, eaten away, sm,
        not (cent|penny|dime|euro), wiped out, all gone, is gone,
        (practically|almost|basically|virtually) nil, could be (higher|bigger|larger),
        could not be (lower|smaller), light, measly, skimpy, sparse, subdued, muted, teeny, wee,
        trivial, trifling, scanty, slender, diminutive, deficient, wafer thin, paper thin, drained,
        exhausted, evaporated, vanished, nowhere to be (seen|found), at (low|lower) end,
        on (lower|small|thin|light) side, (on|through) floor, pittance, pocket change, laughable,
        pitiful, as low as it gets, (bottom|lowest) (quartile|decile), run dry, bone dry,
        hardly there, immaterial, inconsiderable, inconsequential, (is|are|remain|well) contained,
        restrained, de minimis, nominal amount, zilch, nada, micro, that is nothing,
        below where it should be, (almost|nearly) negative, is missing, in check, to minimum,
        at bare minimum
    """,
    Role.MUCH: f"""
        much, many, lot, lots, plenty, plentiful, tons, tonnes, loads, heaps, piles, mountain,
        bunch, enough, sufficient, (good|great|fair|decent|nice) {_AMOUNT}, quite bit, loaded with,
        (drowning|swimming|buried|rolling) in, (flush|saddled|burdened|overloaded) with,
        (burdened|weighed down|crushed|swamped|crippled|choked|dragged down) (by|with), in millions,
        heap, stack of, ocean of, (overflowing|stuffed|packed|bursting) with, full of, rich in,
        fortune, boatload, shitload, (many|several|multiple) times [over], most of, majority of,
        bulk of, millions of, no (lack|shortage) of, piling up, piled up,
        up to (eyes|eyeballs|ears|neck) in, (awash|flooded|riddled|laden) (with|in), oodles,
        masses of, truckload, wealth of, galore, glut, overload, chock full of, lion share,
        (reliance|dependence|reliant|dependent) on, rely on, heavy on, to spare, hoard,
        preponderance of, lotta, lotsa, buckets of, bags of, into millions
    """,
    Role.LITTLE: """
        little, few, barely, hardly, scarcely, (barely|hardly|scarcely) (any|anything), lack,
        (almost|nearly|practically|virtually|basically|next to|little to|little or) (no|none),
        shortage, scarcity, deficit of, short (on|of), (run|ran) (out|low|short), not enough,
        poor in, slowly, poorly, weakly, badly, thinly, only fraction, sliver, starved of, dearth,
        paucity, (strapped|starved|pressed) for, (low|light|thin) on, handful, smidge,
        trickle, hole in, struggle to
    """,
    Role.MORE: "more, higher, greater, grater, bigger, larger, heavier, longer, superior, faster",
    Role.LESS: """
        less, lesser, lessor, lower, smaller, fewer, shorter, inferior, slower, tinier, thinner
    """,
    Role.MIDDLE: """
        average, medium, med, moderate, normal, middle, middling, mid, intermediate, typical
    """,
    Role.GOOD: """
        good, great, excellent, healthy, strong, solid, sound, robust, nice, amazing, awesome,
        fantastic, superb, outstanding, impressive, favorable, favourable, comfortable, perfect,
        stellar, terrific, wonderful, brilliant, best, exceptional, top notch, under control,
        manageable, exemplary, phenomenal, remarkable, splendid, lovely, beautiful, reassuring,
        respectable, could not be better, sustainable, attractive, admirable, commendable, enviable,
        spectacular, magnificent, marvelous, marvellous, fabulous, incredible, pristine, flawless,
        impeccable, encouraging, promising, sturdy, resilient, rock solid, first rate, top tier,
        top class, world class, stunning, on point, best in class, top of class,
        up to (mark|scratch|standard), upto mark, prudent, beneficial, advantageous, creditable,
        laudable, is fire, on fire, slaps, banging, elite, dope
    """,
    Role.BAD: """
        bad, poor, weak, terrible, awful, horrible, horrendous, dreadful, lousy, unhealthy, dismal,
        abysmal, pathetic, miserable, worrying, worrisome, alarming, concerning, troubling, dire,
        dangerous, disastrous, disaster, catastrophic, unfavorable, unfavourable, problematic,
        disappointing, shaky, fragile, ugly, worst, sucks, crap, crappy, trash, garbage, rubbish,
        shit, shitty, unsustainable, atrocious, scary, mess, joke, anemic, anaemic, feeble, grim,
        weakest, less than (ideal|stellar|impressive), crippling, killing (them|it), killer,
        unsatisfactory, unsound, brutal, nightmare, painful, frightening, terrifying, suffocating,
        unmanageable, unbearable, rotten, sad, meh, leave (lot|much) to be desired, could be better,
        could not be worse, appalling, bleak, precarious, unacceptable, unimpressive, mediocre,
        lackluster, lacklustre, woeful, strained, stretched, distressed, underwhelming, uninspiring,
        unattractive, deplorable, lamentable, horrid, horrific, ghastly, dodgy, iffy, sketchy,
        questionable, suboptimal, substandard, flimsy, frail, sickly, ailing, wobbly, unstable,
        vulnerable, perilous, ruinous, untenable, troublesome, troubled, hopeless, embarrassing,
        tragic, shocking, daunting, stink, under (pressure|strain|stress),
        in (trouble|tatters|shambles), shambles, struggle with,
        nothing (special|great|to write home about|to brag about), (eat|eating) (them|it) alive,
        (weigh|drag|pull) (them|it) down, (sink|choke|strangle|crush|hurt|drown) (them|it),
        cause for concern, (no|little) room for error, weakness, weak (spot|point), worst in class,
        adverse, impaired, deleterious, detrimental, imprudent, constrained, cooked, toast, screwed,
        busted, wack, dumpster fire, train wreck, dogshit, sus,
        (worry|worries|concern|scare|bother) me, am (worried|concerned) about,
        not (where|what) it (should|needs to|ought to) be, unproductive
    """,
    Role.FAIR: "ok, okay, fine, alright, decent, acceptable, reasonable, adequate, satisfactory",
    Role.BETTER: """
        better, improve, improvement, stronger, healthier, recover, strengthen, right direction
    """,
    Role.WORSE: """
        worse, worsen, deteriorate, deterioration, weaker, weaken, poorer, wrong (way|direction)
    """,
    Role.POSITIVE: """
        positive, pos, + ve, in plus, in black, right side of zero, positive territory
    """,
    Role.NEGATIVE: """
        negative, neg, - ve, less than nothing, minus, in minus, in red, sub zero, underwater,
        under water, wrong side of zero, negative territory
    """,
    Role.RISE: """
        grow, rise, increase, climb, up, expand, expansion, soar, surge, boom, jump, skyrocket,
        (shoot|shot|pick) up, doubled, tripled, (head|go|trend) north, upward, widen, gain, explode,
        (take|took|taken) off, uptick, upturn, upswing, on rise, accelerate, ascend, augment,
        increment
    """,
    Role.FALL: """
        fall, drop, decline, decrease, shrink, down, reduce, reduction, plummet, plunge, collapse,
        tank, slump, slide, slip, sink, sank, dip, downward, dwindle, erode, crash, diminish,
        nosedive, dive, halved, tumble, compress, (head|go|went|trend) south, downhill,
        less and less, (take|took|taken) (hit|dive|beating), downturn, downtick, crater, shrivel,
        (get|got|is|was|are|were|being|been) squeezed, (fall|drop) off cliff, contract, contraction,
        retreat, recede, sag, wane, shrivel up, descend, descent, degrowth, lessen, regress,
        erosion, compression, shrinkage, slowdown, (go|goes|went|gone) off cliff,
        pay (off|down)
    """,
    Role.IRRELEVANT: """
        irrelevant, unimportant, not [really|even] (matter|count|important|relevant|needed),
        not [really] [main|real|big] (problem|issue|reason|point|concern), no (problem|issue),
        (add|mean) nothing, nothing to do, redundant, not (help|save), unnecessary,
        no (big deal|concern), (one|reason) (is|was) wrong,
        not (change|alter|fix|rescue) (that|this|it|anything|them|much), change nothing,
        (make|makes) no difference, beside point, misleading, deceptive, red herring, distraction,
        (fool|deceive|mislead|distract) you
    """,
}
