// Decides what each marker, tier or column holds: by what lines up with what, which line spells the
// text, which has labels and which is prose. Names break ties.
import type { Problem } from '@glosskit/core';
import type { TierOptions } from '../choices.js';
import { Choice } from './choice.js';
import { chooseFacts, chooseUnnamedFacts } from './facts.js';
import { chooseForms } from './forms.js';
import { chooseLabels } from './labels.js';
import { best, FEW, Line, type LinesUp, type TierSample } from './lines.js';
import { hintOf, USUAL, type Role } from './names.js';

export { TIER_OPTIONS } from './choice.js';
export { sampleOf, type LinesUp, type TierSample } from './lines.js';
export { hintOf, keyOf, USUAL, type Hint, type Role } from './names.js';
export { profileOf, type Cells, type Profile } from './profile.js';
export { lettersOf, SAME_WORDS, similarity, spelling } from './spelling.js';

/** Pairs of lines are compared, so only this many are, the named and the fullest first. */
const MOST_COMPARED = 60;

/**
 * The name of the tier for each role. `words` is the line that the morphs stand under: the same as
 * `text` unless the file has both. A file of morphs alone has neither.
 */
export interface ChosenTiers extends Partial<Record<Role, string>> {
  /** Other lines with a value for each morph, and for each word. */
  morphLines: string[];
  wordLines: string[];
  /** The choices that are only the likeliest. */
  problems: Problem[];
}

export interface TierContext {
  /** What the format calls a tier, for messages. */
  noun: string;
  linesUp?: LinesUp;
}

/** In a few sentences anything can line up by chance, so a usual name stands unless it is absurd. */
function trustNames(choice: Choice): void {
  const { roles } = choice;
  const named = (role: Role): Line | undefined => {
    const line = choice.named(role);
    const filled = line?.profile.filled ?? 0;
    return line && line.named(role) > USUAL && filled > 0 && filled < FEW ? line : undefined;
  };
  const isProse = ({ profile }: Line): boolean =>
    profile.labels === 0 && profile.english > 0.2 && profile.length > 2;
  const [gloss, translation] = [named('gloss'), named('translation')];
  const hasGloss = choice.named('gloss') !== undefined;
  roles.morph ??= named('morph');
  if (gloss && !isProse(gloss)) roles.gloss ??= gloss;
  if (translation && (hasGloss || translation.profile.labels < 0.2))
    roles.translation ??= translation;
}

function chooseTranslation(choice: Choice): void {
  const { roles, free } = choice;
  const text = roles.text ?? roles.morph;
  if (roles.translation || !text) return;
  const named = free.filter((line) => line.named('translation'));
  const filled = named.filter((line) => line.profile.filled > 0 && !line.spells(text));
  const prose = free.filter(
    (line) =>
      line.isWording &&
      !line.named('note', 'other', 'id', 'words', 'morph') &&
      !(line.named('text') && text.fit(line).cells > 0.7) &&
      line.profile.labels < 0.15 &&
      line.profile.length > Math.max(text.profile.length / 2, 0.9) &&
      line.profile.types > Math.min(line.profile.filled / 2, line.profile.filled - 1) &&
      !line.spells(text),
  );
  const fullest = Math.max(...[...prose, ...filled].map(({ profile }) => profile.filled));
  const isUsual = (line: Line): boolean => line.profile.filled * 4 >= fullest;
  const usual = prose.filter(
    (line) => isUsual(line) && line.profile.filled * 10 >= text.profile.filled,
  );
  const score = (line: Line): number =>
    line.named('translation') +
    Math.min(line.profile.english, 0.2) +
    line.profile.filled / fullest / 10;
  roles.translation =
    choice.named('translation', filled.filter(isUsual)) ?? best(filled.filter(isUsual), score);
  if (roles.translation) return;
  roles.translation = best(usual, score) ?? filled.at(0) ?? named.at(0);
  const isMisnamed = !!roles.translation?.named('text');
  if (prose.length > 1 || prose.length > usual.length || isMisnamed)
    choice.doubt('translation', prose);
}

/** Throws a question where the text or the glosses could be in several places. */
export function chooseTiers(
  tiers: readonly TierSample[],
  options: TierOptions,
  { noun, linesUp }: TierContext,
): ChosenTiers {
  const given = new Set(Object.values(options));
  const weightOf = ({ name, cells }: TierSample): number =>
    (given.has(name) ? 2 : Number(hintOf(name).strength > USUAL)) * cells.length +
    cells.filter((own) => own.length > 0).length;
  const weights = new Map(tiers.map((tier) => [tier, weightOf(tier)]));
  const compared = new Set(
    tiers
      .toSorted((a, b) => Number(weights.get(b)) - Number(weights.get(a)))
      .slice(0, MOST_COMPARED),
  );
  const lines = tiers.map(
    (tier, i) => new Line(compared.has(tier) ? tier : { ...tier, cells: [] }, i, linesUp),
  );
  const choice = new Choice(lines, options, noun);
  trustNames(choice);
  chooseFacts(choice);
  chooseForms(choice);
  chooseLabels(choice);
  chooseTranslation(choice);
  chooseUnnamedFacts(choice);
  choice.roles.id =
    choice.named('id') ?? choice.free.find((line) => line.isReference && !line.named('note'));
  const names = Object.entries(choice.roles).flatMap(([role, line]: [string, Line?]) =>
    line ? [[role, line.name] as const] : [],
  );
  return {
    ...Object.fromEntries(names),
    morphLines: choice.morphLines.map(({ name }) => name),
    wordLines: choice.wordLines.map(({ name }) => name),
    problems: choice.problems,
  };
}
