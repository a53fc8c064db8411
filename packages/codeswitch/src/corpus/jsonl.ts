import { GlosskitError, type Problem } from '@glosskit/core';
import { applyEdits, linesOf, type Edit, type Line } from '@glosskit/igt-format';
import * as v from 'valibot';
import { LAYERS, type Sentence, type Span, type Token } from '../model.js';
import { spansOf } from '../spans.js';
import { assertTokenCount, tokenize } from '../tokenize.js';
import { placesOf, TEXT_HEADINGS } from './headings.js';
import { membersOf } from './json-members.js';
import { assertSameTokens, withFields } from './labels.js';
import { applyGuess } from './marks.js';
import type { Codec, ReadOptions } from './types.js';

const offset = v.pipe(v.number(), v.integer(), v.minValue(0));
const probability = v.optional(v.number());
const spanLabel = v.optional(
  v.pipe(v.string(), v.regex(/^(?:O$|[BI]-.)/, 'Expected O, B-x or I-x')),
);
const labels = {
  language: v.optional(v.pipe(v.string(), v.nonEmpty())),
  entity: spanLabel,
  codeClass: spanLabel,
};
const TOKEN = v.looseObject({
  form: v.string(),
  start: offset,
  end: offset,
  ...labels,
  guess: v.optional(v.object(labels)),
  confidence: v.optional(
    v.object({ language: probability, entity: probability, codeClass: probability }),
  ),
});
const OBJECT = v.pipe(
  v.string(),
  v.regex(/^\s*\{/, 'Expected an object'),
  v.parseJson(),
  v.looseObject({ tokens: v.optional(v.array(TOKEN)) }),
);
/** The members that are no field of a sentence. */
const OWN = ['text', 'line', 'tokens', 'spans'];

const invalid = (message: string, line: number, more?: Partial<Problem>): GlosskitError =>
  new GlosskitError({
    code: 'invalid-jsonl',
    message,
    remedy: 'Give each line a JSON object with a text.',
    line,
    ...more,
  });

/** In files from before `guess`, a label with a confidence is a model's. */
function readToken({ guess, confidence, ...token }: v.InferOutput<typeof TOKEN>): Token {
  const scored = LAYERS.filter((layer) => confidence?.[layer] !== undefined);
  if (guess || scored.length > 0)
    applyGuess(
      token,
      guess ?? Object.fromEntries(scored.map((layer) => [layer, token[layer]])),
      confidence,
    );
  return token;
}

interface Entry {
  line: Line;
  object: Record<string, unknown>;
  /** Absent where the text is missing, as for a post that was deleted. */
  sentence?: Sentence;
}

function readLine(line: Line, { textColumn }: ReadOptions): Entry {
  const result = v.safeParse(OBJECT, line.text, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    throw invalid(
      `${v.getDotPath(issue) ?? 'This line'}: ${issue.message.slice(0, 200)}.`,
      line.number,
    );
  }
  const object = result.output;
  const names = Object.keys(object);
  const key =
    textColumn ??
    names[placesOf(names, TEXT_HEADINGS).find((at) => typeof object[names[at]] === 'string') ?? -1];
  const text = object[key];
  if (typeof text !== 'string') return { line, object };
  const tokens = object.tokens?.map(readToken) ?? tokenize(text, line.number).tokens;
  assertTokenCount(tokens.length, line.number);
  const others = names.filter((name) => name !== key && !OWN.includes(name));
  const members = others.length > 0 ? membersOf(line.text) : undefined;
  const fieldsOf = (name: string, value: unknown): [string, string][] => {
    const member = typeof value === 'number' ? members?.get(name) : undefined;
    if (member) return [[name, line.text.slice(member.start, member.end).trim()]];
    if (['string', 'number', 'boolean'].includes(typeof value)) return [[name, String(value)]];
    // One level down is enough for the likes of `user.name`.
    const isRecord =
      typeof value === 'object' && value && !Array.isArray(value) && !name.includes('.');
    return isRecord
      ? Object.entries(value).flatMap(([own, inner]) => fieldsOf(`${name}.${own}`, inner))
      : [];
  };
  const fields = others.flatMap((name) => fieldsOf(name, object[name]));
  return { line, object, sentence: withFields({ text, tokens, line: line.number }, fields) };
}

function entriesOf(source: string, options: ReadOptions): Entry[] {
  const lines = [...linesOf(source)].filter(({ text }) => text.trim() !== '');
  const entries = lines.map((line) => readLine(line, options));
  const isStart = (options.firstLine ?? 1) === 1;
  if (!isStart || entries.length === 0 || entries.some(({ sentence }) => sentence)) return entries;
  const [{ object, line }] = entries;
  const candidates = Object.keys(object).filter((name) => typeof object[name] === 'string');
  const choice = { remedy: 'Name the field that holds it.', option: 'textColumn', candidates };
  throw invalid('No line has a text.', line.number, candidates.length > 0 ? choice : {});
}

const round = (value?: number): number | undefined => value && Math.round(value * 1e4) / 1e4;

function plainToken(token: Token): Token {
  if (!token.confidence) return token;
  const { language, entity, codeClass } = token.confidence;
  const confidence = {
    language: round(language),
    entity: round(entity),
    codeClass: round(codeClass),
  };
  return { ...token, confidence };
}

function plainSpans(sentence: Sentence): Span[] {
  const spans = spansOf(sentence);
  for (const span of spans) span.confidence = round(span.confidence);
  return spans;
}

/** Another program's `spans` stay as they are. */
const areOwnSpans = ({ spans, tokens }: Record<string, unknown>): boolean =>
  spans === undefined ||
  (!!tokens &&
    Array.isArray(spans) &&
    spans.length > 0 &&
    spans.every((span) => Object(span) === span && 'layer' in span));

function editsOf({ line, object }: Entry, sentence: Sentence): Edit[] {
  const members = membersOf(line.text);
  const close = line.start + line.text.lastIndexOf('}');
  const values: [string, unknown][] = [['tokens', sentence.tokens.map(plainToken)]];
  if (areOwnSpans(object)) values.push(['spans', plainSpans(sentence)]);
  return values.map(([name, value]) => {
    const [member, text] = [members.get(name), JSON.stringify(value)];
    if (!member) return { start: close, end: close, text: `,"${name}":${text}` };
    return { start: line.start + member.start, end: line.start + member.end, text };
  });
}

export const jsonl: Codec<string> = {
  read(source, options) {
    const entries = entriesOf(source, options);
    const message = 'This line has no text, and is left as it is.';
    const problems = entries.flatMap(({ sentence, line }) =>
      sentence ? [] : { code: 'no-text', message, remedy: 'Check its fields.', line: line.number },
    );
    return { sentences: entries.flatMap(({ sentence }) => sentence ?? []), problems };
  },
  update(source, sentences, options) {
    const entries = entriesOf(source, options).filter(({ sentence }) => sentence);
    assertSameTokens(
      entries.map(({ sentence }) => sentence?.tokens.length ?? 0),
      sentences,
    );
    return applyEdits(
      source,
      entries.flatMap((entry, at) => editsOf(entry, sentences[at])),
    );
  },
  write: (sentences) =>
    sentences
      .map((sentence) => {
        const { text, line, tokens, fields } = sentence;
        const own = { text, line, tokens: tokens.map(plainToken), spans: plainSpans(sentence) };
        return `${JSON.stringify({ ...fields, ...own })}\n`;
      })
      .join(''),
};
