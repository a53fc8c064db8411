import type { Field } from '../sfm/index.js';
import type { Markers } from './markers.js';

/** How a marker would cut the file: into how many pieces with text, and with a translation. */
interface Pieces {
  texts: number;
  translations: number;
  awaits?: string;
}

/**
 * Of the markers before the text, the first that cuts it into about as many sentences as any does,
 * without parting them from their translations. `reference` holds labels, and so is tried first.
 */
export function chooseRecord(
  fields: readonly Field[],
  { rows, keys, translation, transcription, speaker, start, end }: Markers,
  reference?: string,
): string | undefined {
  const words = rows.get('words') ?? rows.get('morph');
  const taken = new Set([...keys.keys(), transcription, translation, speaker, start, end]);
  const pieces = new Map<string, Pieces>();
  for (const { marker } of fields) {
    if (marker === words) break;
    if (!taken.has(marker) && !marker.startsWith('_'))
      pieces.set(marker, { texts: 0, translations: 0 });
  }
  const finest: Pieces = { texts: 0, translations: 0 };
  const all = [finest, ...pieces.values()];
  for (const { marker } of fields) {
    const own = marker === words ? finest : pieces.get(marker);
    if (own) own.awaits = words;
    if (marker !== words && marker !== translation) continue;
    for (const piece of all.filter(({ awaits }) => awaits === marker)) {
      piece[marker === words ? 'texts' : 'translations']++;
      piece.awaits = marker === words ? translation : undefined;
    }
  }
  const most = Math.max(0, ...Array.from(pieces.values(), ({ texts }) => texts));
  // A marker that occurs once names the whole text, unless that is one sentence.
  if (most === 1 && (finest.translations || finest.texts) > 1) return undefined;
  const fitting = [...pieces].flatMap(([marker, { texts, translations }]) =>
    texts >= 0.55 * most && translations >= 0.8 * finest.translations ? marker : [],
  );
  return fitting.find((marker) => marker === reference) ?? fitting.at(0);
}
