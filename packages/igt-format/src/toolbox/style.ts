// The habits of a file, which new analyses follow.
import type { Sentence } from '../model.js';
import type { Field } from '../sfm/index.js';
import { repeatsMarks, styleOf } from '../shared/cell-style.js';
import { splitMarks } from '../shared/marks.js';
import { isLineKey, missingLines } from '../shared/other-lines.js';
import { readBundle, type KnownClasses } from './bundle.js';
import { Row, tokensOf, UNITS, type ColumnUnit } from './columns.js';
import { newMarker, type Markers } from './markers.js';
import { readRecords, valueOf, valuesOf, type Bundle } from './records.js';
import { wholeValues } from './repairs.js';
import { isWordRow, type RowKey, type WordStyle } from './words.js';

const SAMPLED_BUNDLES = 1000;

/** The first bundles that have an analysis. */
export function sampleBundles(fields: readonly Field[], markers: Markers): Bundle[] {
  const sample: Bundle[] = [];
  for (const { bundles } of readRecords(fields, markers)) {
    for (const bundle of bundles)
      if (bundle.lines.size > 1 && sample.push(bundle) === SAMPLED_BUNDLES) return sample;
  }
  return sample;
}

export function knownClasses(fields: readonly Field[], markers: Markers): KnownClasses {
  let known: Set<string> | undefined;
  return () => {
    if (known) return known;
    const counts = new Map<string, number>();
    for (const { bundles } of readRecords(fields, markers)) {
      for (const { lines } of bundles) {
        const [morphs, classes] = (['morph', 'pos'] as const).map((key) =>
          tokensOf(valueOf(lines.get(key) ?? [])),
        );
        if (morphs.length !== classes.length) continue;
        for (const { bare } of classes.map(splitMarks))
          counts.set(bare, (counts.get(bare) ?? 0) + 1);
      }
    }
    known = wholeValues(counts);
    return known;
  };
}

/** The unit in which more of the bundles stand in columns, if either does. */
export function unitOf(bundles: readonly Bundle[]): ColumnUnit | undefined {
  const counts = { bytes: 0, characters: 0 };
  for (const { lines } of bundles) {
    const rows = (['words', 'morph', 'gloss'] as const).flatMap((key) => {
      const fields = lines.get(key);
      return fields ? new Row(valueOf(fields)) : [];
    });
    for (const unit of UNITS)
      if (rows.slice(1).every((row, i) => rows[i].cut(row, unit))) counts[unit]++;
  }
  return counts.bytes === counts.characters
    ? undefined
    : counts.bytes > counts.characters
      ? 'bytes'
      : 'characters';
}

export function wordStyleOf(
  bundles: readonly Bundle[],
  markers: Markers,
  known: KnownClasses,
): WordStyle {
  const stacks = bundles.flatMap((bundle) =>
    readBundle(valuesOf(bundle), known).words.map(({ stack }) => stack),
  );
  const under = (key: RowKey) =>
    stacks.map((stack) =>
      (stack.get('morph') ?? []).map((form, i) => ({ form, gloss: stack.get(key)?.[i] })),
    );
  const unmarked = [...markers.rows.keys()].filter(
    (key) =>
      !repeatsMarks(
        under(key).flatMap((cells) => cells.map(({ form, gloss }) => [form, gloss] as const)),
      ),
  );
  return { compounds: 'own cell', ...styleOf(under('gloss')), unmarked: new Set(unmarked) };
}

/** The name of each line that the file has or that these sentences need, in the order of a bundle. */
export function lineNames(sentences: readonly Sentence[], markers?: Markers): Map<RowKey, string> {
  const order = [...(markers?.uses.keys() ?? [])];
  const own = [...(markers?.rows ?? [])].sort(
    ([, a], [, b]) => order.indexOf(a) - order.indexOf(b),
  );
  const present = own.map(([key]) => key).filter(isLineKey);
  const lines = [
    ...present,
    ...missingLines(
      sentences.flatMap(({ words }) => words),
      present,
    ),
  ];
  const keys: RowKey[] = [
    'words',
    ...lines.filter(isWordRow),
    'morph',
    'gloss',
    ...lines.filter((key) => !isWordRow(key)),
  ];
  const taken = new Set(
    markers
      ? [...markers.keys.keys(), markers.translation, markers.guess]
      : ['id', 'ref', 'ft', 'nt', 'guess'],
  );
  const isTaken = (marker: string): boolean =>
    taken.has(marker) || !!markers?.uses.get(marker)?.filled;
  const nameOf = (key: RowKey): string => {
    const marker = markers?.rows.get(key);
    const name = marker
      ? (markers?.uses.get(marker)?.name ?? marker)
      : newMarker(key, isTaken, markers?.rows.get('words')?.length === 1);
    taken.add(name.toLowerCase());
    return name;
  };
  // The main lines choose first, so that another line never takes their usual names.
  const main = new Map(
    (['words', 'morph', 'gloss'] as const).map((key): [RowKey, string] => [key, nameOf(key)]),
  );
  return new Map(keys.map((key) => [key, main.get(key) ?? nameOf(key)]));
}
