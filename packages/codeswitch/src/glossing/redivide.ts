import type { TaskOptions } from '@glosskit/core';
import type { GlossOptions, Glosser, Sentence, Word } from '@glosskit/igt-format';
import { isLanguageLabel, isMixedLabel } from '../stats/languages.js';
import type { Tagger } from '../tagger.js';
import { tokenize } from '../tokenize.js';
import type { Place } from './places.js';
import { divisionsOf, type Division } from './stems.js';

/** A word is left to the glosser unless the tagger is this sure that it is embedded or mixed. */
const SURE_TAG = 0.8;
/** An analysis into known morphs stands if the glosser is this sure of it. */
const SURE_ANALYSIS = 0.7;

export interface Models {
  glosser: Glosser;
  tagger: Tagger;
  /** The tagger's label for the glosser's language. */
  native: string;
}

/** A word that the glosser has just analysed, and what it was given. */
export interface Guessed extends Place {
  given: Word;
}

export const sureness = ({ token }: Place): number => token.confidence?.language ?? 1;

const isForeignLabel = (label: string, native: string): boolean =>
  label !== native && isLanguageLabel(label);

export const isEmbedded = (place: Place, native: string): boolean =>
  sureness(place) >= SURE_TAG && isForeignLabel(place.token.language, native);

/** The word as one morph, in the case that the glosser gave its morphs. */
function undivided({ word, token, given }: Guessed): Division {
  if (given.morphs.length > 0) return { morphs: given.morphs, stem: 0 };
  const joined = word.morphs.map(({ form }) => form).join('');
  const form =
    joined.toLowerCase() === token.form.toLowerCase() ? joined : token.form.toLowerCase();
  return { morphs: [{ form, boundary: '' }], stem: 0 };
}

/** Finds the embedded stem of each word that has one, unless the glosser knows the word already. */
export async function findStems(
  words: readonly Guessed[],
  { glosser, tagger, native }: Models,
  { signal }: TaskOptions,
): Promise<Map<Guessed, Division>> {
  const isKnown = ({ morphs, confidence = 1 }: Word): boolean =>
    confidence >= SURE_ANALYSIS && morphs.every(({ form }) => glosser.knowsMorph(form));
  const open = words.filter((place) => sureness(place) >= SURE_TAG && !isKnown(place.word));
  const choices = open.map((place) => {
    const { word, token, given } = place;
    const whole = isEmbedded(place, native) && given.morphs.length < 2 ? [undivided(place)] : [];
    const mayBeMixed =
      given.morphs.length === 0 && (whole.length > 0 || isMixedLabel(token.language));
    return {
      whole,
      mixed: mayBeMixed ? divisionsOf(word.morphs, (form) => glosser.knowsMorph(form)) : [],
    };
  });
  const rivals = choices.flatMap(({ whole, mixed }) =>
    mixed.length > 0 ? [...whole, ...mixed] : [],
  );
  const tagged = await tagger.tag(
    rivals.map(({ morphs, stem }) => tokenize(morphs[stem].form)),
    { signal },
  );
  /** How surely each stem is embedded, on its own. */
  const scores = new Map(
    rivals.map((division, at) => {
      const token = tagged[at].tokens.at(0);
      return [
        division,
        token && isForeignLabel(token.language, native) ? (token.confidence?.language ?? 1) : 0,
      ];
    }),
  );
  const divisions = new Map<Guessed, Division>();
  choices.forEach(({ whole, mixed }, at) => {
    // An embedded word gives up native affixes only for a stem that looks more embedded than it does.
    const least = whole.length > 0 ? (scores.get(whole[0]) ?? 0) : 0;
    const best = mixed.find((division) => (scores.get(division) ?? 0) > least) ?? whole.at(0);
    if (best) divisions.set(open[at], best);
  });
  return divisions;
}

/** Glosses again, in `sentences`, the words that are now divided otherwise. */
export async function glossAgain(
  sentences: readonly Sentence[],
  divisions: ReadonlyMap<Guessed, Division>,
  glosser: Glosser,
  options: GlossOptions,
): Promise<void> {
  const changed = [...divisions].filter(
    ([{ word }, { morphs }]) =>
      morphs.length !== word.morphs.length ||
      morphs.some(({ form }, at) => form !== word.morphs[at].form),
  );
  if (changed.length === 0) return;
  const drafts = new Map<number, Sentence>();
  for (const [{ sentence, index, given }, { morphs }] of changed) {
    const own = sentences[sentence];
    const draft = drafts.get(sentence) ?? {
      ...own,
      words: [...own.words],
      provisionalWords: false,
    };
    drafts.set(sentence, draft);
    draft.words[index] = { ...given, morphs, origin: 'model' };
  }
  const glossed = await glosser.gloss([...drafts.values()], { ...options, onProgress: undefined });
  const again = new Map([...drafts.keys()].map((sentence, at) => [sentence, glossed[at]]));
  for (const [place] of changed) {
    const word = again.get(place.sentence)?.words[place.index] ?? place.word;
    const confidence = (word.confidence ?? 1) * sureness(place);
    sentences[place.sentence].words[place.index] = { ...word, origin: 'model', confidence };
  }
}
