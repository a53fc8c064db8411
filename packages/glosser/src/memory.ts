import {
  formatGloss,
  formatSegmentation,
  isGrammatical,
  parseSegmentation,
} from '@glosskit/igt-format';
import type { Example, Morph, Word } from '@glosskit/igt-format';
import type { Passage, PassageWord } from './corpus/passage.js';
import { formOf, glossOf, type Form, type Gloss } from './corpus/vocabulary.js';
import { mix, mix3 } from './engine/hash.js';
import { getOrCreate, Tally } from './engine/tally.js';

interface Occurrence {
  passage: Passage;
  word: PassageWord;
}

type Annotation = Pick<Morph, 'partOfSpeech' | 'lexeme'>;

const pairId = (form: Form, gloss: Gloss): number => mix3(1, form.id, gloss.id);

function senseId({ form, gloss = '' }: Morph): number {
  return pairId(formOf(form), glossOf(gloss));
}

export function analysisId(morphs: readonly Morph[]): number {
  return morphs.map(senseId).reduce(mix, 0);
}

export function isFullyGlossed({ morphs }: Word): boolean {
  return morphs.length > 0 && morphs.every((morph) => morph.gloss !== undefined);
}

/** A "meaning" such as `cat-PL` is a copy of the glosses, perhaps from before they were corrected. */
function isMorphByMorph(meaning: string, morphs: readonly Morph[]): boolean {
  const parts = parseSegmentation(meaning);
  const isAligned = parts.length > 1 && parts.length === morphs.length;
  return isAligned && parts.some(({ form }) => isGrammatical(form));
}

/** Where each analysis occurs in the corpus, and what else was written about it there. */
export class Memory {
  /** By the id of a whole analysis, and of each morph with its gloss. */
  private readonly occurrences = new Map<number, Occurrence[]>();
  private readonly meanings = new Tally<number, string>();
  private readonly annotations = new Tally<number, Annotation>();
  /** By their JSON, so that equal ones count together. */
  private readonly distinctAnnotations = new Map<string, Annotation>();

  add(passage: Passage, amount: 1 | -1): void {
    for (const word of passage.words) {
      const { morphs, meaning } = word.source;
      const senses = morphs.map((_, i) => {
        const { form, gloss = glossOf('') } = passage.tokens[word.start + i];
        return pairId(form, gloss);
      });
      const whole = senses.reduce(mix, 0);
      for (const id of isFullyGlossed(word.source) ? [whole, ...senses] : []) {
        const list = getOrCreate(this.occurrences, id, () => []);
        if (amount > 0) list.push({ passage, word });
        else
          list.splice(
            list.findLastIndex((known) => known.word === word),
            1,
          );
      }
      if (meaning && !isMorphByMorph(meaning, morphs)) this.meanings.add(whole, meaning, amount);
      morphs.forEach(({ partOfSpeech, lexeme }, i) => {
        if (!partOfSpeech && !lexeme) return;
        const annotation = { partOfSpeech, lexeme };
        const known = getOrCreate(
          this.distinctAnnotations,
          JSON.stringify(annotation),
          () => annotation,
        );
        this.annotations.add(senses[i], known, amount);
      });
    }
  }

  countOf(morphs: readonly Morph[]): number {
    return this.occurrences.get(analysisId(morphs))?.length ?? 0;
  }

  /** The part of speech and lexicon entry that usually go with a glossed morph. */
  annotationOf(form: Form, gloss: Gloss): Annotation | undefined {
    return this.annotations.isEmpty ? undefined : this.annotations.commonest(pairId(form, gloss));
  }

  meaningOf(morphs: readonly Morph[]): string | undefined {
    return this.meanings.isEmpty ? undefined : this.meanings.commonest(analysisId(morphs));
  }

  /** Sentences with the same analysis; failing those, one for each morph, the rarest first. */
  examplesOf(morphs: readonly Morph[], count: number): Example[] {
    const whole = this.occurrences.get(analysisId(morphs)) ?? [];
    const found =
      whole.length > 0
        ? whole.slice(-2 * count).reverse()
        : morphs
            .map((morph) => this.occurrences.get(senseId(morph)) ?? [])
            .sort((a, b) => a.length - b.length)
            .flatMap((list) => list.slice(-1));
    const bySentence = new Map(found.map((occurrence) => [occurrence.passage, occurrence.word]));
    return [...bySentence].slice(0, count).map(([{ source }, { source: word }]) => ({
      text: source.text,
      translation: source.translation,
      form: word.form,
      segmentation: formatSegmentation(word.morphs),
      gloss: formatGloss(word),
    }));
  }
}
