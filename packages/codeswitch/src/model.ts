export const LAYERS = ['language', 'entity', 'codeClass'] as const;
export const SPAN_LAYERS = ['entity', 'codeClass'] as const;
export type Layer = (typeof LAYERS)[number];

/** The span label of a token in no span. The others are `B-class` and `I-class`. */
export const OUTSIDE = 'O';

/** The language of a CoNLL-U word that by convention has no `Lang=`. */
export const UNMARKED = '_';

/** The language of a name, in GUA-SPA and LinCE. */
export const NAME = 'ne';

export type Labels = Record<Layer, string>;

/** A label that is absent is unknown. */
export interface Token extends Partial<Labels> {
  form: string;
  /** Offsets in the sentence's `text`, as `String.prototype.slice` counts them. */
  start: number;
  end: number;
  /** What a model chose. A label that differs from this, or has none here, is a person's. */
  guess?: Partial<Labels>;
  /** The probability of each label that a model chose. */
  confidence?: Partial<Record<Layer, number>>;
}

export interface Sentence {
  text: string;
  tokens: Token[];
  /** Where it starts in its file. */
  line?: number;
  /** Its other columns or fields, such as `speaker`, by which counts can be grouped. */
  fields?: Record<string, string>;
}

/** A run of one language, a named entity, or a stretch of one code class. */
export interface Span {
  layer: Layer;
  label: string;
  text: string;
  start: number;
  end: number;
  /** It covers `tokens.slice(from, to)`. */
  from: number;
  to: number;
  /** That of its least certain token. Absent if no model chose any of its labels. */
  confidence?: number;
}

export interface TaggedSentence extends Sentence {
  tokens: (Token & Labels)[];
  spans: Span[];
}

export function perLayer<T>(valueOf: (layer: Layer) => T): Record<Layer, T> {
  return {
    language: valueOf('language'),
    entity: valueOf('entity'),
    codeClass: valueOf('codeClass'),
  };
}
