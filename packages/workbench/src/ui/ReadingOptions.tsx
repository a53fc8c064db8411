import type { FormatOptions } from '@glosskit/igt-format/formats';
import { NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';

const ENCODINGS = [
  'utf-8',
  'utf-16le',
  'utf-16be',
  'windows-1252',
  'windows-1251',
  'windows-1250',
  'macintosh',
];

const FIELDS = [
  ['writingSystem', 'Writing system', 'FLEx'],
  ['glossLanguage', 'Gloss language', 'FLEx'],
  ['translationLanguage', 'Translation language', 'FLEx'],
  ['textTier', 'Text tier', 'Toolbox, ELAN'],
  ['wordTier', 'Word tier', 'ELAN'],
  ['morphTier', 'Morph tier', 'Toolbox, ELAN'],
  ['glossTier', 'Gloss tier', 'Toolbox, ELAN'],
  ['posTier', 'Pos tier', 'Toolbox, ELAN'],
  ['translationTier', 'Translation tier', 'Toolbox, ELAN'],
  ['recordMarker', 'Record marker', 'Toolbox'],
] as const;

interface Props {
  options: FormatOptions;
  onChange: (options: FormatOptions) => void;
}

export function ReadingOptions({ options, onChange }: Props): ReactNode {
  return (
    <details className="reading-options">
      <summary>Reading options</summary>
      <p className="quiet">
        They apply to the next file that you open. A blank one is worked out from the file.
      </p>
      <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="sm">
        <NativeSelect
          size="xs"
          label="Encoding"
          data={ENCODINGS}
          value={options.encoding}
          onChange={(event) => onChange({ ...options, encoding: event.target.value })}
        />
        {FIELDS.map(([name, label, formats]) => (
          <TextInput
            key={name}
            size="xs"
            label={label}
            placeholder={formats}
            spellCheck={false}
            value={options[name] ?? ''}
            onChange={(event) => onChange({ ...options, [name]: event.target.value || undefined })}
          />
        ))}
      </SimpleGrid>
    </details>
  );
}
