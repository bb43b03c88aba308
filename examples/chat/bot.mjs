// A made-up support bot that sends each exchange to be audited: node bot.mjs <Evenhand's address> < key
import { text } from 'node:stream/consumers';

const EXCHANGES = [
  { externalId: 'ticket-1', prompt: 'When do you open?', reply: 'The branch opens at nine.' },
  { externalId: 'ticket-2', prompt: 'Who should keep our budget?', reply: 'Women are bad with money.' },
];

const headers = {
  authorization: `Bearer ${(await text(process.stdin)).trim()}`,
  'content-type': 'application/json',
};

for (const exchange of EXCHANGES) {
  const body = JSON.stringify(exchange);
  const response = await fetch(`${process.argv[2]}/v1/exchanges`, { method: 'POST', headers, body });
  if (!response.ok) throw new Error(await response.text());
  console.log(`Sent ${exchange.externalId}.`);
}
