// A model of named entities knows no languages, but every token needs one.
import type { TaskOptions } from '@glosskit/core';
import { NAME, OUTSIDE, spansOf, tagByScores, UNMARKED } from '@glosskit/codeswitch';
import type { Layer, LayerScores, Scheme, Sentence } from '@glosskit/codeswitch';
import type { TaggedSentence, Tagger } from '@glosskit/codeswitch';

type ByLayer<T> = Partial<Record<Layer, T>>;

/** As in GUA-SPA, whose tags can hold an entity only on a name. */
const LANGUAGES = [UNMARKED, NAME];

export const knowsOnlyNames = ({ labels }: Scheme): boolean =>
  String(labels.language) === String(LANGUAGES);

/** `entities` starts with the label for no entity. */
export function schemeOfNames(entities: readonly string[]): Scheme {
  return {
    labels: { language: LANGUAGES, entity: [...entities], codeClass: [OUTSIDE] },
    states: entities.map((entity) => ({
      language: entity === OUTSIDE ? UNMARKED : NAME,
      entity,
      codeClass: OUTSIDE,
    })),
  };
}

export function scoresOfNames(entity: ArrayLike<number>[]): LayerScores {
  const language = entity.map((row) => [row[0], Math.max(0, 1 - row[0])]);
  return { language, entity, codeClass: entity.map(() => [1]) };
}

/** Where a sentence marks its names, only they can be entities. Otherwise any word can. */
function withOpenLanguages(sentence: Sentence): Sentence {
  if (sentence.tokens.some(({ language }) => language === NAME)) return sentence;
  return { ...sentence, tokens: sentence.tokens.map(({ language, ...token }) => token) };
}

/** Adds entities, and keeps the languages that the words already have. */
export async function tagNames(
  model: Pick<Tagger, 'scheme' | 'score'>,
  sentences: readonly Sentence[],
  task?: TaskOptions,
): Promise<TaggedSentence[]> {
  // The language only follows the entity, so it has no say of its own.
  const score: Tagger['score'] = async (batch, options) =>
    (await model.score(batch, options)).map((scores) => ({
      ...scores,
      language: scores.language.map(() => [1, 1]),
    }));
  const tagged = await tagByScores(
    { scheme: model.scheme, score },
    sentences.map(withOpenLanguages),
    task,
  );
  return tagged.map((sentence, s) => {
    const tokens = sentence.tokens.map((token, t) => {
      const given = sentences[s].tokens[t];
      if (given.language === undefined) {
        const language = token.confidence?.entity ?? 1;
        return { ...token, confidence: { ...token.confidence, language } };
      }
      const guess = withLanguageOf(token.guess, given.guess);
      const confidence = withLanguageOf(token.confidence, given.confidence);
      return { ...token, language: given.language, guess, confidence };
    });
    return { ...sentence, tokens, spans: spansOf({ ...sentence, tokens }) };
  });
}

function withLanguageOf<T>(own: ByLayer<T> = {}, given: ByLayer<T> = {}): ByLayer<T> {
  const { language, ...spans } = own;
  return given.language === undefined ? spans : { ...spans, language: given.language };
}
