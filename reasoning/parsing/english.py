"""The English that arguments are made of, by role. Inflected forms need no entry."""

from functools import cache

from reasoning.parsing.phrases import expand, word_list
from reasoning.parsing.terms import Role
from reasoning.reasons import MAX_REASONS

_AMOUNT = "(amount|deal|level|chunk|bit|number|pile|sum)"
_PEERS = """(average|normal|usual|typical|median|mean|norm|par|peers|others|rest|competitors|most
    |expected|benchmark|standard|industry average|sector average)"""
_CHANCE = "(chance|probability|likelihood|possibility|odds|tendency)"

ROLES: dict[Role, str] = {
    Role.HIGH: f"""
        high, highest, hi, hugh, big, biggest, large, largest, huge, enormous, massive, giant,
        gigantic, immense, vast, colossal, tremendous, astronomical, monstrous, elevated, excessive,
        excess, heavy, hefty, steep, substantial, considerable, significant, sizeable, sizable,
        extensive, extreme, major, abundant, abundance, ample, generous, inflated, bloated,
        outsized, fat, overwhelming, crushing, staggering, exorbitant, insane, crazy, expensive,
        costly, rapid, sky high, through roof, off charts, over top, out of control, on high side,
        highish, (above|over) {_PEERS}, ↑, ⬆, 📈, humongous, ginormous, greatest, oversized,
        surplus, up there, could be (lower|smaller), could not be (higher|bigger|larger),
        through ceiling, out of hand, intense, severe, serious, mega, ballooned, sky rocket
    """,
    Role.LOW: f"""
        low, lowest, lo, small, smallest, tiny, minimal, minuscule, miniscule, minor, negligible,
        slim, thin, meagre, meager, scarce, scant, modest, limited, insufficient, inadequate,
        insignificant, marginal, paltry, tight, slight, slow, sluggish, flat, stagnant, stagnate,
        stall, depleted, depressed, cheap, lowish, microscopic, rock bottom, on low side, subpar,
        (below|under) {_PEERS},
        (near|nearly|almost|close to|next to|practically|basically|around) (zero|nothing),
        (near|nearly|almost|close to) 0, (non existent|nonexistent), peanuts, ↓, ⬇, 📉, empty,
        razor thin, dried up, down there, in (gutter|basement|toilet), puny, eaten away, sm,
        not (cent|penny|dime|euro), wiped out, all gone, is gone,
        (practically|almost|basically|virtually) nil, could be (higher|bigger|larger),
        could not be (lower|smaller), light, measly, skimpy, sparse
    """,
    Role.MUCH: f"""
        much, many, lot, lots, plenty, plentiful, tons, tonnes, loads, heaps, piles, mountain,
        bunch, enough, sufficient, (good|great|fair|decent|nice) {_AMOUNT}, quite bit, loaded with,
        (drowning|swimming|buried|rolling) in, (flush|saddled|burdened|overloaded) with,
        (burdened|weighed down|crushed|swamped|crippled|choked|dragged down) (by|with), in millions,
        heap, stack of, ocean of, (overflowing|stuffed|packed|bursting) with, full of, rich in,
        fortune, boatload, shitload, (many|several|multiple) times [over], most of, majority of,
        bulk of, millions of, no (lack|shortage) of, piling up, piled up
    """,
    Role.LITTLE: """
        little, few, barely, hardly, scarcely, (barely|hardly|scarcely) (any|anything), lack,
        (almost|nearly|practically|virtually|basically|next to|little to|little or) (no|none),
        shortage, scarcity, deficit of, short (on|of), (run|ran) (out|low|short), not enough,
        poor in, slowly, poorly, weakly, badly, thinly, only fraction, sliver, starved of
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
        respectable, could not be better, sustainable, gud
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
        lackluster, lacklustre, woeful
    """,
    Role.FAIR: "ok, okay, fine, alright, decent, acceptable, reasonable, adequate, satisfactory",
    Role.BETTER: "better, improve, improvement, stronger, healthier, recover, strengthen",
    Role.WORSE: "worse, worsen, deteriorate, deterioration, weaker, weaken, poorer",
    Role.POSITIVE: "positive, pos, + ve, in plus, in black",
    Role.NEGATIVE: "negative, neg, - ve, less than nothing, minus, in minus, in red, sub zero",
    Role.RISE: """
        grow, rise, increase, climb, up, expand, expansion, soar, surge, boom, jump, skyrocket,
        (shoot|shot|pick) up, doubled, tripled, (head|go|trend) north, upward, widen, gain, explode
    """,
    Role.FALL: """
        fall, drop, decline, decrease, shrink, down, reduce, reduction, plummet, plunge, collapse,
        tank, slump, slide, slip, sink, sank, dip, downward, dwindle, erode, crash, diminish,
        nosedive, dive, halved, tumble, compress, (head|go|went|trend) south, downhill
    """,
    Role.IRRELEVANT: """
        irrelevant, unimportant, not [really|even] (matter|count|important|relevant|needed),
        not [really] [main|real|big] (problem|issue|reason|point|concern), no (problem|issue),
        (add|mean) nothing, nothing to do, redundant, not (help|save), unnecessary,
        no (big deal|concern)
    """,
    Role.STOP: "., !, ?, ;, .., ...",
    Role.COMMA: "as for, for example, e g, i e, eg, namely, especially",
    Role.DASH: "-, :",
    Role.AND: """
        and, +, plus, nor, as well as, (along|together|combined|coupled|paired) with, on top of,
        in addition to, not to mention, but also, n
    """,
    Role.OR: "or, and / or, alternatively, or else",
    Role.BUT: """
        but, however, yet, nevertheless, nonetheless, though, tho, except, even so, while, whilst,
        whereas
    """,
    Role.SO: """
        so, hence, therefore, thus, consequently, that [is] why, which is why, for this [reason],
        (which|that|this|it) (mean|make), meaning, means, make (it|them|this), (lead|point) to,
        (result|resulting) in, indicate, imply, suggest, explain, ensure, give, cause, signal,
        predict, ->, -->, =>, →, ⇒, as result, ergo
    """,
    Role.THEN: "then",
    Role.BECAUSE: """
        because, bc, bcs, bcz, cuz, coz, cos, since, due to, owing to, thanks to, as result of,
        on account of, given, in (light|view) of, if, when, whenever, where, provided, as long as,
        caused by, based on, driven by, explained by, b / c, considering
    """,
    Role.WITH: "with, w /, whose, who",
    Role.DESPITE: """
        despite, in spite of, inspite of, although, altho, even (though|tho|if|with|when),
        regardless of, notwithstanding, aside, admittedly, i (admit|concede|agree that), granted,
        never mind that, no matter, irrespective of, unless, apart from, aside from
    """,
    Role.INSTEAD: """
        instead of, rather than, in place of, not (because|due to|about), nothing to do with
    """,
    Role.UNLIKE: "unlike, as opposed to",
    Role.DROP: """
        remove, delete, forget, scratch, scrap, ditch, discard, ignore, (take|leave|cut) out,
        take (away|back), get rid of, never mind, nevermind, nvm, exclude, withdraw, omit,
        (take|leave) (it|that) out
    """,
    Role.SWAP: "replace, swap, switch, substitute",
    Role.MEANT: "i mean, instead",
    Role.RETRACT: """
        (no|nope|sorry|no sorry) i (meant|mean), [i] meant, no (wait|sorry|actually), correction,
        oops, whoops, my bad, make that, i wanted to say, i said, no (just|let|let us) say,
        or rather, (wait|actually) no, typo, sorry
    """,
    Role.AFRESH: """
        start (over|again|afresh|fresh), from scratch, new (argument|idea|try|attempt), try again,
        (forget|scratch|scrap|drop|remove|delete|clear) (all|everything) [that|of that], reset
    """,
    Role.OVER: """
        >, above, over, exceed, beyond, north of, in excess of, upwards of, surpass, outweigh,
        outstrip, dwarf, cross, after, tops, beat, (go|goes|went|way|well) past, major (of|than)
    """,
    Role.UNDER: """
        <, below, under, beneath, south of, sub, (fall|fall far) short of, shy of, before,
        minor (of|than)
    """,
    Role.AT_LEAST: ">=, at least, atleast, minimum, min, reach, starting (at|from), get to, hit",
    Role.AT_MOST: """
        <=, =<, at most, atmost, maximum, max, up to, upto, until, till, within, no longer than,
        capped at
    """,
    Role.EQUAL: "=, ==, equal, exactly, equivalent",
    Role.BETWEEN: "between, btw, [in|within] range [between|from], within range of",
    Role.THAN: "than, thn, tha, tan",
    Role.RELATIVE: """
        /, relative to, compared (to|with|against), in (comparison|relation|proportion) (to|with),
        vs, versus, against, divided by, per, with respect to, next to, for (each|every), wrt
    """,
    Role.SHARE: """
        (share|part|portion|proportion|fraction|percentage|percent|slice|multiple) (of|in)
    """,
    Role.COVER: "cover, afford, (can|could|able to|enough to) [easily] (pay|meet|service|cover)",
    Role.UNCOVER: """
        (can not|could not|not able to|unable to|not enough to) [even] (pay|meet|service|cover),
        (can barely|can hardly|just enough to|barely enough to|struggle to|struggle
        with|trouble|hard to) (pay|meet|service|cover)
    """,
    Role.UNIT: """
        %, percent, per cent, pct, percentage points, points, pp, pts, €, $, £, eur, euro, dollars,
        usd, bucks, times, x, ×, year, years, yrs, months, weeks, days, hours, minutes, cm, mm, km,
        kg, mg, ml, lbs, inches, degrees, ppm, units
    """,
    Role.NOT: """
        not, nit, not (like|as if) (they|it|there), never, neither, non, far from, nowhere near,
        anything but, !=, <>, fail to, other than, not (exactly|at all|even), nothing close to,
        not [even] close to
    """,
    Role.NO: """
        no, none, without, w / o, nothing, nil, absence of, absent, free of, not (have|has|had),
        not [have|got|hold|carry] any
    """,
    Role.LIKELY: f"""
        [more|most] (likely|like to|probable|prone|inclined|often|common), tend, usually, mostly,
        (high|higher|greater|more|better|good|great|increased|strong) {_CHANCE}, {_CHANCE}, will,
        (higher|greater|more|increased) risk, generally, typically, always, most, did,
        increase {_CHANCE}
    """,
    Role.UNLIKELY: f"""
        unlikely, (less|least) (likely|like to|probable|prone|inclined|often|common), rarely,
        seldom, (low|lower|less|lesser|smaller|little|poor|no|reduce|decrease) {_CHANCE},
        (lower|less|reduced) risk, no one, nobody, none of, few of
    """,
    Role.SHOULD: "should, need [to], ought to, could use, expect, wish, hope for",
    Role.VERY: """
        highly, heavily, hugely, massively, strongly, greatly, deeply, rapidly, quickly, fast,
        sharply, well, easily, comfortably, significantly, substantially, considerably, excessively
    """,
    Role.ONLY: "keep (only|just), only, just, merely, mere",
    Role.ALSO: """
        also, too, as well, same, likewise, ditto, additionally, moreover, furthermore, add,
        in addition, on top of that, so (is|are|do|does), as (is|are), another reason, either
    """,
    Role.IS: """
        is, are, was, were, be, been, being, am, r, seem, look, appear, remain, stay, become,
        became, stand at, sit at, amount to, come (to|in at), make up, account for, represent, go,
        goes, went, gone, feel, keep, kept, turn, lie
    """,
    Role.HAVE: """
        have, has, had, got, get, hold, carry, show, own, possess, contain, generate, make, pay,
        spend, bring [in], report, post, take [on], took [on], sitting on, run, produce, maintain,
        eat, consume, absorb, swallow
    """,
    Role.OF: "of",
    Role.TO: "to",
    Role.IN: "in, on, at, for, from, by, into, as, among, during, inside, across",
    Role.THAT: "that, which",
    Role.NOUN: """
        firm, business, enterprise, corporation, player, outfit, people, person, individual,
        patient, those, anyone, someone, student, customer, employee, applicant, candidate,
        passenger
    """,
    Role.ROWS: "rows, cases, samples, examples, instances, records, entries, out of, of time",
    Role.TARGET: """
        class, category, label, result, outcome, score, rating, grade, type, rated, group, variety,
        species, verdict
    """,
    Role.FILLER: f"""
        i, me, my, we, our, you, your, u, it, they, them, he, she, this, these, there, here, do,
        does, can, could, would, may, might, must, very, v, really, so (very|damn), quite, rather,
        pretty, way, far, super, such, kind of, kinda, sort of, sorta, bit, somewhat, pretty much,
        still, (much|little|bit|way|far) too, little bit, even, ever, already, now, both, all, any,
        some, each, every, about, around, roughly, approx, almost, maybe, perhaps, overall, again,
        left, i (think|guess|believe|suppose|reckon|feel|say|see|would|am), think, guess, believe,
        say, said, imo, imho, tbh, lol, hmm, hm, um, uh, oh, ah, hey, please, pls, plz, yeah, yep,
        like, well (i|it|they|maybe),
        (ok|okay|alright|fine) (so|then|i|well|maybe|how about|what about), not (only|just),
        not [really|so|too|quite] (sure|certain), no (idea|clue|doubt|wonder),
        do not [really] know [much], idk, dunno, of course, at all, in (general|fact), by and large,
        at large, in large part, for most part, high time, big (time|picture), low key, lowkey,
        (little|small) wonder, so far, as good as, last but not least, all in all, once more,
        what is more, one more, thanks lot, many thanks, (few|many) (things|reasons), long story,
        long shot, well done, not (have|need) to, more importantly, more (precisely|specifically),
        as (expected|usual|always), to (start|begin) with, on (one|other) hand, in any case,
        at first, (quick|short|simple|long) (answer|version|look|glance), not (gonna|going to) lie,
        ngl, not (sure|know) (if|whether), no (offense|offence|joke|kidding|surprise), in nutshell,
        if (i|you) (had to|have to|ask|must), on (balance|whole), needless to say,
        not (mistaken|wrong), long story short, in my (opinion|view), to be (honest|fair),
        more or less, at end of day,
        (good|great|nice|bad|tough) (question|point|morning|evening|afternoon|luck|idea|guess|one),
        (good|bad|positive|negative) (sign|thing|news|signal), red flag,
        (jump|stand|stood|stick) out, too bad,
        i am [so|really|very] (bad|good|terrible|weak) (at|with|in),
        not (like|love|trust|ignore|forget|deny), no need [for|to], for (me|sure), first of all,
        most of all, above all, after all,
        (big|biggest|major|huge|main|real) (problem|issue|reason|factor|worry),
        (big|huge|major) (concern|plus|minus|red flag|difference), as far as, (look|looking) at,
        (what|how) about, level, amount, value, number, figure, rate, quantity, content, count,
        situation, position, total, real, actual, main, key, reason, problem, issue, thing, stuff,
        factor, concern, answer, one, ones, side, money, worth, mark, threshold, last, past, first,
        second, next, trend, sure, anyway, right now, at moment, let, try, see, what, how, why,
        (than|compared to|compared with|relative to|vs) [in|for] (other|{_PEERS[1:-1]}), live,
        located, belong, work, come, consider, classified, found, available, whole, entire, damn,
        bloody, freaking, fucking, ducking, hella, other, itself, themselves, present
    """,
}

# Degrees that give way wherever a course has its own use for the word, as in "long-term debt".
LOOSE_ROLES: dict[Role, str] = {
    Role.HIGH: "long, deep, thick, wide, broad, tall, bright, loud, dense, frequent, numerous",
    Role.LOW: "short, brief, shallow, narrow, dim, dark, quiet, infrequent, rare",
    Role.MORE: "deeper, thicker, wider, taller, brighter, louder, denser",
    Role.LESS: "shallower, narrower, dimmer, darker, lighter",
}

POSITIONS = {
    **{word: place for place, word in enumerate(word_list("first second third fourth fifth"))},
    **{str(place + 1): place for place in range(MAX_REASONS)},
    "former": 0,
    "latter": -1,
    "last": -1,
}
YES_WORDS = frozenset({"yes", "y", "true", "t", "1", "present"})
NO_WORDS = frozenset({"no", "n", "false", "f", "0", "absent", "none"})
NEGATIVE_PREFIXES = ("un", "non", "in", "im", "dis", "ab", "ir")


@cache
def _roles() -> dict[str, Role]:
    return {phrase: role for role, templates in ROLES.items() for phrase in expand(templates)}


def role_of(phrase: str) -> Role:
    return _roles().get(phrase.lower(), Role.UNKNOWN)
