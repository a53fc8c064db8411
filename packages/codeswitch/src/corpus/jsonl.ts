import { GlosskitError } from '@glosskit/core';
import { linesOf } from '@glosskit/igt-format';
import * as v from 'valibot';
import type { Sentence } from '../model.js';
import { spansOf } from '../spans.js';
import { assertTokenCount } from '../tokenize.js';

const offset = v.pipe(v.number(), v.integer(), v.minValue(0));
const probability = v.optional(v.number());
const spanLabel = v.optional(
  v.pipe(v.string(), v.regex(/^(?:O$|[BI]-.)/, 'Expected O, B-x or I-x')),
);
const SENTENCE = v.object({
  text: v.string(),
  tokens: v.array(
    v.object({
      form: v.string(),
      start: offset,
      end: offset,
      language: v.optional(v.pipe(v.string(), v.nonEmpty())),
      entity: spanLabel,
      codeClass: spanLabel,
      confidence: v.optional(
        v.object({ language: probability, entity: probability, codeClass: probability }),
      ),
    }),
  ),
});

function readLine(text: string, line: number): Sentence {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), SENTENCE), text, {
    abortEarly: true,
  });
  if (!result.success) {
    const [issue] = result.issues;
    throw new GlosskitError({
      code: 'invalid-jsonl',
      message: `${v.getDotPath(issue) ?? 'This line'}: ${issue.message.slice(0, 200)}.`,
      remedy: 'Give each line a JSON object with text and tokens.',
      line,
    });
  }
  assertTokenCount(result.output.tokens.length, line);
  return { ...result.output, line };
}

export function readJsonl(source: string): Sentence[] {
  return [...linesOf(source)].flatMap(({ text, number }) =>
    text.trim() ? readLine(text, number) : [],
  );
}

const rounded = (_key: string, value: unknown): unknown =>
  typeof value === 'number' ? Math.round(value * 1e4) / 1e4 : value;

export function formatJsonl(sentences: readonly Sentence[]): string {
  const lines = sentences.map(({ text, tokens, line }) =>
    JSON.stringify({ text, line, tokens, spans: spansOf({ text, tokens }) }, rounded),
  );
  return lines.map((line) => `${line}\n`).join('');
}
