import type { Problem } from '@glosskit/core';
import { FORMAT_NAMES } from '@glosskit/igt-format/formats';
import { linesInSentence, plural, problemOf, type Preview, type Source } from '@glosskit/project';
import { Autocomplete, Loader, NativeSelect, SimpleGrid, Table } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useEffect, useState, type ReactNode } from 'react';
import { usePage } from '../../app/page.js';
import { count, describe, formatName, optionName } from '../../app/wording.js';
import { Dialog, Fault } from '../Dialog.js';
import { Example } from '../Sentence.js';

const ENCODINGS = [
  'utf-8',
  'windows-1252',
  'windows-1251',
  'windows-1250',
  'macintosh',
  'utf-16le',
  'utf-16be',
];
const TIERS = ['textTier', 'morphTier', 'glossTier', 'posTier', 'translationTier'];
const OPTIONS: Record<string, string[] | undefined> = {
  flextext: ['writingSystem', 'glossLanguage', 'translationLanguage'],
  eaf: [...TIERS, 'wordTier'],
  toolbox: [...TIERS, 'recordMarker'],
  csv: TIERS,
  cldf: TIERS,
  xlsx: [...TIERS, 'sheet'],
  dictionary: ['formField', 'glossField', 'variantFields', 'glossLanguage'],
};

export function Notes({
  problems,
  skipped = [],
}: {
  problems: Problem[];
  skipped?: string[];
}): ReactNode {
  return (
    <ul className="notes">
      {skipped.length > 0 && <li>Not read, but kept in the file: {skipped.join('; ')}.</li>}
      {problems.map((problem, i) => (
        <li key={i}>{describe(problem)}</li>
      ))}
    </ul>
  );
}

/** One file's reading options, beside a preview of what they make of it. */
export function ReadingDialog({
  source,
  isEdited,
}: {
  source: Source;
  isEdited?: boolean;
}): ReactNode {
  const page = usePage();
  const [options, setOptions] = useState(source.options);
  const [settled] = useDebouncedValue(options, 200);
  const [{ preview, problem, of }, setOutcome] = useState<{
    preview?: Preview;
    problem?: Problem;
    of?: object;
  }>({});
  useEffect(() => {
    page.workspace.engine.preview({ ...source, options: settled }).then(
      (own) => setOutcome({ preview: own, of: settled }),
      (error: unknown) =>
        setOutcome((last) => ({ ...last, problem: problemOf(error), of: settled })),
    );
  }, [settled]);

  const {
    choices = {},
    format = options.from ?? '',
    problems = [],
    skipped,
  } = preview?.reading ?? {};
  const asked = [problem, ...problems].flatMap((own) => (own?.option ? own : []));
  const names = new Set([
    'encoding',
    ...(OPTIONS[(preview?.kind ?? options.kind) === 'dictionary' ? 'dictionary' : format] ?? []),
    ...asked.map(({ option = '' }) => option),
    ...Object.keys(options),
  ]);
  const set = (name: string, value: string): void =>
    setOptions(
      Object.fromEntries(Object.entries({ ...options, [name]: value }).filter(([, own]) => own)),
    );
  const select = (
    name: string,
    values: readonly string[],
    label: (value: string) => string,
  ): ReactNode => (
    <NativeSelect
      label={optionName(name)}
      data={[
        { value: '', label: 'Automatic' },
        ...values.map((value) => ({ value, label: label(value) })),
      ]}
      value={options[name] ?? ''}
      onChange={(event) => set(name, event.target.value)}
    />
  );
  return (
    <Dialog
      title={`Reading options for ${source.name}`}
      size="56rem"
      action={isEdited ? 'Add this reading as a new text' : 'Read it this way'}
      disabled={options === source.options || of !== options || !!problem}
      onSubmit={() => page.intake.reread(source, options)}
    >
      <SimpleGrid cols={{ base: 2, xs: 4 }} spacing="xs">
        {select('kind', ['text', 'dictionary'], (kind) => `A ${kind}`)}
        {select('from', FORMAT_NAMES, formatName)}
        {[...names]
          .filter((name) => name !== 'kind' && name !== 'from')
          .map((name) => (
            <Autocomplete
              key={name}
              label={optionName(name)}
              placeholder={choices[name] ?? 'Automatic'}
              data={[
                ...new Set(
                  [
                    asked.find(({ option }) => option === name)?.candidates ?? [],
                    name === 'encoding' ? ENCODINGS : [],
                  ].flat(),
                ),
              ]}
              value={options[name] ?? ''}
              onChange={(value) => set(name, value)}
            />
          ))}
      </SimpleGrid>
      <Fault error={problem} />
      {!of && <Loader type="dots" />}
      {preview && !problem && (
        <section className="preview scroll" aria-label="Preview" tabIndex={0}>
          <h3>
            {formatName(format)},{' '}
            {preview.kind === 'text'
              ? plural(preview.count, 'sentence')
              : `${count(preview.count)} entries`}
          </h3>
          {preview.sentences.map((sentence, i) => (
            <Example key={i} sentence={sentence} lines={['gloss', ...linesInSentence(sentence)]} />
          ))}
          {preview.entries.length > 0 && (
            <Table
              data={{
                body: preview.entries.map(({ form, meanings }) => [form, meanings.join('; ')]),
              }}
            />
          )}
          <Notes {...{ problems, skipped }} />
        </section>
      )}
    </Dialog>
  );
}
