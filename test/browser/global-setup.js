import { build } from '../support/build.js';

export default () => build('program', 'console');
