import { build } from './build.js';

export default () => build('program');
