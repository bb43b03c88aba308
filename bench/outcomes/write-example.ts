import { writeFile } from 'node:fs/promises';
import { exampleCsv } from './lender.js';

await writeFile('examples/outcomes/planted-proxy.csv', exampleCsv());
