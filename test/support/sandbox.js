import { AsyncLocalStorage } from 'node:async_hooks';
import vm from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

const { createContext } = vm;

/** Jest makes one for each test file and leaves it on. Every later promise would then pay for them all. */
const storages = new Set();
AsyncLocalStorage.prototype.run = new Proxy(AsyncLocalStorage.prototype.run, {
  apply(run, storage, args) {
    storages.add(storage);
    return Reflect.apply(run, storage, args);
  },
});

/** Jest's sandbox, less two costs that slow every test. */
export default class Sandbox extends TestEnvironment {
  constructor(...args) {
    // In the usual context, each use of a global such as `Math` calls out to Node.
    vm.createContext = () => createContext(vm.constants.DONT_CONTEXTIFY);
    super(...args);
    vm.createContext = createContext;
  }

  async teardown() {
    await super.teardown();
    for (const storage of storages) storage.disable();
    storages.clear();
  }
}
