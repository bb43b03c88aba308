/** Runs the jobs of one key one after another. It keeps nothing for a key that has none. */
export class Turns {
  private readonly last = new Map<string, Promise<void>>();

  async take(key: string, job: () => Promise<void>): Promise<void> {
    const turn = (this.last.get(key) ?? Promise.resolve()).then(job, job);
    this.last.set(key, turn);
    try {
      await turn;
    } finally {
      if (this.last.get(key) === turn) this.last.delete(key);
    }
  }
}
