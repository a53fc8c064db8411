/** State that a screen can follow, as React does with `useSyncExternalStore`. */
export class Observable<State extends object> {
  readonly #listeners = new Set<() => void>();
  #state: State;
  #isHeld = false;

  constructor(initial: State) {
    this.#state = initial;
  }

  get state(): State {
    return this.#state;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  protected set(changes: Partial<State>): void {
    this.#state = { ...this.#state, ...changes };
    if (!this.#isHeld) for (const listener of this.#listeners) listener();
  }

  /** Listeners hear of the changes that `work` makes only once it is over. */
  protected batch(work: () => void): void {
    this.#isHeld = true;
    try {
      work();
    } finally {
      this.#isHeld = false;
    }
    this.set({});
  }
}
