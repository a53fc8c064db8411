// Finds the lines that are in the language itself: the text, its words and their morphs.
import type { Choice } from './choice.js';
import { best, FEW, type Line } from './lines.js';
import { namesWiderLanguage, USUAL } from './names.js';

/** A loose name for morphs, such as `parsed`, says nothing of a line that is full of labels. */
function formName(line: Line): number {
  const named = line.named('text', 'words', 'morph');
  return named < USUAL && line.profile.labels > 0.3 ? 0 : named;
}
const isPlain = (line: Line): boolean => line.isWording && line.profile.labels < 0.25;
const isEnglish = ({ profile }: Line): boolean => profile.english > 0.12;
const isOtherwiseNamed = (line: Line): boolean => line.hint.strength > formName(line);

/** Whether a line is named for a role, or has enough sentences to overrule a name for another. */
const mayBe = (line: Line, named: number, strongest = USUAL): boolean =>
  line.profile.filled >= FEW || line.hint.strength < strongest || named > 0;

/** How likely a line is to be in the language, whatever stands under it. */
function formScore(line: Line, lines: readonly Line[]): number {
  const { labels, english } = line.profile;
  const isRespelt = isPlain(line) && lines.some((other) => isPlain(other) && line.spells(other));
  const name = isOtherwiseNamed(line) ? -line.hint.strength : formName(line);
  // Of two spellings, one with gaps is the analysis, since a transcription has none.
  const isAnalysis = isRespelt && line.profile.hasGaps;
  return (
    Number(isRespelt) +
    Number(isAnalysis) +
    name +
    line.named('morph') / 10 -
    2 * labels -
    3 * english
  );
}

function glossedScore(upper: Line, lower: Line): number {
  const { cells, pieces = 0, coverage, trials } = upper.fit(lower);
  const { labels, categories } = lower.profile;
  const distance = lower.index - upper.index;
  return (
    (trials > 0 ? 2 : 1) * cells +
    pieces +
    coverage / 4 +
    2 * Math.min(labels, 0.4) -
    categories +
    lower.named('gloss') -
    formName(lower) +
    (distance > 0 ? 0.1 + 0.02 / distance : 0)
  );
}

/** The line that has glosses under it. */
function findGlossed({ roles, free }: Choice): Line | undefined {
  const given = [roles.morph, roles.words, roles.text].filter((line) => line !== undefined);
  const hasNamedForm = free.some((line) => formName(line) > USUAL && line.isWording);
  const forms = [
    ...given,
    ...free.filter(
      (line) => line.isWording && mayBe(line, formName(line), hasNamedForm ? 0.1 : USUAL),
    ),
  ];
  const lowers = roles.gloss
    ? [roles.gloss]
    : free.filter((line) => line.profile.numbers < 0.6 && (!formName(line) || mayBe(line, 0)));
  const [text] = given.filter(({ profile }) => profile.filled > 0);
  return best(forms, (upper) => {
    if (text && !given.includes(upper) && !upper.spells(text) && !formName(upper)) return -Infinity;
    const glosses = lowers.filter(
      (lower) => upper.carries(lower) && (lower.named('gloss') || !upper.spells(lower)),
    );
    if (glosses.length === 0) return -Infinity;
    return formScore(upper, forms) + Math.max(...glosses.map((one) => glossedScore(upper, one)));
  });
}

const segments = (line: Line, text: Line): boolean =>
  line.spells(text) && line.finerBy(text) > 1.04;

function findMorphs(choice: Choice, glossed: Line | undefined): Line | undefined {
  const { free, lines, roles } = choice;
  const texts = lines.filter(isPlain);
  // A name such as `is_segmented` or `parsed` may head a flag, or the glosses.
  const isLikely = (line: Line): boolean =>
    line.named('morph') > USUAL ||
    line.profile.filled === 0 ||
    texts.some((text) => line.spells(text)) ||
    (isPlain(line) && line.profile.types > Math.min(2, line.profile.filled - 1));
  const named = choice.named(
    'morph',
    free.filter((line) => line.named('morph') && isLikely(line)),
  );
  if (glossed && free.includes(glossed)) {
    if (glossed.named('morph') || texts.some((text) => segments(glossed, text))) return glossed;
    const isCut = (lower: Line): boolean =>
      lower.profile.labels > 0.05 &&
      (glossed.fit(lower).pieces ?? 0) >= 0.5 &&
      lower.finerBy(glossed) < 1.25;
    const isMarked = glossed.profile.affixes > 0.05 || lines.some(isCut);
    const hasText = texts.some((text) => text.spells(glossed));
    if (isMarked && !named && (hasText || !glossed.named('text', 'words'))) return glossed;
  }
  const text = glossed ?? roles.words ?? roles.text;
  const finer = free.filter(
    (line) =>
      line.profile.marks > 0.1 &&
      !isOtherwiseNamed(line) &&
      !line.named('text') &&
      (text ? [text] : texts).some((other) => segments(line, other) && formScore(other, texts) > 0),
  );
  return named ?? best(finer, ({ profile }) => profile.marks);
}

/** With nothing to respell, the text is the one line that could be it. */
function loneText(choice: Choice): Line | undefined {
  const { free, roles } = choice;
  const wordings = free.filter(
    (line) => line.isWording && !isOtherwiseNamed(line) && !isEnglish(line),
  );
  if (roles.morph) {
    // It may be in another script than its morphs.
    const { morph } = roles;
    const above = wordings.filter((line) => isPlain(line) && line.index < morph.index);
    const fitting = above.filter((line) => line.fit(morph).cells >= 0.5 && !line.profile.affixes);
    roles.text = fitting.at(0);
    if (fitting.length > 0) choice.doubt('text', fitting);
    return roles.text;
  }
  const longest = Math.max(...wordings.map(({ profile }) => profile.length));
  const long = wordings.filter(({ profile }) => profile.length * 2 > longest);
  const local = long.filter(({ name }) => !namesWiderLanguage(name));
  if (long.length === 1 || local.length === 1) return local.at(0) ?? long[0];
  throw choice.question('text', long.length > 1 ? long : choice.lines);
}

/** Gives the roles `text`, `words` and `morph`. The first two are often one line. */
export function chooseForms(choice: Choice): void {
  const { roles } = choice;
  const glossed = findGlossed(choice);
  roles.morph ??= findMorphs(choice, glossed);
  const { morph } = roles;
  const anchor = glossed ?? morph;
  const { free } = choice;
  const spellings = free.filter(
    (line) =>
      line === anchor ||
      (anchor && line.isWording && line.spells(anchor) && line.named('gloss') < USUAL),
  );
  roles.words ??= roles.text;
  const wordsScore = (line: Line): number =>
    morph && morph.profile.filled > 0
      ? line.spelling(morph) +
        line.fit(morph).coverage / 4 +
        Math.min(line.profile.filled / morph.profile.filled, 1) / 2 +
        (line.index < morph.index ? 0.1 + 0.1 / (morph.index - line.index) : 0) -
        (morph.finerBy(line) < 1.02 ? 0.2 : 0) -
        (isOtherwiseNamed(line) ? 0.3 : 0)
      : Number(line === anchor);
  roles.words ??= best(spellings, wordsScore);
  const usable = [...free, ...(roles.words ? [roles.words] : [])].filter(
    (line) =>
      (line.profile.numbers < 0.5 || line.isWording) && (line.profile.filled > 0 || !roles.words),
  );
  const candidates = [...new Set(usable)];
  roles.text ??= choice.named('text', candidates) ?? choice.named('words', candidates);
  if (!roles.text && spellings.length > 0) {
    const unnamed = spellings.filter((line) => line === roles.words || !isOtherwiseNamed(line));
    const fullest = Math.max(...unnamed.map(({ profile }) => profile.filled));
    const texts = unnamed.filter(({ profile }) => profile.filled * 2 > fullest);
    roles.text = texts.at(0);
    if (texts.length > 1) choice.doubt('text', texts);
  }
  roles.text ??= roles.words ?? loneText(choice);
  const { text } = roles;
  // Morphs will go under the last line that repeats the words.
  const isRepeat = (line: Line): boolean =>
    !!text &&
    line.index === text.index + 1 &&
    !isOtherwiseNamed(line) &&
    line.spells(text) &&
    text.fit(line).cells > 0.8;
  roles.words ??= choice.free.find(isRepeat) ?? text;
}
