import * as v from 'valibot';
import { splitAtSpaces } from '../labels.js';
import { GAP } from '../leipzig.js';
import type { Morph, Sentence, Word } from '../model.js';

const text = v.optional(v.string());
const origin = v.optional(v.picklist(['person', 'model']));
const confidence = v.optional(v.number());
const lines = v.optional(v.record(v.string(), v.object({ value: v.string(), origin })));

// Loose objects, so that an application's own fields pass through.
const morph = v.looseObject({
  form: v.string(),
  boundary: v.optional(v.picklist(['', '-', '=', '~', '<>'])),
  gloss: text,
  origin,
  confidence,
  alternatives: v.optional(v.array(v.looseObject({ gloss: v.string(), confidence: v.number() }))),
  partOfSpeech: text,
  partOfSpeechOrigin: origin,
  lexemeOrigin: origin,
  lines,
  lexeme: v.optional(
    v.looseObject({ citationForm: text, homograph: text, category: text, morphType: text }),
  ),
  infix: v.optional(v.object({ offset: v.number(), glossFirst: v.boolean() })),
});

const morphs = v.pipe(
  v.array(morph),
  v.transform((list) =>
    list.map((item, i): Morph => {
      const { gloss, boundary = i === 0 ? '' : '-' } = item;
      // Files from before each value had an origin: these came from the corpus with the gloss.
      if (item.origin === 'model' && item.partOfSpeech) item.partOfSpeechOrigin ??= 'model';
      if (item.origin === 'model' && item.lexeme) item.lexemeOrigin ??= 'model';
      if (gloss === GAP || (gloss === '' && item.form !== '')) delete item.gloss;
      item.boundary = boundary;
      return item as Morph;
    }),
  ),
);

const example = v.looseObject({
  text: v.string(),
  translation: text,
  form: v.string(),
  segmentation: v.string(),
  gloss: v.string(),
});

const analysis = v.looseObject({
  morphs,
  confidence: v.number(),
  examples: v.optional(v.array(example)),
});

const word = v.looseObject({
  form: v.string(),
  morphs: v.optional(morphs, []),
  origin,
  gloss: v.optional(
    v.pipe(
      v.string(),
      v.transform((gloss) => (gloss === GAP ? '' : gloss) || undefined),
    ),
  ),
  meaning: text,
  meaningOrigin: origin,
  partOfSpeech: text,
  partOfSpeechOrigin: origin,
  lines,
  confidence,
  alternatives: v.optional(v.array(analysis)),
});

export const sentenceSchema = v.pipe(
  v.looseObject({
    text,
    translation: text,
    words: v.optional(v.array(word)),
    id: v.optional(v.pipe(v.union([v.string(), v.number()]), v.transform(String))),
    speaker: text,
    time: v.optional(v.object({ start: v.number(), end: v.number() })),
    languages: v.optional(v.object({ text, gloss: text, translation: text, category: text })),
    unalignedGloss: text,
    ungrammatical: v.optional(v.boolean()),
    provisionalWords: v.optional(v.boolean()),
    synthetic: v.optional(v.boolean()),
    metadata: v.optional(v.record(v.string(), v.string())),
  }),
  v.check((item) => item.text !== undefined || item.words !== undefined, 'No "text" or "words"'),
  v.transform(({ words = [], ...rest }): Sentence => {
    const text = rest.text || words.map(({ form }) => form).join(' ');
    if (words.length > 0 || text === '') return { ...rest, text, words };
    const raw = splitAtSpaces(text).map((form): Word => ({ form, morphs: [] }));
    return { ...rest, text, words: raw, provisionalWords: true };
  }),
);
