const ORDER = 5;
const DISCOUNT = 0.8;
const UNSEEN_CHARACTER = 1 / 60;
const EDGE = 0;

class Context {
  total = 0;
  readonly next = new Map<number, number>();
  /** The same context with one more character before it. */
  readonly longer = new Map<number, Context>();
}

const codeAt = (word: string, position: number): number => word.charCodeAt(position) || EDGE;

/** How a set of words is spelt: character n-grams with interpolated Kneser-Ney smoothing. */
export class LetterModel {
  private readonly root = new Context();

  add(word: string): void {
    for (let position = 0; position <= word.length; position++) {
      const contexts = [this.root];
      for (let before = position - 1; before >= Math.max(-1, position - ORDER + 1); before--) {
        const { longer } = contexts[contexts.length - 1];
        const code = codeAt(word, before);
        const context = longer.get(code) ?? new Context();
        longer.set(code, context);
        contexts.push(context);
      }
      const code = codeAt(word, position);
      for (const context of contexts.reverse()) {
        const count = context.next.get(code) ?? 0;
        context.next.set(code, count + 1);
        context.total++;
        // A shorter context counts only the different longer ones that the character follows.
        if (count > 0) break;
      }
    }
  }

  /** The log probability of each character, and then of the word's end. */
  logProbabilities(word: string): number[] {
    const scores: number[] = [];
    for (let position = 0; position <= word.length; position++) {
      const code = codeAt(word, position);
      let probability = UNSEEN_CHARACTER;
      let context: Context | undefined = this.root;
      for (let before = position - 1; context && context.total > 0; before--) {
        const own = Math.max(0, (context.next.get(code) ?? 0) - DISCOUNT);
        probability = (own + DISCOUNT * context.next.size * probability) / context.total;
        context = context.longer.get(codeAt(word, before));
      }
      scores.push(Math.log(probability));
    }
    return scores;
  }
}
