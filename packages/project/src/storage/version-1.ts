// The first workbench stored one model and one text, unencrypted.
import { withoutGuesses, type Sentence } from '@glosskit/igt-format';
import { encodeText } from '@glosskit/igt-format/encoding';
import type { Document } from '@glosskit/igt-format/formats';
import type { EngineCalls } from '../engine/engine.js';
import {
  DEFAULT_SETTINGS,
  EMPTY_PROJECT,
  freeName,
  itemsOf,
  newId,
  projectOf,
} from '../project.js';
import type { Place, ProjectText, ReadingOptions } from '../project.js';
import type { Work } from './store.js';

interface Facts {
  model?: { name: string; bytes: Uint8Array };
  text?: { name: string; document: Document };
  cursor?: Place;
  hasUnexported?: boolean;
}

function textOf(
  { name, document }: NonNullable<Facts['text']>,
  changed: Map<unknown, unknown>,
): ProjectText {
  const { format, source, choices = {}, skipped = [], problems } = document;
  const given = Object.entries(document.options ?? {}).filter(([, value]) => value !== undefined);
  const options = { ...Object.fromEntries(given), from: format } as ReadingOptions;
  const id = newId();
  return {
    kind: 'text',
    id,
    name,
    revision: [...changed.keys()].some((key) => typeof key === 'number') ? newId() : id,
    source: { name, bytes: encodeText(source, options.encoding), options },
    reading: { format, choices, skipped, problems },
    sentences: document.sentences.map((read, i) =>
      withoutGuesses((changed.get(i) as Sentence) ?? read),
    ),
  };
}

/**
 * Adds what the first workbench stored to `work`. `entries` has the facts under their names, and
 * each changed sentence under its index.
 */
export async function withVersion1(
  work: Work | undefined,
  entries: readonly (readonly [string | number, unknown])[],
  engine: EngineCalls,
): Promise<Work> {
  const { model, text, cursor, hasUnexported } = Object.fromEntries(entries) as Facts;
  const { project = EMPTY_PROJECT, settings = DEFAULT_SETTINGS, filed } = work ?? {};
  const own = text && textOf(text, new Map(entries));
  const modelled = model
    ? await engine.open({ name: model.name, bytes: model.bytes, options: {} })
    : [];
  const items = itemsOf(project);
  for (const item of [own ?? [], modelled].flat()) {
    items.push({
      ...item,
      name: freeName(
        item.name,
        items.map(({ name }) => name),
      ),
    });
  }
  const cursors = { ...settings.cursors, ...(own && cursor && { [own.id]: cursor }) };
  return {
    project: projectOf(items),
    settings: { ...settings, openText: own?.id ?? settings.openText, cursors },
    filed: { ...filed, ...(own && !hasUnexported && { [own.id]: own.revision }) },
  };
}
