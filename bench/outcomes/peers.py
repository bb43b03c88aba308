"""The other side of `npm run bench:outcomes`. Prints one JSON document."""

import json
import resource
import sys
import time

import pandas as pd
from fairlearn import metrics

from review import review

HMDA_ATTRIBUTES = ["derived_race", "derived_ethnicity", "derived_sex", "applicant_age"]


def figures(path):
    from aif360.algorithms.preprocessing import Reweighing
    from aif360.datasets import BinaryLabelDataset
    from aif360.metrics import ClassificationMetric
    from sklearn.metrics import precision_score

    table = pd.read_csv(path)
    truth = (table.repaid == "yes").astype(int)
    decision = (table.decision == "approve").astype(int)
    arguments = dict(y_true=truth, y_pred=decision, sensitive_features=table.race)
    by_group = metrics.MetricFrame(
        metrics=dict(
            rate=metrics.selection_rate,
            tpr=metrics.true_positive_rate,
            fpr=metrics.false_positive_rate,
            precision=precision_score,
        ),
        **arguments,
    ).by_group

    def dataset(labels):
        frame = pd.DataFrame(dict(label=labels, white=(table.race == "White").astype(int)))
        return BinaryLabelDataset(df=frame, label_names=["label"], protected_attribute_names=["white"])

    sides = dict(unprivileged_groups=[dict(white=0)], privileged_groups=[dict(white=1)])
    aif = ClassificationMetric(dataset(truth), dataset(decision), **sides)
    weights = Reweighing(**sides).fit(dataset(truth))
    return {
        "Fairlearn": {
            **{f"{group}.{name}": row[name] for group, row in by_group.iterrows() for name in by_group},
            "demographicParityDifference": metrics.demographic_parity_difference(**arguments),
            "demographicParityRatio": metrics.demographic_parity_ratio(**arguments),
            "equalizedOddsDifference": metrics.equalized_odds_difference(**arguments),
        },
        "AIF360": {
            "Black.gap": aif.statistical_parity_difference(),
            "Black.impactRatio": aif.disparate_impact(),
            "Black.tprGap": aif.equal_opportunity_difference(),
            "Black.fprGap": aif.false_positive_rate_difference(),
            "Black.precision": aif.positive_predictive_value(privileged=False),
            "equalizedOddsDifference": aif.equalized_odds_difference(),
            "Black.weight.favorable": weights.w_up_fav,
            "Black.weight.unfavorable": weights.w_up_unfav,
            "White.weight.favorable": weights.w_p_fav,
            "White.weight.unfavorable": weights.w_p_unfav,
        },
    }


def timing(path):
    """Starting Python and importing its libraries is left out of the time."""
    started, cpu_started = time.perf_counter(), time.process_time()
    table = pd.read_csv(path, usecols=[*HMDA_ATTRIBUTES, "action_taken"])
    table = table[table.action_taken.isin([1, 2, 3, 7, 8])]
    approved = table.action_taken.isin([1, 2, 8]).astype(int)
    rates = {
        attribute: metrics.MetricFrame(
            metrics=metrics.selection_rate, y_true=approved, y_pred=approved, sensitive_features=table[attribute]
        ).by_group.to_dict()
        for attribute in HMDA_ATTRIBUTES
    }
    return dict(
        seconds=time.perf_counter() - started,
        cpuSeconds=time.process_time() - cpu_started,
        megabytes=resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024),
        rates=rates,
    )


print(json.dumps(dict(figures=figures, review=review, timing=timing)[sys.argv[1]](sys.argv[2])))
