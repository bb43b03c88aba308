"""Reads HMDA records into the field names, units and words that Evenhand sends."""

import pandas as pd

PROTECTED = ["race", "sex"]

RATIO_BANDS = {"<20%": "15", "20%-<30%": "25", "30%-<36%": "33", "50%-60%": "55", ">60%": "65"}
PURPOSES = {1: "purchase", 2: "home-improvement", 31: "refinance", 32: "cash-out-refinance", 4: "other", 5: "other"}
OCCUPANCIES = {1: "principal-residence", 2: "second-residence", 3: "investment"}
SEXES = {1: "Male", 2: "Female"}
RACES = {
    1: "American Indian or Alaska Native",
    **dict.fromkeys([2, *range(21, 28)], "Asian"),
    3: "Black or African American",
    **dict.fromkeys([4, *range(41, 45)], "Native Hawaiian or Other Pacific Islander"),
    5: "White",
}


def number(column):
    return pd.to_numeric(column, errors="coerce").astype(float)


def word(column, words):
    return number(column).map(words).astype("category")


def read_hmda(path):
    """Takes a Data Browser file, or an extract of one with an `approved` column of 1 and 0."""
    rows = pd.read_csv(path, dtype=str)
    if "approved" not in rows:
        # Any other action, such as a withdrawal, was not the lender's decision.
        rows["approved"] = rows["action_taken"].map({"1": 1, "2": 1, "3": 0})
    rows = rows.dropna(subset="approved")
    features = {
        "income": number(rows["income"]) * 1000,
        "loanAmount": number(rows["loan_amount"]),
        "propertyValue": number(rows["property_value"]),
        "debtToIncome": number(rows["debt_to_income_ratio"].replace(RATIO_BANDS)),
        "loanToValue": number(rows["loan_to_value_ratio"]),
        "loanPurpose": word(rows["loan_purpose"], PURPOSES),
        "occupancy": word(rows["occupancy_type"], OCCUPANCIES),
        "race": word(rows["applicant_race-1"], RACES),
        "sex": word(rows["applicant_sex"], SEXES),
    }
    return pd.DataFrame(features), number(rows["approved"]) == 1
