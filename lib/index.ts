export { loadConfig } from '../shared/config/load.js';
export { EvenhandStack, type EvenhandStackProps } from './evenhand-stack.js';
export { Evenhand } from './evenhand.js';
export { productMetric, type AlarmRule } from './monitoring.js';
export type { EvenhandProps } from './props.js';
