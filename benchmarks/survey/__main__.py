"""Runs the survey, and lists the worst cases with their buckets and their distance from the floor."""

from benchmarks.survey.catalogue import SURVEY
from benchmarks.survey.cli import main

if __name__ == "__main__":
    main("python -m benchmarks.survey", __doc__, SURVEY)
