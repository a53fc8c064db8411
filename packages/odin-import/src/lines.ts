import { withoutCitation } from './clean.js';
import { referenceResolver } from './references.js';
import { XIGT_LIMITS, type XigtEntry, type XigtItem, type XigtTier } from './xigt.js';

/** ODIN's names for a line of the language, of glosses and of translation. */
export type Role = 'L' | 'G' | 'T';

export interface Line {
  role: Role;
  text: string;
  /** ODIN's secondary tags, such as `AC` (has a citation) and `CR` (corrupted). */
  tags: string[];
  /** A grammaticality mark that ODIN has moved out of the text. */
  judgment?: string;
  /** The line as it was found. ODIN's cleaning takes some first words for example numbers. */
  raw?: string;
}

const STATES = ['normalized', 'cleaned', 'raw'];
const OLDER_STATES = new Map([
  ['odin-norm', 'normalized'],
  ['odin-normalized', 'normalized'],
  ['odin-clean', 'cleaned'],
  ['odin-raw', 'raw'],
]);
const TIER_ROLES = new Map<string | undefined, Role>([
  ['phrases', 'L'],
  ['glosses', 'G'],
  ['translations', 'T'],
]);

const stateOf = ({ attributes: { type = '', state } }: XigtTier): string | undefined =>
  type === 'odin' ? state : OLDER_STATES.get(type);

const rawItems = ({ tiers }: XigtEntry): XigtItem[] =>
  tiers.find((tier) => stateOf(tier) === 'raw')?.items ?? [];

/** Parts a line that holds several tiers, as `a-kore   'I give'` does. */
function splitShared(text: string, roles: Role[]): string[] {
  if (roles.length === 1 || text.length > XIGT_LIMITS.lineCharacters) return [text];
  const trimmed = withoutCitation(text.trim());
  const quoted = roles.at(-1) === 'T' && /^(.*\S)\s+([`‘“"].*)$/.exec(trimmed);
  const parts = quoted
    ? [...(roles.length > 2 ? quoted[1].split(/\s{2,}/) : [quoted[1]]), quoted[2]]
    : trimmed.split(/\s{3,}/);
  const columns =
    parts.length > roles.length && /^\(?\w{1,3}[.)]$/.test(parts[0]) ? parts.slice(1) : parts;
  return columns.length === roles.length ? columns : [];
}

/** ODIN's cleaning takes the start of `(s)he` for a letter, and a glottal stop for a quote. */
function withRaw(line: Line, raw: string): Line {
  let text = line.text.trim();
  if (line.role === 'T' && /^\W*\(s\)he/i.test(raw) && text.startsWith('he')) text = `(s)${text}`;
  const endsInApostrophe = /\p{L}'$/u.test(raw.trimEnd()) && !/(?:^|\s)[`'"]/.test(raw);
  if (line.role === 'L' && endsInApostrophe && /\p{L}$/u.test(text)) text += "'";
  return { ...line, text, raw };
}

function linesOfItem({ attributes }: XigtItem, text: string, raw?: string): Line[] {
  const [primary, ...tags] = (attributes.tag ?? '').split('+');
  if (!/^[LGT](?:-[LGT])*$/.test(primary)) return [];
  const roles = primary.split('-') as Role[];
  return splitShared(text, roles)
    .map((part, i) => ({ role: roles[i], text: part, tags, judgment: attributes.judgment }))
    .map((line) => (roles.length === 1 && raw ? withRaw(line, raw) : line))
    .filter((line) => line.text.trim() !== '');
}

/** A Xigt file without ODIN's lines may still have a phrase, glosses and a translation. */
function structuralItems({ tiers }: XigtEntry, resolve: (item: XigtItem) => string): XigtItem[] {
  return [...TIER_ROLES].flatMap(([type, tag]) => {
    const items = tiers.find((tier) => tier.attributes.type === type)?.items ?? [];
    const judgment = items[0]?.attributes.judgment;
    return { attributes: { tag, judgment }, text: items.map(resolve).join(' ') };
  });
}

/**
 * An entry's lines from its most processed tier: normalised, else cleaned, else raw. Returns
 * `undefined` if a reference that they need cannot be resolved.
 */
export function bestLines(entry: XigtEntry): Line[] | undefined {
  const resolver = referenceResolver(entry);
  let isBroken = false as boolean;
  const resolve = (item: XigtItem): string => {
    const text = resolver(item);
    isBroken ||= text === undefined;
    return text ?? '';
  };
  const tier = STATES.map((state) =>
    entry.tiers.find((candidate) => stateOf(candidate) === state && candidate.items.length > 0),
  ).find(Boolean);

  // In the older dialect, the structural tiers select the part of a line that is the example.
  const selections = new Map<string | undefined, XigtItem[]>();
  for (const { attributes, items } of entry.tiers) {
    for (const item of TIER_ROLES.has(attributes.type) ? items : []) {
      const id = /^([^[]+)\[\d*:\d*\]$/.exec(item.attributes.content ?? '')?.[1];
      if (id && !selections.get(id)?.push(item)) selections.set(id, [item]);
    }
  }
  const rawTexts = new Map(rawItems(entry).map(({ attributes, text }) => [attributes.line, text]));
  rawTexts.delete(undefined);
  const lines = (tier?.items ?? structuralItems(entry, resolve)).flatMap((item) => {
    const selected = selections.get(item.attributes.id);
    const isOneTier = selected?.length === 1 && !item.attributes.tag?.includes('-');
    const text = resolve(isOneTier ? selected[0] : item);
    return linesOfItem(item, text, rawTexts.get(item.attributes.line));
  });
  return isBroken ? undefined : lines;
}

/** The language lines as they were found, since cleaning sometimes loses an asterisk. */
export function rawLanguageLines(entry: XigtEntry): string[] {
  return rawItems(entry)
    .filter(({ attributes: { tag = '' } }) => tag.startsWith('L') && !tag.includes('AL'))
    .map(({ text }) => text);
}
