export interface FreeLine {
  translation?: string;
  /** What follows the closing quotation mark, such as where the example was recorded. */
  source?: string;
}

/** Some introduce their translation, as in `Intended: ‘…’`. */
const OPENING =
  /^(?:\(?[\p{L} ]{2,25}[:.]\)?\s+|\[[^\]]{2,200}\]\s+(?=[‘`“])|[=≈]\s*|[*#(]\s?)?(``|[‘`'"“„‚«‹ʻ’”])/u;
const CLOSERS =
  /(?:''|[’'"”“‘»›ʼ´])(?=[.,;!?]?\d{0,3}\s*(?:$|[()[{/—–‘“]|(?:[Ll]it|[Oo]r|OR|i\.e)\b))/g;
/** Where neither a bracket nor the line's end follows, as before a bare citation. */
const LOOSE_CLOSERS = /[”»"](?=\s)|(?<=[.?!])['’](?=\s)/g;
const DOUBLE = /["“”„«»]|''|``/;
const INNER_OPENING = /[‘“„«`]|(?:^|[\s(])['"]/;

export const startsQuotation = (text: string): boolean => OPENING.test(text);

/** Whether a quotation that the text starts is also ended in it. */
export const endsQuotation = (text: string): boolean => text.slice(1).search(CLOSERS) >= 0;

/** Takes the quotation marks off a free translation, and sets apart what follows it. */
export function parseFreeLine(line: string): FreeLine {
  const text = line.replace(/\s+/g, ' ').trim();
  const opening = OPENING.exec(text);
  if (!opening) return /[\p{L}\p{N}]/u.test(text) ? { translation: text } : {};
  const body = text.slice(opening[0].length);
  const all = [...body.matchAll(CLOSERS)].slice(0, 20);
  const alike = all.filter(([mark]) => DOUBLE.test(mark) === DOUBLE.test(opening[1]));
  const closers = alike.length > 0 ? alike : all;
  const isLast = (i: number): boolean => i === closers.length - 1;
  // In `‘a’ or ‘b’` the first quotation is the translation; in `‘he said ‘go’ (twice)’`, all is.
  const closer = closers.find(
    ({ index }, i) =>
      isLast(i) ||
      (!INNER_OPENING.test(body.slice(0, index)) && INNER_OPENING.test(body.slice(index + 1))),
  );
  const end = closer?.index ?? [...body.matchAll(LOOSE_CLOSERS)].at(-1)?.index ?? body.length;
  const source = body.slice(end + (closer?.[0].length ?? 1)).replace(/^[.,;!?\s]+/, '');
  const translation = body.slice(0, end).trim();
  return { ...(translation && { translation }), ...(source && { source }) };
}
