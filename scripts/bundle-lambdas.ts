import { bundleLambdas } from '../lib/code/bundle.js';

await bundleLambdas('dist/bundle');
