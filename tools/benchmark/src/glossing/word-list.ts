import { isGrammatical, type LexicalEntry, type Sentence } from '@glosskit/igt-format';

/** A word list such as a linguist starts with: a corpus's commonest morphs, each with its glosses. */
export function wordListOf(sentences: readonly Sentence[], size: number): LexicalEntry[] {
  const senses = new Map<string, { entry: LexicalEntry; count: number }>();
  for (const { morphs } of sentences.flatMap(({ words }) => words)) {
    const stem = morphs.findIndex(({ gloss = '' }) => !isGrammatical(gloss));
    morphs.forEach(({ form, gloss = '' }, i) => {
      const isAffix = isGrammatical(gloss) && i !== Math.max(0, stem);
      const morphType = !isAffix ? 'stem' : i < stem ? 'prefix' : 'suffix';
      const key = [form.toLowerCase(), gloss, morphType].join('\t');
      const sense = senses.get(key) ?? {
        entry: { forms: [form], glosses: [gloss], morphType },
        count: 0,
      };
      sense.count++;
      if (/\p{L}/u.test(form)) senses.set(key, sense);
    });
  }
  return [...senses.values()]
    .sort((a, b) => b.count - a.count)
    .slice(0, size)
    .map(({ entry }) => entry);
}
