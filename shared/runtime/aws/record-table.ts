import {
  BatchGetItemCommand,
  BatchWriteItemCommand,
  ConditionalCheckFailedException,
  DeleteItemCommand,
  GetItemCommand,
  PutItemCommand,
  QueryCommand,
  UpdateItemCommand,
  type AttributeValue,
  type DynamoDBClient,
  type WriteRequest,
} from '@aws-sdk/client-dynamodb';
import { randomBytes } from 'node:crypto';
import { required } from '../../support/iterate.js';
import type { Clock } from '../ports/runtime.js';
import { sendInBatches, untilAllTaken } from './batches.js';
import type { Address, KeyRange } from './record-keys.js';

const KEYS_PER_READ = 100;
const ITEMS_PER_WRITE = 25;

export type Item = Record<string, AttributeValue>;

export const keyOf = ({ pk, sk }: Address): Item => ({ pk: { S: pk }, sk: { S: sk } });

export const addressIn = (item: Item): Address => ({
  pk: required(item.pk?.S, 'A partition key'),
  sk: required(item.sk?.S, 'A sort key'),
});

/** The table's operations, whole: every read is consistent, and every page and batch is followed to its end. */
export class RecordTable {
  constructor(
    private readonly client: DynamoDBClient,
    private readonly name: string,
    private readonly clock: Clock,
  ) {}

  async get(address: Address): Promise<Item | undefined> {
    const request = { TableName: this.name, Key: keyOf(address), ConsistentRead: true };
    return (await this.client.send(new GetItemCommand(request))).Item;
  }

  /** In no order. */
  async getMany(addresses: readonly Address[]): Promise<Item[]> {
    const found: Item[] = [];
    await sendInBatches(addresses.map(keyOf), KEYS_PER_READ, (batch) =>
      untilAllTaken('DynamoDB', this.clock, batch, async (Keys) => {
        const RequestItems = { [this.name]: { Keys, ConsistentRead: true } };
        const { Responses, UnprocessedKeys } = await this.client.send(
          new BatchGetItemCommand({ RequestItems }),
        );
        found.push(...(Responses?.[this.name] ?? []));
        return UnprocessedKeys?.[this.name]?.Keys ?? [];
      }),
    );
    return found;
  }

  /** Resolves to `undefined` if the stored version is already as high. */
  async putIfNewer(item: Item): Promise<{ replaced?: Item } | undefined> {
    // The SDK sends a write again when its answer is lost. Unmarked, it would then lose to itself.
    const writer = { S: randomBytes(9).toString('base64') };
    const command = new PutItemCommand({
      TableName: this.name,
      Item: { ...item, writer },
      ConditionExpression: 'attribute_not_exists(pk) OR version < :version OR writer = :writer',
      ExpressionAttributeValues: { ':version': required(item.version, 'A version'), ':writer': writer },
      ReturnValues: 'ALL_OLD',
    });
    try {
      return { replaced: (await this.client.send(command)).Attributes };
    } catch (error) {
      if (error instanceof ConditionalCheckFailedException) return undefined;
      throw error;
    }
  }

  putMany(items: readonly Item[]): Promise<void> {
    const writes = items.map((item): WriteRequest => ({ PutRequest: { Item: item } }));
    return sendInBatches(writes, ITEMS_PER_WRITE, (batch) =>
      untilAllTaken('DynamoDB', this.clock, batch, async (left) => {
        const command = new BatchWriteItemCommand({ RequestItems: { [this.name]: left } });
        return (await this.client.send(command)).UnprocessedItems?.[this.name] ?? [];
      }),
    );
  }

  /** Resolves to the item that was there. */
  async delete(address: Address): Promise<Item | undefined> {
    const command = new DeleteItemCommand({
      TableName: this.name,
      Key: keyOf(address),
      ReturnValues: 'ALL_OLD',
    });
    return (await this.client.send(command)).Attributes;
  }

  /** Adds to a number or a set, and resolves to the sum. */
  async add(address: Address, addend: AttributeValue): Promise<AttributeValue> {
    const command = new UpdateItemCommand({
      TableName: this.name,
      Key: keyOf(address),
      UpdateExpression: 'SET version = :version ADD content :addend',
      ExpressionAttributeValues: { ':version': { N: '1' }, ':addend': addend },
      ReturnValues: 'ALL_NEW',
    });
    return required((await this.client.send(command)).Attributes?.content, 'The sum');
  }

  /** A page can be empty and yet not be the last. */
  async *query({ pk, from, to }: KeyRange, pageSize: number, descending = false): AsyncGenerator<Item, void> {
    let ExclusiveStartKey: Item | undefined;
    do {
      const page = await this.client.send(
        new QueryCommand({
          TableName: this.name,
          KeyConditionExpression: 'pk = :pk AND sk BETWEEN :from AND :to',
          ExpressionAttributeValues: { ':pk': { S: pk }, ':from': { S: from }, ':to': { S: to } },
          ScanIndexForward: !descending,
          ConsistentRead: true,
          Limit: pageSize,
          ExclusiveStartKey,
        }),
      );
      yield* page.Items ?? [];
      ExclusiveStartKey = page.LastEvaluatedKey;
    } while (ExclusiveStartKey);
  }
}
