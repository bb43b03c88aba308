"""Trains a gradient-boosted model on an HMDA file, then decides each application that Evenhand sends.

    evenhand audit audit.csv --model "exec:python model.py train.csv --protected"

To audit a model of your own, keep the last loop. Print anything but a reply to standard error.
"""

import json
import sys

import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier

from hmda import PROTECTED, read_hmda

features, approved = read_hmda(sys.argv[1])
if "--protected" not in sys.argv:
    features = features.drop(columns=PROTECTED)
model = HistGradientBoostingClassifier(random_state=0).fit(features, approved)

for line in sys.stdin:
    application = json.loads(line)["application"]
    # A field that the file lacks is left out of the request, and becomes a missing value here.
    row = pd.DataFrame([application]).reindex(columns=features.columns).astype(features.dtypes)
    score = float(model.predict_proba(row)[0, 1])
    print(json.dumps({"decision": "approve" if score >= 0.5 else "deny", "score": score}), flush=True)
