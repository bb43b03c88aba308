"""moto's server, less its overhead. The answers still come from moto's own handlers. Usage: moto-server.py PORT"""

import base64
import copy
import functools
import gc
import io
import json
import logging
import os
import sys

import moto.core.responses
from moto.core import DEFAULT_ACCOUNT_ID
from moto.core.utils import unix_time
from moto.dynamodb.models.table import Table
from moto.dynamodb.responses import DynamoHandler
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, MotoRequestHandler, create_backend_app
from moto.sqs.models import SQSBackend
from werkzeug.serving import make_server

REGION = "us-east-1"
DIRECT_OPERATIONS = {
    "DynamoDB_20120810.BatchGetItem": DynamoHandler.batch_get_item,
    "DynamoDB_20120810.BatchWriteItem": DynamoHandler.batch_write_item,
    "DynamoDB_20120810.DeleteItem": DynamoHandler.delete_item,
    "DynamoDB_20120810.GetItem": DynamoHandler.get_item,
    "DynamoDB_20120810.PutItem": DynamoHandler.put_item,
    "DynamoDB_20120810.Query": DynamoHandler.query,
    "DynamoDB_20120810.UpdateItem": DynamoHandler.update_item,
}


def with_bytes(value):
    return {"B": base64.b64decode(value["B"])} if isinstance(value.get("B"), str) else value


def as_json(value):
    return base64.b64encode(value).decode() if isinstance(value, bytes) else value.to_json()


class DirectDynamoHandler(MotoRequestHandler):
    """Nearly every call is for DynamoDB's items, and moto spends longer on routing one than on answering it."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def run_wsgi(self):
        operation = DIRECT_OPERATIONS.get(self.headers.get("X-Amz-Target"))
        if operation is None:
            return super().run_wsgi()
        request = self.rfile.read(int(self.headers["Content-Length"]))
        handler = DynamoHandler()
        handler.current_account, handler.region = DEFAULT_ACCOUNT_ID, REGION
        handler.body = handler.params = json.loads(request, object_hook=with_bytes)
        try:
            result = operation(handler).result
        except Exception:
            # A refused call has changed nothing, so it can go the long way to have its error worded.
            self.rfile = io.BytesIO(request)
            return super().run_wsgi()
        body = json.dumps({name: part for name, part in result.items() if part is not None}, default=as_json).encode()
        head = b"HTTP/1.1 200 OK\r\nContent-Type: application/x-amz-json-1.0\r\nContent-Length: %d\r\n\r\n"
        self.wfile.write(head % len(body) + body)


query_whole_table = Table.query


def query_matching_items(table, hash_key, comparison, bounds, *args, **options):
    """moto sorts the whole table for every query."""
    if table.all_indexes() or not table.has_range_key:
        return query_whole_table(table, hash_key, comparison, bounds, *args, **options)
    items = table.items.get(hash_key, {})
    if comparison == "BETWEEN" and bounds[0].type == "S":
        items = {key: item for key, item in items.items() if bounds[0].value <= key.value <= bounds[1].value}
    narrowed = copy.copy(table)
    narrowed.items = {hash_key: items}
    return query_whole_table(narrowed, hash_key, comparison, bounds, *args, **options)


def is_retained(backend, queue_name, message):
    """moto counts the whole queue for every message, to read this one setting."""
    return message.sent_timestamp / 1000 + backend.get_queue(queue_name).message_retention_period > unix_time()


Table.query = query_matching_items
SQSBackend.is_message_valid_based_on_retention_period = is_retained
moto.core.responses.method_names_from_class = functools.cache(moto.core.responses.method_names_from_class)
# moto keeps everything in memory, and the default threshold has Python scan it again and again.
gc.set_threshold(100_000)
logging.getLogger("werkzeug").setLevel(logging.ERROR)

os.environ["MOTO_PORT"] = sys.argv[1]
app = DomainDispatcherApplication(create_backend_app)
app.get_backend_for_host = functools.cache(app.get_backend_for_host)
make_server("127.0.0.1", int(sys.argv[1]), app, threaded=True, request_handler=DirectDynamoHandler).serve_forever()
