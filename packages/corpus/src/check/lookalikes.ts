import { entryIn } from '../tally.js';
import { finding, times, type Finding } from './finding.js';
import { asWritten, type Token, type Usage } from './usage.js';

/** The characters of each group cannot be told apart in most fonts. */
const GROUPS = `AΑА BΒВ CС EΕЕ HΗН IΙІӀ JЈ KΚК MΜМ NΝ OΟО PΡР SЅ TΤТ XΧХ YΥУ ZΖ aа cс eе iіӏ jј oοо
  pр sѕ xх yу gɡ əǝә ɛε ɣγ ∅Øø '’ʼꞌ ‘ʻ :꞉ ·ꞏ∙`.split(/\s+/);

const PLAIN = new Map(GROUPS.flatMap((group) => [...group].map((sign) => [sign, group[0]])));
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]/g;

/** The spelling under which lookalikes meet. */
export function appearanceOf(text: string): string {
  return text.replace(INVISIBLE, '').replace(/[^ -~]/g, (sign) => PLAIN.get(sign) ?? sign);
}

function codeOf(sign: string): string {
  return `U+${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Names the first character in which two spellings that look alike differ. */
export function lookalikeReason(odd: string, usual: string): string {
  let at = 0;
  while (at < odd.length && odd[at] === usual[at]) at++;
  const named = (sign = ''): string => {
    if (sign === '') return 'nothing';
    return appearanceOf(sign) === '' ? `an invisible ${codeOf(sign)}` : `${sign} (${codeOf(sign)})`;
  };
  return `"${odd}" has ${named(odd[at])} where "${usual}" has ${named(usual[at])}.`;
}

/** Finds a morph that looks the same as a commoner one with its gloss, but is spelt otherwise. */
export function lookalikeForms(usage: Usage): Finding[] {
  const findings: Finding[] = [];
  for (const [gloss, forms] of usage.byGloss) {
    if (forms.size === 1) continue;
    const twins = new Map<string, Token[][]>();
    for (const [form, tokens] of forms) entryIn(twins, appearanceOf(form), () => []).push(tokens);
    for (const group of twins.values()) {
      const [usual, ...others] = group.sort((a, b) => b.length - a.length);
      for (const odd of others) {
        const [form, suggestion] = [odd, usual].map(([token]) => asWritten(token).form);
        const counts = `The first is used ${times(odd.length)}, and the second ${times(usual.length)}.`;
        findings.push(
          finding(['form', odd[0].form, gloss], odd, {
            kind: 'lookalike',
            score: 0.9,
            form,
            gloss: asWritten(odd[0]).gloss,
            replaces: 'form',
            suggestion,
            reason: `${lookalikeReason(odd[0].form, usual[0].form)} ${counts}`,
            usualCount: usual.length,
          }),
        );
      }
    }
  }
  return findings;
}
