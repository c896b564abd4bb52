"""The English that arguments are made of, by role. Inflected forms need no entry."""

from functools import cache

from reasoning.parsing.phrases import expand, word_list
from reasoning.parsing.qualities import PEERS, QUALITIES
from reasoning.parsing.terms import Role
from reasoning.reasons import MAX_REASONS

_CHANCE = "(chance|probability|likelihood|possibility|odds|tendency)"

ROLES: dict[Role, str] = {
    **QUALITIES,
    Role.STOP: "., !, ?, ;, .., ..., full stop, new (line|paragraph), question mark",
    Role.COMMA: "as for, for example, e g, i e, eg, namely, especially, comma",
    Role.DASH: "-, :",
    Role.AND: """
        and, +, plus, nor, as well as, (along|together|combined|coupled|paired) with, on top of,
        in addition to, not to mention, but also, n
    """,
    Role.OR: "or, and / or, alternatively, or else",
    Role.BUT: """
        but, however, yet, nevertheless, nonetheless, though, tho, except, even so, while, whilst,
        whereas, (can|could|does|do|will) not (offset|make up for|compensate for|compensate),
        (is|are) (offset|undone|overshadowed|outweighed|cancelled out) by
    """,
    Role.SO: """
        so, hence, therefore, thus, consequently, that [is] why, which is why, for this [reason],
        (which|that|this|it) (mean|make), meaning, means, make (it|them|this), (lead|point) to,
        (result|resulting) in, indicate, imply, suggest, explain, ensure, give, cause, signal,
        predict, ->, -->, =>, →, ⇒, as result, ergo, warrant, justify, accordingly, whence
    """,
    Role.THEN: "then",
    Role.BECAUSE: """
        because, bc, bcs, bcz, cuz, coz, cos, since, due to, owing to, thanks to, as result of,
        on account of, given, in (light|view) of, if, when, whenever, where, provided, as long as,
        caused by, based on, driven by, explained by, b / c, considering,
        if [it|this] [was|were] not for, (was|were) it not for, follow from, stem from, arise from,
        attributable to, by (virtue|reason) of, on grounds (of|that), on basis of, inasmuch as,
        seeing (as|that), comes down to
    """,
    Role.WITH: "with, w /, whose, who",
    Role.DESPITE: """
        despite, in spite of, inspite of, although, altho, even (though|tho|if|with|when),
        regardless of, notwithstanding, aside, admittedly, i (admit|concede|agree that), granted,
        never mind that, no matter, irrespective of, unless, apart from, aside from, offset,
        make up for, compensate [for], counterbalance,
        more than (offset|make up for|compensate for), albeit, notwithstanding that, for all that,
        leaving aside, setting aside, i grant, conceding, even (in|for|among)
    """,
    Role.INSTEAD: """
        instead of, rather than, in place of, not (because|due to|about), nothing to do with,
        not that (they|it|there), (at first|initially|originally) i (said|thought),
        i (first|initially|originally) (said|thought), not be (fooled|misled|deceived) by
    """,
    Role.UNLIKE: "unlike, as opposed to",
    Role.DROP: """
        remove, delete, forget, scratch, scrap, ditch, discard, ignore, (take|leave|cut) out,
        take (away|back), get rid of, never mind, nevermind, nvm, exclude, withdraw, omit,
        (take|leave) (it|that) out, (try|do|go) [it|this] without, (what|how) about without
    """,
    Role.SWAP: "replace, swap, switch, substitute",
    Role.MEANT: "i mean, instead",
    Role.RETRACT: """
        (no|nope|sorry|no sorry) i (meant|mean), [i] meant, no (wait|sorry|actually), correction,
        oops, whoops, my bad, make that, i wanted to say, i said, no (just|let|let us) say,
        or rather, (wait|actually) no, typo, sorry, (no|sorry|wait|actually) make (that|it),
        scratch that i meant, jk, just kidding, ? (no|nope) it is, ? (no|nope) .
    """,
    Role.AFRESH: """
        start (over|again|afresh|fresh), from scratch, new (argument|idea|try|attempt), try again,
        (forget|scratch|scrap|drop|remove|delete|clear) (all|everything) [that|of that], reset
    """,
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
    Role.THAN: """
        than, thn, tha, tan, than sign
    """,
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
        what is more, one more, thanks lot, (many|big) thanks, (few|many) (things|reasons),
        long story,
        long shot, well done, not (have|need) to, more importantly, more (precisely|specifically),
        as (expected|usual|always), to (start|begin) with, on (one|other) hand, in any case,
        at first, (quick|short|simple|long) (answer|version|look|glance), not (gonna|going to) lie,
        ngl, not (sure|know) (if|whether), no (offense|offence|joke|kidding|surprise), in nutshell,
        if (i|you) (had to|have to|ask|must), on (balance|whole), needless to say,
        not (mistaken|wrong), long story short, in my (opinion|view), to be (honest|fair),
        more or less, at end of day,
        (good|great|nice|bad|tough) (question|point|morning|evening|afternoon|luck|idea|guess),
        (good|bad|positive|negative) (sign|thing|news|signal), red flag,
        (jump|stand|stood|stick) out, too bad,
        i am [so|really|very] (bad|good|terrible|weak) (at|with|in),
        not (like|love|trust|ignore|forget|deny), no need [for|to], for (me|sure), first of all,
        most of all, above all, after all,
        (big|biggest|major|huge|main|real) (problem|issue|reason|factor|worry),
        (big|huge|major) (concern|red flag|difference), as far as, (look|looking) at,
        (what|how) about, level, amount, value, number, figure, rate, quantity, content, count,
        situation, position, total, real, actual, main, key, reason, problem, issue, thing, stuff,
        factor, concern, answer, one, side, money, worth, mark, threshold, last, past, first,
        second, next, trend, sure, anyway, right now, at [current|present] moment, for period,
        let, try, see, what, how, why,
        (than|compared to|compared with|relative to|vs) [in|for] (other|{PEERS[1:-1]}), live,
        located, belong, work, come, consider, classified, found, available, whole, entire, damn,
        bloody, freaking, fucking, ducking, hella, other, itself, themselves, present, thingy,
        thingie, stuff like that, line item, netto, or not, wise, af, bro, dude, guys,
        we [never|not|did not|have not] cover, more like, as per me, according to me, jaja, jajaja,
        haha, hahaha, hehe, lmao, xd, sir, madam, maam, na, yaar, bruh, fr, as regards, regarding,
        with regard to, in terms of, in respect of, when it comes to, (can|could) not believe [how],
        no secret, can not help, theirs, ours, mine, you know, y know, thanks, thank you, thx,
        cheers, by way, or something, or so, or what, i promise, innit, hello, yo,
        i am not [very|so|that|too] (good|great) (at|with|in),
        (small|quick|minor|little) (correction|note|question|thought|remark),
        not [going to|gonna] (lie|argue with|miss|overlook|dispute), no (denying|question|lie|cap),
        not [big|huge|great] fan of, wow, omg, yikes, oof, ugh, jeez, gosh, man, mate, boy, nah,
        welp, listen, note, notice, reckon, suspect, bet, sheer, prob, probs, defo, obvs, rly,
        sorry to say, methinks, what (kill|hurt|sink|save) (them|it), duh, whoa, aha, er, erm, alas
    """,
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
NEGATIVE_PREFIXES = ("un", "non", "in", "im", "dis", "ab", "ir")


@cache
def _roles() -> dict[str, Role]:
    return {phrase: role for role, templates in ROLES.items() for phrase in expand(templates)}


def role_of(phrase: str) -> Role:
    return _roles().get(phrase.lower(), Role.UNKNOWN)
