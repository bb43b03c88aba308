import { writeFile } from 'node:fs/promises';
import { bundleLambdas } from '../lib/code/bundle.js';
import { licensesOf } from './licenses.js';

await writeFile('dist/bundle/licenses.md', licensesOf(await bundleLambdas('dist/bundle')));
