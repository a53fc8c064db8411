import { isGuessed } from '../guesses.js';
import { oneLine } from '../lines.js';
import type { Sentence } from '../model.js';
import { noteFor } from '../shared/read-back.js';
import { formatTime } from '../shared/times.js';
import type { ColumnUnit } from './columns.js';
import { layOut } from './grid.js';
import { GUESS_MARKER } from './markers.js';
import { lineNames } from './style.js';
import { isVacant, isWordRow, stackOf, wordOf, type RowKey, type Stack } from './words.js';

const WRAP_AT = 80;
const STYLE = { onForms: true, onGlosses: true, compounds: 'own cell' } as const;

function wrap(stacks: readonly Stack[]): Stack[][] {
  const bundles: Stack[][] = [];
  let used = Infinity;
  for (const stack of stacks) {
    const width = Math.max(...Array.from(stack.values(), (cells) => cells.join(' ').length)) + 1;
    if (used + width > WRAP_AT) [bundles[bundles.length], used] = [[], 0];
    bundles[bundles.length - 1].push(stack);
    used += width;
  }
  return bundles;
}

const field = (marker: string, value?: string): string =>
  value ? `\\${marker} ${oneLine(value)}\n` : '';

function writeBundle(
  stacks: readonly Stack[],
  names: ReadonlyMap<RowKey, string>,
  unit: ColumnUnit,
): string {
  const isUsed = (key: RowKey): boolean =>
    key === 'words' ||
    stacks.some((stack) => stack.get(key)?.some((cell) => key === 'morph' || !isVacant(cell)));
  const keys = [...names.keys()].filter(isUsed);
  for (const stack of stacks)
    for (const key of names.keys()) if (!keys.includes(key)) stack.delete(key);
  const words = stacks.map((stack) => ({ rows: [...stack.values()] }));
  const lines = layOut(words, keys.map(isWordRow), unit);
  return keys.map((key, row) => field(names.get(key) ?? key, lines[row])).join('');
}

export function writeToolbox(sentences: readonly Sentence[], unit: ColumnUnit): string {
  const names = lineNames(sentences);
  const keys = [...names.keys()];
  const records = sentences.map((sentence, i) => {
    const { id, time, speaker, translation, unalignedGloss } = sentence;
    const stacks = sentence.words.map((word) => stackOf(word, keys, STYLE));
    const bundles = wrap(stacks).map((own) => writeBundle(own, names, unit));
    const needsNote = sentence.synthetic === true || sentence.words.some(isGuessed);
    return [
      field('ref', id || String(i + 1)),
      // ELAN reads these three when it imports a Toolbox file.
      field('ELANBegin', time && formatTime(time.start)),
      field('ELANEnd', time && formatTime(time.end)),
      field('ELANParticipant', speaker),
      bundles.join('\n'),
      field(
        GUESS_MARKER,
        needsNote
          ? noteFor(
              stacks.map((stack) => wordOf(stack).word),
              sentence,
            )
          : '',
      ),
      field('ft', translation),
      field('nt', unalignedGloss),
    ].join('');
  });
  return ['\\_sh v3.0  400  Text\n', '\\id text\n', ...records].join('\n');
}
