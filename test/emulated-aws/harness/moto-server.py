"""moto's server, with two of its lookups narrowed. Its answers are the same, but no longer cost more as the data grows."""

import copy
import gc

from moto.core.utils import unix_time
from moto.dynamodb.models.table import Table
from moto.server import main
from moto.sqs.models import SQSBackend

query_whole_table = Table.query


def query_one_partition(table, hash_key, *args, **options):
    """moto sorts the whole table for every query."""
    if table.all_indexes() or not table.has_range_key:
        return query_whole_table(table, hash_key, *args, **options)
    partition = copy.copy(table)
    partition.items = {hash_key: table.items.get(hash_key, {})}
    return query_whole_table(partition, hash_key, *args, **options)


def is_retained(backend, queue_name, message):
    """moto counts the whole queue for every message, to read this one setting."""
    return message.sent_timestamp / 1000 + backend.get_queue(queue_name).message_retention_period > unix_time()


Table.query = query_one_partition
SQSBackend.is_message_valid_based_on_retention_period = is_retained
# moto keeps everything in memory, and the default threshold has Python scan it again and again.
gc.set_threshold(100_000)
main()
