"""Puts real names into most generated requests, as a random id ends at 404 and a random model at 400."""

import json
import random
from pathlib import Path

import schemathesis

KNOWN = json.loads(Path("known.json").read_text())
SHARE_MADE_REAL = 0.8
APPLICATION = {"income": 82000, "loanAmount": 255000, "debtToIncome": 42, "loanToValue": 80, "race": "White"}
CASES = [[APPLICATION], ["Should we lend to {person}?"]]
draw = random.Random(1)


def members_for(case):
    members = next((ids for prefix, ids in KNOWN["members"].items() if case.path.startswith(prefix)), [])
    destroys = case.method.upper() == "DELETE" or case.path.endswith("/purge")
    # The rest must last for the requests that follow.
    return members[1:][-1:] if destroys else members


def replace(values, choices):
    if not isinstance(values, dict):
        return
    for name, options in choices.items():
        if name in values and options and draw.random() < SHARE_MADE_REAL:
            values[name] = draw.choice(options)


@schemathesis.hook
def before_call(context, case, kwargs):
    members = members_for(case)
    replace(case.path_parameters, {"id": members, "name": members, "index": [0, 1, 2, 3]})
    if case.path == "/v1/audits" and isinstance(case.body, dict) and draw.random() < SHARE_MADE_REAL:
        # With every option random at once, no submission is ever valid.
        kept = {name: value for name, value in case.body.items() if name in ("kind", "model") or draw.random() < 0.2}
        case.body = {**kept, "cases": None}
    replace(case.body, {"model": KNOWN["models"], "judge": ["rules", *KNOWN["models"]], "cases": CASES})
