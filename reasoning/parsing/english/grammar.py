"""The English that arguments are made of, by role. Inflected forms need no entry."""

from functools import cache

from reasoning.parsing.english.fillers import FILLERS
from reasoning.parsing.english.joints import JOINT_PHRASES
from reasoning.parsing.english.qualities import QUALITY_PHRASES
from reasoning.parsing.terms import Role
from reasoning.parsing.words.phrases import expand, word_list
from reasoning.reasons import MAX_REASONS

_CHANCE = "(chance|probability|likelihood|possibility|odds|tendency)"

ROLES: dict[Role, str] = {
    **QUALITY_PHRASES,
    **JOINT_PHRASES,
    Role.OVER: """
        >, above, over, exceed, beyond, north of, in excess of, upwards of, surpass, outweigh,
        outstrip, dwarf, cross, after, tops, beat, (go|goes|went|way|well) past, major (of|than),
        climb past, superior (at|of)
    """,
    Role.UNDER: """
        <, below, under, beneath, south of, sub, (fall|fall far) short of, shy of, before,
        minor (of|than), lag [behind], trail, underneath, fall under, inferior (at|of)
    """,
    Role.AT_LEAST: ">=, at least, atleast, minimum, min, reach, starting (at|from), get to, hit",
    Role.AT_MOST: """
        <=, =<, at most, atmost, maximum, max, up to, upto, until, till, within, no longer than,
        capped at
    """,
    Role.EQUAL: "=, ==, equal, exactly, equivalent",
    Role.BETWEEN: "between, btw, [in|within] range [between|from], within range of",
    Role.THAN: "than, thn, tha, tan, than sign",
    Role.RELATIVE: """
        /, relative to, compared (to|with|against), in (comparison|relation|proportion) (to|with),
        vs, versus, against, divided by, per, with respect to, next to, for (each|every), wrt
    """,
    Role.SHARE: """
        (share|part|portion|proportion|fraction|percentage|percent|slice|multiple) (of|in)
    """,
    Role.COVER: """
        cover, afford, (can|could|able to|enough to) [easily] (pay|meet|service|cover),
        enough money to (pay|meet|service|cover)
    """,
    Role.UNCOVER: """
        (can not|could not|not able to|unable to|not enough to) [even] (pay|meet|service|cover),
        (can barely|can hardly|just enough to|barely enough to|struggle to|struggle
        with|trouble|hard to) (pay|meet|service|cover),
        not [have] enough money to (pay|meet|service|cover)
    """,
    Role.UNIT: """
        %, percent, per cent, pct, percentage points, points, pp, pts, €, $, £, eur, euro, dollars,
        usd, bucks, times, x, ×, year, years, yrs, months, weeks, days, hours, minutes, cm, mm, km,
        kg, mg, ml, lbs, inches, degrees, ppm, units
    """,
    Role.NOT: """
        not, nit, not (like|as if) (they|it|there), never, neither, non, far from, nowhere near,
        anything but, !=, <>, fail to, other than, not (exactly|at all|even), nothing close to,
        not [even] close to, outside [of], by no means, in no (way|sense),
        not by any (means|stretch), not in (least|slightest), not remotely, i doubt,
        (nobody|no one) would (call|say), (hard to|hardly) (call|say that), disagree that,
        (false|not true|untrue|myth) that, no longer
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
    Role.SHOULD: """
        should, need [to], ought to, could use, expect, wish, hope for, supposed to,
        used to (be|have), if only, whether, tell me if
    """,
    Role.VERY: """
        highly, heavily, hugely, massively, strongly, greatly, deeply, rapidly, quickly, fast,
        sharply, well, easily, comfortably, significantly, substantially, considerably, excessively
    """,
    Role.ONLY: "keep (only|just), only, just, merely, mere",
    Role.ALSO: """
        also, too, as well, same, likewise, ditto, additionally, moreover, furthermore, add,
        in addition, on top of that, so (is|are|do|does), as (is|are), another reason, either,
        same (with|goes for|story with|story for|thing with)
    """,
    Role.IS: """
        is, are, was, were, be, been, being, am, r, seem, look, appear, remain, stay, become,
        became, stand at, sit at, amount to, come (to|in at), make up, account for, represent, go,
        goes, went, gone, feel, keep, kept, turn, lie, constitute, comprise, strike me as, prove,
        end up, fall into, deemed, regarded as, classed as, going
    """,
    Role.HAVE: """
        have, has, had, got, get, hold, carry, show, own, possess, contain, generate, make, pay,
        spend, bring [in], report, post, take [on], took [on], sitting on, run, produce, maintain,
        eat, consume, absorb, swallow, exhibit, display, boast, enjoy, suffer from, incur,
        accumulate, achieve, deliver, retain, lay, squeeze, bear, face, receive
    """,
    Role.OF: "of",
    Role.TO: "to",
    Role.IN: "in, on, at, for, from, by, into, as, among, during, inside, across",
    Role.THAT: "that, which",
    Role.NOUN: """
        firm, business, enterprise, corporation, player, outfit, people, person, individual,
        patient, those, anyone, someone, student, customer, employee, applicant, candidate,
        passenger, guest, client, user, traveler, traveller, resident, respondent, subject,
        participant, member, anybody, somebody, everyone, folks, entity, undertaking, organization,
        organisation, ones, co
    """,
    Role.ROWS: "rows, cases, samples, examples, instances, records, entries, out of, of time",
    Role.TARGET: """
        class, category, label, result, outcome, score, rating, grade, type, rated, group, variety,
        species, verdict, classification, assessment, evaluation
    """,
    Role.FILLER: FILLERS,
}

# Words that give way wherever a course has its own use for the word, as in "long-term debt".
LOOSE_ROLES: dict[Role, str] = {
    Role.HIGH: """
        long, deep, thick, wide, broad, tall, bright, loud, dense, frequent, numerous, bulky
    """,
    Role.LOW: "short, brief, shallow, narrow, dim, dark, quiet, infrequent, rare, lean",
    Role.MORE: "deeper, thicker, wider, taller, brighter, louder, denser",
    Role.LESS: "shallower, narrower, dimmer, darker, lighter",
    Role.GOOD: "ideal, sweet, efficient, efficiently, strength",
    Role.BAD: "stressed, inefficient, inefficiently",
    Role.FILLER: """
        base, cushion, buffer, burden, performance, profile, picture, metric, indicator, measure,
        reading, magnitude, volume, extent, scale, sum, item, multiple, charge, principal, annual,
        yearly, per annum, standing, side of things, right, cool, existing, spare, ready, pure,
        absolute, general, raw, final, proper, argument, table, data, statement
    """,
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


@cache
def _roles() -> dict[str, Role]:
    return {phrase: role for role, templates in ROLES.items() for phrase in expand(templates)}


def role_of(phrase: str) -> Role:
    return _roles().get(phrase.lower(), Role.UNKNOWN)
