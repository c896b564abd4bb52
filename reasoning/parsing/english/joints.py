"""The English that ends one clause and tells how the next one bears on it."""

from reasoning.parsing.terms import Role

JOINT_PHRASES: dict[Role, str] = {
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
}
