import type { Languages } from '@glosskit/igt-format';
import { formatCsv, guardFormula } from '@glosskit/igt-format/csv';
import { node, serializeDocument, type XmlNode } from '@glosskit/igt-format/xml';
import { withTypeMarks } from '../attachment.js';
import type { Abbreviation } from './abbreviations.js';
import type { LexiconEntry, Sense } from './build.js';

export type LexiconFormat = 'csv' | 'lift' | 'sfm';

function table(header: string[], rows: readonly (string | number | undefined)[][]): string {
  return formatCsv([
    header,
    ...rows.map((row) => row.map((cell) => guardFormula(`${cell ?? ''}`))),
  ]);
}

/** One row for each sense. */
function csv(entries: readonly LexiconEntry[]): string {
  return table(
    ['form', 'type', 'gloss', 'category', 'allomorphs', 'frequency', 'example', 'translation'],
    entries.flatMap(({ form, type, allomorphs, senses }) =>
      senses.map(({ gloss, categories, frequency, example }) => [
        ...[form, type, gloss, categories.join('; '), allomorphs.join('; ')],
        ...[frequency, example.text, example.translation],
      ]),
    ),
  );
}

/** Multi-Dictionary Formatter markers, with `\mt` for the morph's type and `\fq` for frequency. */
function sfm(entries: readonly LexiconEntry[]): string {
  const records = entries.map(({ form, type, allomorphs, senses }) => {
    const fields = [
      ['lx', withTypeMarks(form, type)],
      ...allomorphs.map((allomorph) => ['a', withTypeMarks(allomorph, type)]),
      ['mt', type],
      ...senses.flatMap(({ gloss, categories, frequency, example }, i) => [
        ['sn', senses.length > 1 ? `${i + 1}` : ''],
        ['ps', categories.join('; ')],
        ['ge', gloss],
        ['fq', `${frequency}`],
        ['xv', example.text],
        ['xe', example.translation ?? ''],
      ]),
    ];
    return fields
      .filter(([, value]) => value !== '')
      .map(([marker, value]) => `\\${marker} ${value.replace(/\s+/g, ' ')}\n`)
      .join('');
  });
  return ['\\_sh v3.0  400  MDF 4.0\n', ...records].join('\n');
}

function lift(entries: readonly LexiconEntry[], languages: Languages): string {
  const { text = 'und', gloss: glossLanguage = 'en', translation = glossLanguage } = languages;
  const inLanguage = (lang: string, value: string, name = 'form'): XmlNode =>
    node(name, { lang }, [node('text', {}, value)]);
  const trait = (name: string, value: string): XmlNode => node('trait', { name, value });
  const sense = ({ gloss, categories, frequency, example }: Sense): XmlNode =>
    node('sense', {}, [
      ...categories.slice(0, 1).map((value) => node('grammatical-info', { value })),
      inLanguage(glossLanguage, gloss, 'gloss'),
      node('example', {}, [
        inLanguage(text, example.text),
        ...(example.translation
          ? [node('translation', {}, [inLanguage(translation, example.translation)])]
          : []),
      ]),
      node('note', { type: 'frequency' }, [inLanguage('en', `${frequency}`)]),
    ]);
  const nodes = entries.map(({ form, type, allomorphs, senses }, i) =>
    node('entry', { id: `${form}_${i + 1}` }, [
      node('lexical-unit', {}, [inLanguage(text, form)]),
      trait('morph-type', type),
      ...allomorphs.map((allomorph) =>
        node('variant', {}, [inLanguage(text, allomorph), trait('morph-type', type)]),
      ),
      ...senses.map(sense),
    ]),
  );
  return serializeDocument(node('lift', { version: '0.13', producer: 'Glosskit' }, nodes));
}

/** Writes a lexicon that loads as a dictionary. Only LIFT records the `languages`. */
export function writeLexicon(
  entries: readonly LexiconEntry[],
  format: LexiconFormat,
  languages: Languages = {},
): string {
  return { csv, lift, sfm }[format](entries, languages);
}

/** Writes a list of abbreviations as CSV. */
export function writeAbbreviations(abbreviations: readonly Abbreviation[]): string {
  return table(
    ['abbreviation', 'meaning', 'frequency', 'example'],
    abbreviations.map(({ label, meaning, frequency, example }) => [
      label,
      meaning,
      frequency,
      example,
    ]),
  );
}
