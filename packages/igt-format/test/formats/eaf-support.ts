export type TierSpec = [id: string, parent?: string, constraint?: string, values?: string[]];

/** One sentence. Subdivisions divide their parent's first annotation; associations go one to one. */
export function eafOf(...tiers: TierSpec[]) {
  const xml = tiers.map(([id, parent, constraint, values = []], t) => {
    const p = tiers.findIndex(([name]) => name === parent);
    const annotations = values.map((value, i) => {
      const content = `<ANNOTATION_VALUE>${value}</ANNOTATION_VALUE>`;
      const isPart = constraint === 'Symbolic_Subdivision';
      const previous = isPart && i > 0 ? ` PREVIOUS_ANNOTATION="a${t}${i - 1}"` : '';
      return parent
        ? `<REF_ANNOTATION ANNOTATION_ID="a${t}${i}" ANNOTATION_REF="a${p}${isPart ? 0 : i}"${previous}>${content}</REF_ANNOTATION>`
        : `<ALIGNABLE_ANNOTATION ANNOTATION_ID="a${t}${i}" TIME_SLOT_REF1="ts1" TIME_SLOT_REF2="ts2">${content}</ALIGNABLE_ANNOTATION>`;
    });
    const body = annotations.map((annotation) => `<ANNOTATION>${annotation}</ANNOTATION>`).join('');
    return `<TIER TIER_ID="${id}" LINGUISTIC_TYPE_REF="lt${t}"${parent ? ` PARENT_REF="${parent}"` : ''}>${body}</TIER>`;
  });
  const types = tiers.map(
    ([, , constraint], t) =>
      `<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="lt${t}"${constraint ? ` CONSTRAINTS="${constraint}"` : ''}/>`,
  );
  const slots =
    '<TIME_SLOT TIME_SLOT_ID="ts1" TIME_VALUE="0"/><TIME_SLOT TIME_SLOT_ID="ts2" TIME_VALUE="9"/>';
  return `<ANNOTATION_DOCUMENT><HEADER/><TIME_ORDER>${slots}</TIME_ORDER>${xml.join('')}${types.join('')}</ANNOTATION_DOCUMENT>`;
}
export const [PARTS, ONE] = ['Symbolic_Subdivision', 'Symbolic_Association'];
export const top = (id: string, text = 'evler yandı'): TierSpec => [
  id,
  undefined,
  undefined,
  [text],
];

/** Gives every tier and type a meaningless name. */
export function renamed(source: string) {
  const names = new Map<string, string>();
  const pattern = /\b(TIER_ID|PARENT_REF|LINGUISTIC_TYPE_(?:REF|ID))="([^"]*)"/g;
  return source.replace(pattern, (_, attribute: string, name: string) => {
    const key = (attribute.startsWith('LING') ? 'y' : 'x') + name;
    if (!names.has(key)) names.set(key, key[0] + String(names.size));
    return `${attribute}="${names.get(key)}"`;
  });
}
