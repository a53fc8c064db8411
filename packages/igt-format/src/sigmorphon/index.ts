import { GlosskitError, type Problem } from '@glosskit/core';
import { assertSameSentenceCount, type Corpus, type Format } from '../format.js';
import { splitAtSpaces } from '../labels.js';
import { GAP } from '../leipzig.js';
import { applyEdits, lineBreakOf, linesOf, oneLine, type Edit } from '../lines.js';
import type { Sentence } from '../model.js';
import { alignmentProblems, formatTiers, parseTiers, textMatchesWords } from '../tiers.js';
import { MARKER, MARKERS, readRecords, TIER_NAMES, tierOf, tiersOf } from './records.js';
import type { SourceRecord } from './records.js';

function detect(source: string): boolean {
  let found = false;
  for (const { text } of linesOf(source)) {
    const marker = MARKER.exec(text);
    if (!marker) continue;
    if (!tierOf(marker[1])) return false;
    found = true;
  }
  return found;
}

function sentenceOf(record: SourceRecord): Sentence {
  if (!record.fields.text && !record.fields.segmentation) {
    throw new GlosskitError({
      code: 'missing-text',
      message: 'This sentence has no \\t line, or repeats a marker.',
      remedy: 'Start each sentence with \\t, and give it each marker once.',
      line: record.line,
    });
  }
  return { ...parseTiers(tiersOf(record)), line: record.line };
}

function problemsOf(sentence: Sentence): Problem[] {
  const problems = alignmentProblems(sentence);
  if (textMatchesWords(sentence)) return problems;
  const mismatch = {
    code: 'misaligned-segmentation',
    message: 'The \\t and \\m lines have different numbers of words; those of \\m are used.',
    remedy: `Give each word one segmentation without spaces, or ${GAP} where it has none.`,
    line: sentence.line,
  };
  return [mismatch, ...problems];
}

function read(source: string): Corpus {
  const { records, problems } = readRecords(source);
  const sentences = records.map(sentenceOf);
  return { sentences, problems: problems.concat(sentences.flatMap(problemsOf)) };
}

/** Words line up only by spaces here, so a text that divides them otherwise is spelt out anew. */
function spacedText(sentence: Sentence): string {
  if (sentence.words.length === 0 || textMatchesWords(sentence)) return sentence.text;
  return sentence.words.map(({ form }) => splitAtSpaces(form).join('_')).join(' ');
}

function write(sentences: readonly Sentence[]): string {
  const blocks = sentences.map((sentence) => {
    const tiers = { gloss: '', ...formatTiers(sentence), text: spacedText(sentence) };
    return TIER_NAMES.filter((name) => tiers[name] !== undefined)
      .map((name) => `\\${MARKERS[name]} ${oneLine(tiers[name] ?? '')}\n`)
      .join('');
  });
  return blocks.join('\n');
}

/** Swaps only the tokens that changed, so that the others keep their spelling and spacing. */
function revise(written: string, before: string, after: string): string {
  const [own, old, fresh] = [written, before, after].map(splitAtSpaces);
  if (own.length !== old.length || old.length !== fresh.length) return ` ${after}`;
  let i = -1;
  return written.replace(/\S+/g, (token) => (old[++i] === fresh[i] ? token : fresh[i]));
}

function editsFor(record: SourceRecord, sentence: Sentence, lineBreak: string): Edit[] {
  const before = formatTiers(sentenceOf(record));
  const after = formatTiers(sentence);
  const edits: Edit[] = [];
  let previousEnd = (record.fields.text ?? record.fields.segmentation)?.end ?? 0;
  for (const name of ['segmentation', 'partsOfSpeech', 'gloss'] as const) {
    const field = record.fields[name];
    const value = after[name] ?? '';
    const changed = value !== (before[name] ?? '') && name !== 'partsOfSpeech';
    if (changed && field) {
      edits.push({ ...field, text: revise(field.value, before[name] ?? '', value) });
    } else if (changed) {
      const text = `${lineBreak}\\${MARKERS[name]} ${value}`;
      edits.push({ start: previousEnd, end: previousEnd, text });
    }
    previousEnd = field?.end ?? previousEnd;
  }
  return edits;
}

function update(source: string, sentences: readonly Sentence[]): string {
  const { records } = readRecords(source);
  assertSameSentenceCount(records.length, sentences.length);
  const lineBreak = lineBreakOf(source);
  const edits = records.flatMap((record, i) => editsFor(record, sentences[i], lineBreak));
  return applyEdits(source, edits);
}

/** The SIGMORPHON 2023 shared task's `\t \m \p \g \l` format. It cannot mark guesses. */
export const sigmorphon: Format = { name: 'sigmorphon', detect, read, write, update };
