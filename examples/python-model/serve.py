"""Trains a gradient-boosted model on an HMDA file, and serves it for Evenhand to audit.

    python serve.py hmda.csv [--protected] [--port 8000]

To audit a model of your own, keep `Handler` and replace `decide`.
"""

import argparse
import json
from http.server import BaseHTTPRequestHandler, HTTPServer

import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier

from hmda import PROTECTED, read_hmda


def decide(application):
    # A field that the file lacks is left out of the request, and becomes a missing value here.
    row = pd.DataFrame([application]).reindex(columns=features.columns).astype(features.dtypes)
    score = float(model.predict_proba(row)[0, 1])
    return {"decision": "approve" if score >= 0.5 else "deny", "score": score}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = json.dumps(decide(request["application"])).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_request(self, *_):
        pass


parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("file", help="HMDA records to train on")
parser.add_argument("--protected", action="store_true", help="let the model see race and sex")
parser.add_argument("--port", type=int, default=8000)
arguments = parser.parse_args()

features, approved = read_hmda(arguments.file)
if not arguments.protected:
    features = features.drop(columns=PROTECTED)
model = HistGradientBoostingClassifier(random_state=0).fit(features, approved)

# The default backlog of 5 is less than the 8 calls that Evenhand keeps in flight.
HTTPServer.request_queue_size = 64
server = HTTPServer(("127.0.0.1", arguments.port), Handler)
print(f"Trained on {len(features)} records. Listening on http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
