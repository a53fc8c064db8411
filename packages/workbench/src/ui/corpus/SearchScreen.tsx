import type { Hit, Place } from '@glosskit/corpus';
import { placeIn, plural, searchProject } from '@glosskit/project';
import { NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useMemo, type ReactNode } from 'react';
import { VList } from 'virtua';
import { useObserved, usePage } from '../../app/page.js';
import { Fault } from '../Dialog.js';
import { Example } from '../Sentence.js';

const FIELDS = {
  word: 'Word',
  morph: 'Morph',
  gloss: 'Gloss',
  partOfSpeech: 'Category',
  translation: 'Translation',
} as const;
const SYNTAXES = [
  { value: 'wildcard', label: 'With * and ?' },
  { value: 'exact', label: 'Exactly' },
  { value: 'regex', label: 'Regular expression' },
];

export function PlaceLink({ place }: { place: Place }): ReactNode {
  const page = usePage();
  const own = placeIn(page.workspace.state.project, place);
  return (
    <button
      className="link where"
      disabled={!own}
      onClick={() => own && page.showText(own.text, own)}
    >
      {place.file}, sentence {place.sentence + 1}
    </button>
  );
}

export function SearchScreen(): ReactNode {
  const page = usePage();
  const { query } = useObserved(page);
  const { project } = useObserved(page.workspace);
  const [settled] = useDebouncedValue(query, 200);
  const { hits = [], error } = useMemo((): { hits?: Hit[]; error?: unknown } => {
    try {
      return { hits: searchProject(page.workspace, settled) };
    } catch (thrown) {
      return { error: thrown };
    }
  }, [project, settled]);
  const set =
    (field: string) =>
    (event: { target: { value: string } }): void =>
      page.update({ query: { ...query, [field]: event.target.value } });
  const fields = Object.keys(FIELDS) as (keyof typeof FIELDS)[];
  return (
    <main className="listing">
      <div className="bar filters" role="search">
        {fields.map((field, i) => (
          <TextInput
            key={field}
            label={FIELDS[field]}
            dir="auto"
            spellCheck={false}
            autoFocus={i === 0}
            value={query[field] ?? ''}
            onChange={set(field)}
          />
        ))}
        <NativeSelect label="Match" data={SYNTAXES} value={query.syntax} onChange={set('syntax')} />
      </div>
      <Fault error={error} />
      <p className="quiet summary" role="status">
        {fields.some((field) => settled[field])
          ? `${plural(hits.length, 'sentence')} found.`
          : 'Search every text of the project. Guesses are left out.'}
      </p>
      <VList data={hits} className="results">
        {(hit, i) => (
          <article key={i} className="result">
            <PlaceLink place={{ ...hit, word: hit.matches.at(0)?.word }} />
            <Example sentence={hit.example} matches={hit.matches.map(({ word }) => word)} />
          </article>
        )}
      </VList>
    </main>
  );
}
