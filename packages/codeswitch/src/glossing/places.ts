import type { TaskOptions } from '@glosskit/core';
import type { Glosser, Sentence, Word } from '@glosskit/igt-format';
import { joinTokens } from '../corpus/labels.js';
import { tokenOf, type LineNames } from '../corpus/lines.js';
import { Counter } from '../counter.js';
import type { Labels, Token } from '../model.js';
import { isLanguageLabel } from '../stats/languages.js';
import type { Tagger } from '../tagger.js';

/** A word of glossed text, with what the tagger made of it. */
export interface Place {
  sentence: number;
  index: number;
  word: Word;
  token: Token & Labels;
}

export async function tagWords(
  tagger: Tagger,
  sentences: readonly Sentence[],
  names: LineNames,
  { signal }: TaskOptions,
): Promise<Place[]> {
  const tokenised = sentences.map(({ words, line }) =>
    joinTokens(
      words.map((word) => tokenOf(word, names, line)),
      line,
    ),
  );
  const tagged = await tagger.tag(tokenised, { signal });
  return sentences.flatMap(({ words }, sentence) =>
    words.map((word, index) => ({ sentence, index, word, token: tagged[sentence].tokens[index] })),
  );
}

/** Loans are among a glosser's whole words too, so those say less than words that it can divide. */
const WHOLE_WORD_VOTE = 0.2;

/** The tagger's label for the words that the glosser knows. */
export function nativeLanguage(places: readonly Place[], glosser: Glosser): string | undefined {
  const votes = new Counter<string>();
  for (const { word, token } of places) {
    const isKnown =
      word.morphs.length > 0 && word.morphs.every(({ form }) => glosser.knowsMorph(form));
    if (isKnown && isLanguageLabel(token.language))
      votes.add(token.language, word.morphs.length > 1 ? (word.confidence ?? 1) : WHOLE_WORD_VOTE);
  }
  return votes.commonest();
}
