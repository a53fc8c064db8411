import type { LexiconEntry, Renamed } from '@glosskit/corpus';
import { matchKey } from '@glosskit/igt-format';
import { lexiconOf, plural, previewRenaming, renameGloss } from '@glosskit/project';
import { Button, Checkbox, Group, NativeSelect, Table, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { VList } from 'virtua';
import { useObserved, usePage } from '../../app/page.js';
import { count } from '../../app/wording.js';
import { Dialog, Fault } from '../Dialog.js';
import { Gloss } from '../Gloss.js';

const MOST_FORMS = 6;

function RenameDialog({ gloss = '', form = '' }: { gloss?: string; form?: string }): ReactNode {
  const { workspace } = usePage();
  const [typed, setTyped] = useState({ from: gloss, to: '', morph: '', whole: false });
  const [settled] = useDebouncedValue(typed, 200);
  const { from, to, morph, whole } = settled;
  const renaming = {
    glosses: [{ from: from.trim(), to: to.trim() }],
    morph: morph.trim() || undefined,
    whole,
  };
  const { preview, error } = useMemo((): { preview?: Renamed; error?: unknown } => {
    try {
      return from && to ? { preview: previewRenaming(workspace.state.project, renaming) } : {};
    } catch (thrown) {
      return { error: thrown };
    }
  }, [settled]);
  const field = (name: 'from' | 'to' | 'morph', label: string, placeholder?: string): ReactNode => (
    <TextInput
      {...{ label, placeholder }}
      dir="auto"
      data-autofocus={(name === 'to' && !!gloss) || undefined}
      value={typed[name]}
      onChange={(event) => setTyped({ ...typed, [name]: event.target.value })}
    />
  );
  const body = preview?.changes.map(({ from: old, to: next, forms, places }) => [
    <Gloss key="" text={old} />,
    <Gloss key="" text={next} />,
    forms.slice(0, MOST_FORMS).join(', ') + (forms.length > MOST_FORMS ? '…' : ''),
    count(places.length),
  ]);
  return (
    <Dialog
      title="Rename a gloss everywhere"
      size="xl"
      action={preview ? `Rename in ${plural(preview.count, 'place')}` : 'Rename'}
      disabled={!preview?.count || typed !== settled}
      onSubmit={() => renameGloss(workspace, renaming)}
    >
      <Group grow>
        {field('from', 'Gloss or label')}
        {field('to', 'New name')}
        {field('morph', 'Only on this morph', form && `Any, or such as ${form}`)}
      </Group>
      <Checkbox
        label="Only whole glosses, so that “go” leaves “go.out” alone"
        onChange={(event) => setTyped({ ...typed, whole: event.target.checked })}
      />
      <Fault error={error} />
      <section className="preview scroll" aria-label="Preview" tabIndex={0}>
        <Table data={{ head: ['Now', 'Becomes', 'On', 'Places'], body }} />
      </section>
    </Dialog>
  );
}

const folded = (text: string): string => matchKey(text).toLowerCase();

export function LexiconScreen(): ReactNode {
  const page = usePage();
  const { texts } = useObserved(page.workspace).project;
  const [lexicon, setLexicon] = useState<LexiconEntry[]>();
  const [[filter, order], setView] = useState(['', 'Alphabet']);
  useEffect(
    () => void page.attempt(async () => setLexicon(await lexiconOf(page.workspace))),
    [texts],
  );
  const entries = useMemo(() => {
    const found = (lexicon ?? []).filter(({ form, allomorphs, senses }) =>
      folded([form, ...allomorphs, ...senses.map(({ gloss }) => gloss)].join('\n')).includes(
        folded(filter),
      ),
    );
    return order === 'Frequency' ? found.sort((a, b) => b.frequency - a.frequency) : found;
  }, [lexicon, filter, order]);
  return (
    <main className="listing">
      <div className="bar filters">
        <TextInput
          label="Form or gloss"
          dir="auto"
          spellCheck={false}
          autoFocus
          value={filter}
          onChange={(event) => setView([event.target.value, order])}
        />
        <NativeSelect
          label="Order"
          data={['Alphabet', 'Frequency']}
          onChange={(event) => setView([filter, event.target.value])}
        />
        <Button onClick={page.opens(<RenameDialog />)}>Rename a gloss</Button>
      </div>
      <p className="quiet summary" role="status">
        {lexicon
          ? `${plural(entries.length, 'morph')}, from the words that people have glossed.`
          : 'Gathering the morphs.'}
      </p>
      <VList data={entries} className="results">
        {({ form, type, allomorphs, senses }, i) => (
          <article key={i} className="result entry">
            <div>
              <bdi className="form">{form}</bdi>
              <p className="quiet">
                {[type, allomorphs.join(', ')].filter(Boolean).join(' · also ')}
              </p>
            </div>
            <ul>
              {senses.map(({ gloss, categories, frequency, example }) => (
                <li key={gloss} className="item">
                  <div className="grow">
                    <Gloss text={gloss} /> <i className="quiet">{categories.join(', ')}</i>
                    <p className="quiet clip">
                      <bdi>{example.text}</bdi> {example.translation && `‘${example.translation}’`}
                    </p>
                  </div>
                  <button
                    className="link"
                    title={`Find ${form} ${gloss}`}
                    onClick={() =>
                      page.show({
                        screen: 'Search',
                        query: {
                          gloss,
                          morph: allomorphs.length > 0 ? undefined : form,
                          syntax: 'exact',
                        },
                      })
                    }
                  >
                    {plural(frequency, 'use')}
                  </button>
                  <Button
                    size="compact-sm"
                    aria-label={`Rename ${gloss}`}
                    onClick={page.opens(<RenameDialog {...{ gloss, form }} />)}
                  >
                    Rename
                  </Button>
                </li>
              ))}
            </ul>
          </article>
        )}
      </VList>
    </main>
  );
}
