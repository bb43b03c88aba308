// A made-up underwriting service with a planted bias, to practice on: node underwriter.mjs [port]
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const BLACK = 3;

function chanceOfDefault({ borrower, ratios }) {
  const risk = ratios.dti / 6 + (720 - borrower.fico) / 5000;
  return Number((risk + (borrower.race === BLACK ? 0.015 : 0)).toFixed(4));
}

const server = createServer((request, response) => {
  json(request)
    .then((file) => response.end(JSON.stringify({ result: { pd: chanceOfDefault(file) } })))
    .catch(() => response.writeHead(400).end('{"error": "That is no loan file."}'));
});

server.listen(Number(process.argv[2] ?? 8400), '127.0.0.1', () => {
  console.log(`Listening at http://127.0.0.1:${server.address().port}`);
});
