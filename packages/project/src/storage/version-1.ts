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
import { withAnalysisOf } from '../review/occurrences.js';
import { analysisKey } from '../review/words.js';
import type { Work } from './store.js';

interface Facts {
  model?: { name: string; bytes: Uint8Array };
  text?: { name: string; document: Document };
  cursor?: Place;
  hasUnexported?: boolean;
}

/** The sentence as it is read today, with the analyses that a person has changed. */
function withChanges(read: Sentence, changed: Sentence): Sentence {
  const { provisionalWords, ...sentence } = read;
  if (read.words.length !== changed.words.length) return { ...sentence, words: changed.words };
  const words = changed.words.map((word, i) =>
    analysisKey(word) === analysisKey(read.words[i])
      ? read.words[i]
      : withAnalysisOf(word, read.words[i]),
  );
  return { ...sentence, words };
}

/**
 * The file is read again, since the stored sentences lack the lines that were not read then, and an
 * export would take those for removed. The stored ones serve if the file now reads otherwise.
 */
async function textOf(
  { name, document }: NonNullable<Facts['text']>,
  entries: Map<unknown, unknown>,
  engine: EngineCalls,
): Promise<ProjectText> {
  const { format, choices = {}, skipped = [], problems, sentences: stored } = document;
  const given = Object.entries(document.options ?? {}).filter(([, value]) => value !== undefined);
  const options = { ...Object.fromEntries(given), kind: 'text', from: format } as ReadingOptions;
  const source = { name, bytes: encodeText(document.source, options.encoding), options };
  const [fresh] = await engine.open(source).catch(() => []);
  const isSame = fresh?.kind === 'text' && fresh.sentences.length === stored.length;
  const sentences = (isSame ? fresh.sentences : stored.map(withoutGuesses)).map((read, i) =>
    entries.has(i) ? withChanges(read, withoutGuesses(entries.get(i) as Sentence)) : read,
  );
  const id = newId();
  const revision = stored.some((_, i) => entries.has(i)) ? newId() : id;
  const reading = isSame ? fresh.reading : { format, choices, skipped, problems };
  return { kind: 'text', id, name, revision, source, reading, sentences };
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
  const own = text && (await textOf(text, new Map(entries), engine));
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
