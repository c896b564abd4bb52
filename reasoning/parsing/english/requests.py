"""The English for what is no argument: requests, questions and small talk."""

from collections.abc import Sequence

from reasoning.parsing.reading import Intent
from reasoning.parsing.words.phrases import PhraseBook, expand, word_list
from reasoning.parsing.words.splitting import Word, stems


class PhraseList:
    """Phrases that all mean the same, so that it only matters whether a message has one."""

    def __init__(self, templates: str) -> None:
        self.texts = expand(templates)
        self._book = PhraseBook({stems(text): text for text in self.texts})
        self.stems = self._book.words

    def occurs_in(self, words: Sequence[Word]) -> bool:
        return bool(self._book.find([word.stem for word in words]))

    def is_all_of(self, words: Sequence[Word]) -> bool:
        return tuple(word.stem for word in words if word.text.isalnum()) in self._book.entries


_CASE = "(one|case|example|challenge|question|task|exercise|problem|row)"

# In order of precedence: "no idea, give me a hint" asks for a hint.
REQUESTS: dict[Intent, str] = {
    "undo": """
        not what i (meant|mean|said|wrote), i did not (mean|say) [that|it], undo, go back, revert,
        you (misunderstood|misread), (take|took) (it|that) back, you got (it|that|me) wrong,
        wrong reading, cancel
    """,
    "help": """
        how (does|do) (this|it|you|rebut) work, what can (i|you) (say|do|type|write), commands,
        instructions, menu, how (do i|to) (use|play), what (do|should) i do, / help,
        what am i supposed to do, what is (counter example|counterexample)
    """,
    "more_examples": """
        (more|other|another|further) (counter examples|counterexamples), more examples, show more,
        counter examples, counterexamples, who else, more
    """,
    "hint": """
        hint, clue, tip, nudge, pointer, suggestion, suggest, advice, help, stuck, guidance, assist,
        (give|need) [me] hand, help me [out], (need|want|use|some) help, (point|push|steer) me,
        right direction, guide me,
        (where|what) (should|do|can|shall|to) [i] [even] [be]
        (look|start|begin|focus|check|consider|try|add),
        (what|which) (ratio|attribute|number|column|figure|indicator|one|thing)
        (should|do|to|matter), what am i (missing|overlooking|not seeing|looking for), give me push,
        suggest (attribute|ratio|column|figure|reason|something|one),
        am i close, what (did|do) i miss, what else, any ideas, throw me bone, narrow it down,
        how (can|do) i (improve|strengthen|fix),
        how (can|do) i make (it|this|my) [rule|argument] (better|stronger), what is missing,
        get me started, some direction,
        (which|what) (ratio|attribute|number|column|figure|indicator|one|thing) is
        (important|relevant|key|missing), get started, something to go on,
        first step, starting point, lead me, walk me through, steer, prod, leg up, some pointers,
        clue me in, (deserves|merits|needs|requires|warrants) attention, (which|what) area,
        point out, direct (me|my attention), indication, doing wrong, something to work with,
        what would you (look|check|pick|choose|say), (tell|give|show) me answer, what is answer,
        on right track, am i warm, getting warm, is my argument (good|ok|okay|right|enough),
        what (next|now)
    """,
    "exception": """
        exception, outlier, special case, mislabeled, mislabelled, anomaly, (label|data) is wrong
    """,
    "next": f"""
        next, nxt, skip, pass, (next|another|other|new|different|following) {_CASE}, another,
        one more, move on, moving on, go on, carry on, continue, proceed, something else,
        keep going, something (easier|harder|new|different),
        [i am] (done|finished) with this [case|one],
        (skip|done with|enough of|enough with|bored of|tired of) (this|it|that),
        go (further|forward), (change|switch) {_CASE}, what is next, onward,
        (easier|harder|fresh) {_CASE},
        (bring up|pull up|load|give me|show me|get|try|do|want) another,
        (park|shelve|ditch|leave) this, (pass|go) to following, following,
        (proceed|move|go|advance) [on] to (next|another), subsequent,
        not (want|like) this [one|case]
    """,
    "dont_know": """
        [i] (do|did) not [really|even] (know|no|now), idk, dunno, dk, no (idea|clue|ideas),
        not (clue|sure), not [really|so|too|quite] (sure|certain), beats me, give up, unsure,
        clueless, who knows, 🤷, ? ?, ? ? ?,
        (can|could) not (tell|say|explain|see|think|figure|find|answer|decide),
        i am (lost|confused), (not|no) [got|have] (faintest|slightest|foggiest|any) [idea|clue],
        not got clue, lost, foggiest, faintest, out of ideas,
        unable to (tell|say|explain|determine|find),
        (no|not) [any] (guess|thoughts), mystery, baffled, shrug, do not (get|understand|see),
        not know, hard to (say|tell), drawing blank, got nothing, blank, nothing comes to mind,
        you got me, stumped, your guess is as good as mine, too hard, confused,
        wish i knew, not understand, i have nothing, no answer,
        no (view|opinion|thoughts|explanation|theory), no have (idea|clue),
        not (getting|having|have) [any] (idea|clue), (have|has) not idea, i no (know|understand),
        not able to (tell|say|explain|find|understand|answer),
        (can|could) not (form|offer|give|provide|identify|determine|think of),
        (unable|at loss) to (form|offer|identify|answer), at loss,
        nothing (stands|jumps|sticks) out, your guess is better, (can|could) not work (it|this) out,
        (makes|make) no sense, not make sense, no sense, mind is blank, over my head, beyond me,
        no freaking (idea|clue), search me, look (same|alike|identical),
        not able to (see|think|work)
    """,
    "accept": """
        accept, submit, final answer, (i am|all) (done|finished), done, that is (it|all|final),
        keep it, good enough, (happy|satisfied|stick) with (it|that|this|my argument|my answer),
        lock it in, finish, that is my (answer|argument)
    """,
    "build": "(pick|edit|choose) [my] reasons, (pick|choose) from list, use buttons",
    "resume": """
        what is my argument [so far], what did i say, repeat [question], where were we,
        what was question
    """,
    "statement": """
        statement, balance sheet, (income|financial|cash flow) statement, financials, full table,
        (show|see|view) [me] [all] (numbers|figures|data|values|details|table),
        all (figures|numbers)
    """,
    "progress": "progress, how am i doing, my (score|stats|results|level|mastery), stats, mastery",
    "exam": "exam, (start|take|begin|do|ready for) [final] (exam|test|quiz), (test|quiz) me",
    "write": """
        write, memo, write (memo|paragraph|essay), writing practice, (practice|practise) writing
    """,
    "rules": "rules, my rules, accepted (rules|arguments), knowledge base, rulebook",
    "dictionary": """
        dictionary, glossary, definitions, vocabulary, list [of] (terms|attributes|ratios|columns),
        (which|what) (ratios|attributes|columns|terms|figures) (are there|exist|can i use)
    """,
    "yes": """
        yes, y, yeah, yep, yup, ya, sure, ok, okay, k, correct, right, exactly, indeed, of course,
        that is right, 👍, alright, fine
    """,
    "no": "no, n, nope, nah, not really, wrong, neither, none, none of (them|these|those), 👎",
    "small_talk": """
        hi, hello, hey, hiya, yo, sup, good (morning|afternoon|evening|night|day|bot|job), thanks,
        thank you, thx, ty, cheers, bye, goodbye, see (you|ya), cya, lol, lmao, haha, hahaha, hehe,
        cool, nice, great, wow, awesome, brb, how are you, what is up, who are you,
        are you (bot|real), are you (human|robot|ai), joke, boring, bored, tired, hungry, coffee,
        weather, sorry, got it, i see, makes sense, oops, hmm, ugh, omg, wtf, fun,
        you are (tough|funny|smart|stupid|dumb|annoying),
        (that|this|it) (helped|helps|was helpful|was useful),
        thanks for (help|hint|tip|clue|advice), (good|nice|great|useful) (hint|tip|clue), next time,
        another (day|time), lose interest,
        [what] (long|rough|busy) (day|week|night)
    """,
}

COURSE_MATTERS = PhraseList("""
    teacher, professor, prof, instructor, lecturer, tutor, ta, lecture, slides, homework,
    assignment, deadline, due date, syllabus, office hours, textbook, semester, extension,
    attendance, classroom, (on|in|for|about) (test|exam|quiz|final|midterm), midterm,
    (is|be) graded, my grade, final grade, (exam|test) (date|is|be),
    (when|where) is (exam|test|class), next (week|class|lesson|month), count (toward|towards),
    retake, moodle, seminar, (miss|skip) class, extra credit, bug,
    (table|data|dataset) (is|are|looks|seems) (wrong|incorrect|off), (typo|error|mistake) in,
    student (number|id), password, login, log in, email, who (do|can|should) i, classmate, lesson,
    (cost|lose|get|earn|many|my) [me] (points|marks), memorize, memorise, by heart,
    (in|for) (essay|report|project|paper), (exam|test|quiz) (have|cover|include|ask|question),
    in class, will we, do we (need|have) to, session, zoom, tutorial, coursework, handout,
    reading list, lab report, next (quiz|test|exam|seminar)
""")
DEFINING = PhraseList("""
    define, definition, def, meaning, mean, explain, explanation, formula, stand for, describe,
    what [exactly|even] (is|are|does|do), what (hell|heck) is, wtf is, tell me [more] about,
    remind me (what|of|about|how), (tell me|know|ask|wondering) what,
    (calculate|compute|derive|calculation|measure|work out), never heard,
    not (understand|get|familiar),
    not know what, (idk|dunno|idea|clue|sure|forgot|forget|remember) what, (confused|unclear) about,
    (info|information) (on|about), look up, clarify, what is, is what, help with, short for, = ?,
    (help me|to) understand, understand, teach me, wdym, signify, huh, what goes into, confused by,
    how (do|can|to) [you|i|we] (get|find|obtain), come from, (count|counts) as, interpret,
    (is|are) included in, consist of, made up of, refer to, walk me through, calc, break down,
    run me through, (want|wants) to say, what kind of thing, full form, what for is,
    significance of, eli5, how (do|should) (you|i|we) read, go over, refresh my memory, refresher,
    recap, in (simple|plain) (terms|words|english), (does|do) it include
""")
_NEVER_MIND = "never mind, nevermind, nvm, forget (it|that)"
NEVER_MIND = PhraseList(_NEVER_MIND)
LETTING_GO = PhraseList(f"""
    {_NEVER_MIND}, (skip|forget|ignore|drop|leave) (that|this|it) part, neither,
    none of (them|these|those)
""")
"""As an answer to a question."""
GENERALITIES = PhraseList(
    "always, ever, usually, generally, in general, necessarily, normally, automatically"
)
THIS_CASE = PhraseList("it, this, that, they, here, because, due to")
POLITE = PhraseList("""
    i, me, my, we, us, you, u, it, this, that, one, please, pls, plz, can, could, would, will, may,
    give, get, got, have, has, show, see, want, need, like, let, go, to, do, for, on, of, with,
    some, any, just, now, so, ok, okay, am, is, are, be, here, there, and, but, then, well, really,
    maybe, small, little, bit, quick, try, take, ready, honestly, tbh, sorry, all, at, very, much,
    again, too, oh, um, uh, man, bro, dude, kindly, case, open, start, time, totally, completely,
    absolutely, bring, sir, madam, maam, dear
""")
QUESTION_WORDS = frozenset({"why", "how", "what", "who", "where", "which", "when"})
AUXILIARIES = frozenset(
    word_list("is are was were do does did can could will would should shall may")
)


REQUEST_WORDS = frozenset(
    word
    for phrases in (
        *map(expand, REQUESTS.values()),
        COURSE_MATTERS.texts,
        DEFINING.texts,
        POLITE.texts,
    )
    for phrase in phrases
    for word in phrase.split()
)
"""They have no role in an argument, but their typos are mended too."""
