from benchmarks.stuck_students import simulate
from reasoning.answers.catalog import Answer
from reasoning.answers.matcher import Demonstration
from reasoning.answers.paths import PathMatcher
from reasoning.answers.replay import replay

FLUSH, LIST, DROP = "iptables -F", "iptables -L", "iptables -A FORWARD -j DROP"
HTTP, SSH, TYPO = (
    f"iptables -A FORWARD -p tcp --dport {port} -j ACCEPT" for port in ("http", "ssh", "httt")
)
DENY_ALL_LAST, CHECK_SPELLING, ADD_DENY_ALL = range(3)


def taught(*rows):
    answers = [Answer(number, approved=True) for number in range(3)]
    return PathMatcher(answers, [Demonstration(n, *row) for n, row in enumerate(rows)])


def firewall():
    return taught(
        (DENY_ALL_LAST, [FLUSH, DROP, HTTP]),
        (DENY_ALL_LAST, [FLUSH, DROP, HTTP, SSH]),
        (DENY_ALL_LAST, [LIST, FLUSH, DROP, SSH]),
        (CHECK_SPELLING, [FLUSH, TYPO, DROP]),
        (CHECK_SPELLING, [TYPO, SSH, DROP]),
        (ADD_DENY_ALL, [FLUSH, HTTP, SSH]),
        (ADD_DENY_ALL, [FLUSH, LIST, HTTP]),
    )


def test_a_new_configuration_that_one_model_generates_gets_its_action():
    assert firewall().decide([LIST, FLUSH, DROP, HTTP]).answer == DENY_ALL_LAST
    assert firewall().decide([FLUSH, TYPO, SSH, DROP]).answer == CHECK_SPELLING


def test_the_order_of_the_same_rules_decides():
    assert firewall().decide([FLUSH, DROP, HTTP, SSH]).answer == DENY_ALL_LAST
    assert firewall().decide([FLUSH, HTTP, SSH, DROP]).answer is None


def test_confidence_is_zero_when_no_more_than_half_is_supported():
    decision = firewall().decide([FLUSH, DROP, "iptables -Z"])
    assert decision.answer is None
    assert {guess.confidence for guess in decision.guesses} == {0}


def test_no_moves_match_nothing():
    assert taught((0, []), (1, "ab")).decide([]).answer is None


def test_a_complete_match_below_the_models_weakest_path_is_forwarded():
    matcher = taught((0, "abc"), *[(0, "abd")] * 5, (0, "xbd"))
    assert matcher.decide("abc").answer == 0
    assert matcher.decide("xbc").answer is None


def test_partial_matches_are_trusted_once_they_have_a_record():
    rows = [(0, f"abcd{stray}") for stray in "uvwxy"]
    assert taught(*rows[:2]).decide("abcdz").answer is None
    assert taught(*rows).decide("abcdz").answer == 0


def test_mistakes_on_partial_matches_leave_the_complete_threshold_alone():
    matcher = taught(*[(0, f"abcd{stray}") for stray in "uvwxy"], (1, "abcdq"))
    assert matcher.decide("abcdz").answer is None
    assert matcher.decide("abcdu").answer == 0


def test_a_path_that_got_two_answers_is_forwarded():
    assert taught((0, "abc"), (1, "abc")).decide("abc").answer is None


def test_a_complaint_raises_the_threshold_until_an_instructor_stands_by_the_answer():
    rows = [*[(0, "abc")] * 3, (0, "abd")]
    assert taught(*rows).decide("abd").answer == 0
    rows.append((0, "abd", False))
    assert taught(*rows).decide("abd").answer is None
    assert taught(*rows).decide("abc").answer == 0
    assert taught(*rows, (0, "abd")).decide("abd").answer == 0


def test_online_learning_takes_over_half_of_simulated_students_and_is_rarely_wrong():
    students = simulate(400, seed=7)
    causes = [student.cause for student in students]
    given = replay(PathMatcher(), [student.moves for student in students], causes)
    right = [answer == cause for answer, cause in zip(given, causes, strict=True) if answer]
    assert len(right) > 200
    assert sum(right) / len(right) > 0.96
