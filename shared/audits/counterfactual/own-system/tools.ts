export { trialCall } from '../trial-call.js';
export { draftCases } from './draft-cases.js';
