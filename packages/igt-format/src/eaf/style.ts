// The file's habits for boundary marks, which new morphs follow.
import { styleOf, type Cell } from '../shared/cells.js';
import { descendantsOn, isAssociation, valueAt } from './graph.js';
import type { Layout } from './layout.js';
import { ownKey } from './names.js';
import { filledSample } from './samples.js';

function sampleCells({ shape, tiers }: Layout): Cell[][] {
  const word = tiers.get('word');
  if (!word) return [];
  return filledSample(word, 500).map((head) =>
    descendantsOn(head, shape === 'items' ? word : tiers.get('morph')).map((holder) => ({
      form: holder.value,
      gloss: valueAt(holder, tiers.get('gloss')),
    })),
  );
}

export function setStyles(layouts: readonly Layout[]): void {
  const words = layouts.flatMap(sampleCells);
  const style = styleOf(words);
  // A word's annotations belong together without a mark between them.
  if (!words.some((cells) => cells.length > 1 && cells.some(({ form }) => form === '-')))
    delete style.compounds;
  for (const layout of layouts) {
    const morph = layout.tiers.get('morph');
    if (layout.items === 'morphs')
      layout.style = { ...style, onForms: true, compounds: 'second stem', wholeWords: false };
    else if (!morph) layout.style = { ...style, wholeWords: layout.shape === 'items' };
    else
      layout.style = {
        ...style,
        wholeWords: isAssociation(morph) || (style.wholeWords && !ownKey(morph)),
      };
  }
}
