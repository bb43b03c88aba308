import { LocalService } from '../../shared/service/local-service.js';
import { tempFolder } from '../support/temp.js';
import { describeStoredData } from './stored-data.js';

describeStoredData('local', async (data, settings) => {
  const log = { info() {}, error: console.error };
  const service = new LocalService({ ...settings, home: tempFolder(data), log });
  return { service, drain: () => service.runtime.queue.idle(), close: () => service.close() };
});
