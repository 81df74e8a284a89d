"""Shared by the tests that compare one way of running a census with another."""

from dataclasses import replace

from lifelab.censuses.plan import make_plan


def timeless(result):
    return replace(result, soups_per_second=0)


def plan_of(**options):
    usual = {"soups": 1, "seed": "test", "rule": "B3/S23", "symmetry": "C1", "max_generations": 10**6}
    absent = {"board": None, "density": None, "edges": None, "lifespans": False, "records": False}
    return make_plan(**usual | absent | options)
