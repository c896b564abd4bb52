from benchmarks.answers import paths, questions, speed, twins

for subject in twins, questions, paths, speed:
    subject.report()
