// An ensemble whose members can only gloss: the first segments, and the others vote on its morphs.
import type { GlossOptions } from '../glosser.js';
import { formatGloss } from '../leipzig.js';
import type { Sentence, Word } from '../model.js';
import { copyOf } from './copy.js';
import { withGlosses } from './rankings.js';
import { pool, rankingOf, votingOptions, type Member } from './votes.js';

/** Of a word that a model segmented: the segmentation, its probability and a person's glosses. */
function segmentationOnly({ alternatives, confidence, meaningOrigin, ...word }: Word): Word {
  if (meaningOrigin === 'model') delete word.meaning;
  if (word.origin !== 'model') return word;
  const glosses = word.morphs.reduce((product, morph) => product * (morph.confidence ?? 1), 1);
  return {
    ...word,
    morphs: word.morphs.map((morph) => {
      const { form, boundary, infix, origin } = morph;
      return origin === 'model' ? { form, boundary, ...(infix && { infix }) } : morph;
    }),
    confidence: glosses > 0 ? Math.min(1, (confidence ?? glosses) / glosses) : 0,
  };
}

/** The user's sentence, with the model's segmentation wherever it had none. */
function segmentedAs(given: Sentence, glossed: Sentence): Sentence {
  // A model may have split off punctuation, so the user's own analyses are matched by their order.
  const isSegmented = (word: Word): boolean => word.morphs.length > 0;
  const own = given.words.filter(isSegmented);
  let next = 0;
  const words = glossed.words.map((word, w) => {
    const original = given.words.length === glossed.words.length ? given.words[w] : own[next];
    const isOwn = original && isSegmented(original) && original.form === word.form;
    if (!isOwn) return segmentationOnly(word);
    next++;
    return original;
  });
  const { provisionalWords, ...settled } = glossed;
  return { ...settled, words };
}

/** Keeps the lexicon links, meaning and examples of the analyses that the first model shares. */
function withEvidence(pooled: Word, first: Word): Word {
  const morphs = pooled.morphs.map((morph, i) => {
    const { alternatives, ...linked } = first.morphs[i];
    return morph.gloss === linked.gloss ? { ...linked, ...morph } : morph;
  });
  const alternatives = pooled.alternatives?.map((analysis) => {
    const same = first.alternatives?.find((each) => formatGloss(each) === formatGloss(analysis));
    return same?.examples ? { ...analysis, examples: same.examples } : analysis;
  });
  const { meaning, meaningOrigin } = first;
  const keepsMeaning = meaningOrigin === 'model' && formatGloss(first) === formatGloss(pooled);
  return {
    ...pooled,
    morphs,
    ...(keepsMeaning && { meaning, meaningOrigin }),
    ...(alternatives && { alternatives }),
  };
}

export async function pooledGlosses(
  members: readonly Member[],
  given: readonly Sentence[],
  options: GlossOptions,
): Promise<Sentence[]> {
  const sentences = copyOf(given);
  const asked = votingOptions(options);
  const votes = [await members[0].glosser.gloss(sentences, asked)];
  const segmented = sentences.map((sentence, s) => segmentedAs(sentence, votes[0][s]));
  for (const { glosser } of members.slice(1)) votes.push(await glosser.gloss(segmented, asked));
  return segmented.map((sentence, s) => {
    if (sentence.unalignedGloss !== undefined) return sentence;
    const words = sentence.words.map((word, w) => {
      const versions = votes.map((vote) => vote[s].words[w]);
      const rankings = word.morphs.map((_, m) =>
        pool(
          members,
          versions.map(({ morphs }) => rankingOf(morphs[m])),
        ),
      );
      return withEvidence(withGlosses(word, rankings, options), versions[0]);
    });
    return { ...sentence, words };
  });
}
