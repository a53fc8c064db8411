import { GlosskitError } from '@glosskit/core';
import { formatGloss } from '@glosskit/igt-format';
import type { Glosser, GlossOptions, Morph, Sentence, Word } from '@glosskit/igt-format';
import { mergeRankings, withGlosses, type Ranking } from '@glosskit/igt-format/glossing';

const POOLED_ALTERNATIVES = 8;

function rankingOf({ gloss, confidence = 1, alternatives }: Morph): Ranking {
  if (alternatives?.length) return alternatives;
  return gloss === undefined ? [] : [{ gloss, confidence }];
}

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

/**
 * A glosser that averages its members' probabilities for each morph. By default an exported model
 * has a third of the weight of any other, since it is too sure of morphs that it never saw. The
 * first member segments any raw text, so put the default glosser first.
 */
export function ensembleGlossers(
  members: readonly Glosser[],
  weights: readonly number[] = members.map((member) => ('device' in member ? 1 : 3)),
): Glosser {
  const total = weights.reduce((sum, weight) => sum + (weight > 0 ? weight : NaN), 0);
  if (weights.length !== members.length || !(total > 0 && total < Infinity)) {
    throw new GlosskitError({
      code: 'invalid-ensemble',
      message: 'The glossers and weights of this ensemble do not match.',
      remedy: 'Give at least one glosser, and a positive weight for each.',
    });
  }

  const pool = (votes: readonly Morph[]): Ranking =>
    mergeRankings(
      votes.flatMap((morph, member) =>
        rankingOf(morph).map(({ gloss, confidence }) => ({
          gloss,
          confidence: (confidence * weights[member]) / total,
        })),
      ),
    );

  async function gloss(sentences: readonly Sentence[], options: GlossOptions = {}) {
    const alternatives = Math.max(POOLED_ALTERNATIVES, options.alternatives ?? 0);
    const asked = { ...options, minConfidence: 0, alternatives };
    const votes = [await members[0].gloss(sentences, asked)];
    const segmented = sentences.map((sentence, s) => segmentedAs(sentence, votes[0][s]));
    for (const member of members.slice(1)) votes.push(await member.gloss(segmented, asked));
    return segmented.map((sentence, s) => {
      if (sentence.unalignedGloss !== undefined) return sentence;
      const words = sentence.words.map((word, w) => {
        const versions = votes.map((vote) => vote[s].words[w]);
        const rankings = word.morphs.map((_, m) => pool(versions.map(({ morphs }) => morphs[m])));
        return withEvidence(withGlosses(word, rankings, options), versions[0]);
      });
      return { ...sentence, words };
    });
  }

  return {
    gloss,
    knowsMorph: (form) => members.some((member) => member.knowsMorph(form)),
    async dispose() {
      await Promise.all(members.map(async (member) => member.dispose?.()));
    },
  };
}
