import { XIGT_LIMITS, type XigtEntry, type XigtItem } from './xigt.js';

const SELECTION = /([,+]?)\s*([^\s,+[\]]+)(?:\[([^\]]*)\])?/g;
const SPAN = /([,+]?)\s*(-?\d*):(-?\d*)/g;
const MOST_HOPS = 20;

/**
 * Returns a function that gives an item's text: its own, or what its reference selects, such as
 * `c2[0:12]` or `w1[0:2]+w2,w3`. A comma joins with a space and a plus without; offsets count
 * code points. A reference that is dangling, circular or too long gives `undefined`.
 */
export function referenceResolver({ tiers }: XigtEntry): (item: XigtItem) => string | undefined {
  const byId = new Map(
    tiers.flatMap(({ items }) => items.map((item) => [item.attributes.id, item])),
  );
  const resolved = new Map<XigtItem, string | undefined>();
  const joiner = (operator: string): string => (operator === ',' ? ' ' : '');

  function select(expression: string, hops: number): string | undefined {
    let text = '';
    for (const [, operator, id, spans = '0:'] of expression.matchAll(SELECTION)) {
      const target = byId.get(id);
      const whole = target && resolve(target, hops + 1);
      if (whole === undefined || whole.length > XIGT_LIMITS.lineCharacters) return undefined;
      const points = [...whole];
      text += joiner(operator);
      for (const [, between, start, end] of spans.matchAll(SPAN)) {
        text +=
          joiner(between) + points.slice(Number(start), end ? Number(end) : undefined).join('');
        if (text.length > XIGT_LIMITS.lineCharacters) return undefined;
      }
    }
    return text;
  }

  function resolve(item: XigtItem, hops: number): string | undefined {
    const reference = item.attributes.content ?? item.attributes.segmentation;
    if (item.text.trim() !== '' || reference === undefined) return item.text;
    if (!resolved.has(item) && hops < MOST_HOPS) {
      resolved.set(item, undefined);
      resolved.set(item, select(reference, hops));
    }
    return resolved.get(item);
  }
  return (item) => resolve(item, 0);
}
