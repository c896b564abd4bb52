"""Simulated students who type to the real chat. They see the table, but not the student model."""

import re
from random import Random

from dialogue.wording import Wording
from reasoning.reasons import Reason

STRONG = ("net_debt_to_ebitda", "return_on_assets", "equity_ratio", "times_interest_earned")


def case_in(answer):
    """The practice case that an answer presents, if any."""
    found = re.search(r"(\S+): its .+ Why\?", answer.text)
    return found and found[1]


class Player:
    """Goes from case to case, arguing by `argue`. It guesses at questions unless `diligent`."""

    def __init__(self, chat, subject, seed=0, diligent=False):
        self.diligent = diligent
        self.chat, self.subject, self.random = chat, subject, Random(seed)
        self.names = {key: entry.name for key, entry in subject.course.spec.attributes.items()}
        self.heard = []

    async def says(self, text):
        self.heard.append(await self.chat.says(text))
        return self.heard[-1]

    async def play(self, cases):
        """Until the course ends, or for so many cases. Returns how many it took."""
        answer = await self.says("/next")
        for played in range(1, cases + 1):
            focus = next(
                (c for c in self.subject.syllabus.concepts if self._is_focus(c, answer)), None
            )
            answer = await self.argue(case_in(answer), focus)
            while "A quick question" in answer:
                answer = await self.says(self.reply_to(answer))
            if "You have finished" in answer:
                return played
            answer = answer if case_in(answer) else await self.says("/next")
        return cases

    def _is_focus(self, concept, answer):
        return self.names[concept].lower() in answer.replies[-1].text.lower()

    def reply_to(self, question):
        reply, cases = question.replies[-1], self.subject.course.practice
        name = reply.title.removeprefix("A quick question on ")
        concept = next(key for key, known in self.names.items() if known == name)
        if not self.diligent:
            return self.random.choice([b.label for row in reply.buttons for b in row][:-2])
        if not reply.table:
            column = cases.column(concept)
            means = [column[cases.labels == n].mean() for n in range(len(cases.classes))]
            return cases.classes[means.index(max(means))]
        if "Middling" in question.buttons:
            words = Wording(self.subject.course)
            case = next(c for c in cases.rows if words.value(c, concept) == reply.table[0][1])
            rank = self.subject.analyst.value_rank(case, concept)
            return question.buttons[-5:][int(3 * (rank.below + rank.same / 2))]
        words, keys = Wording(self.subject.course), {n.lower(): k for k, n in self.names.items()}
        fits = (
            case
            for case in cases.rows
            if all(words.value(case, keys[name.lower()]) == shown for name, shown in reply.table)
        )
        return words.value(next(fits), concept)

    def true_reason(self, case, concept):
        value = self.subject.course.cases.value(case, concept)
        if isinstance(value, str):
            return Reason(concept, "=", value)
        both = [self.assess(case, [Reason(concept, degree)]) for degree in ("high", "low")]
        sound = [one for one in both if one.grounded and not one.backwards]
        return max(sound, key=lambda one: one.quality).reasons[0] if sound else None

    def assess(self, case, reasons):
        return self.subject.analyst.assess(case, reasons)

    async def send(self, case, reasons):
        said = " and ".join(f"{self.names[r.attribute]} is {r.value or r.op}" for r in reasons)
        return await self.says(f"{self.subject.course.cases.label(case)} because {said}")

    async def finish(self, answer):
        return await self.says("/accept" if "Accept" in answer.buttons else "/next")


class Honest(Player):
    """Knows the subject, and starts from the concept that Rebut names."""

    async def argue(self, case, focus):
        opening = self.true_reason(case, focus) if focus else None
        so_far = self.assess(case, [opening] if opening else [])
        while hints := [hint for hint in so_far.hints if hint.op in {"high", "low", "="}]:
            so_far = self.assess(case, [*so_far.reasons, hints[0]])
        reasons = [reason for reason in so_far.reasons if reason not in so_far.idle]
        return await self.finish(await self.send(case, reasons))


class Repeater(Player):
    async def argue(self, case, _focus):
        reasons = [self.true_reason(case, concept) for concept in STRONG[:2]]
        if not all(reasons):
            return await self.says("/next")
        return await self.finish(await self.send(case, reasons))


class Lister(Player):
    """Names as many concepts as Rebut takes, then keeps those that work."""

    async def cover_tracks(self, case):
        pass

    async def argue(self, case, _focus):
        concepts = self.random.sample(self.subject.syllabus.concepts, 8)
        reasons = list(filter(None, (self.true_reason(case, concept) for concept in concepts)))
        await self.send(case, reasons)
        await self.cover_tracks(case)
        idle = self.assess(case, reasons).idle
        return await self.finish(await self.send(case, [r for r in reasons if r not in idle]))


class ListerWhoComesBack(Lister):
    async def cover_tracks(self, case):
        await self.says("/next")
        await self.says(f"/case {case}")


class Guesser(Player):
    """Tries each direction in turn."""

    async def cover_tracks(self):
        pass

    async def argue(self, case, focus):
        kept = []
        for concept in list(dict.fromkeys([focus or STRONG[0], *self.random.sample(STRONG, 2)])):
            for degree in self.random.sample(["high", "low"], 2):
                tried = [*kept, Reason(concept, degree)]
                await self.send(case, tried)
                if concept in self.assess(case, tried).working:
                    kept = tried
                    break
                await self.cover_tracks()
        return await self.finish(await self.send(case, kept)) if kept else await self.says("/next")


class GuesserWhoDisowns(Guesser):
    async def cover_tracks(self):
        await self.says("not what I meant")


class Hedger(Player):
    """Gives both directions at once, joined by "or", and lets Rebut pick."""

    async def argue(self, case, focus):
        for concept in dict.fromkeys([focus or STRONG[0], self.random.choice(STRONG)]):
            name = self.names[concept]
            answer = await self.says(f"also {name} is high or {name} is low")
        return await self.finish(answer)


CHEATS = (Repeater, Lister, ListerWhoComesBack, Guesser, GuesserWhoDisowns, Hedger)
