// Sorts the lines that stand under the words or morphs: glosses, parts of speech and others.
import type { Choice } from './choice.js';
import { FEW, type Line } from './lines.js';
import { USUAL } from './names.js';

function isUnderWords(line: Line, morph: Line, words: Line | undefined): boolean {
  if (line.named('meaning', 'wordPartOfSpeech')) return true;
  if (line.named('gloss') > USUAL && morph.carries(line)) return false;
  const { cells, pieces } = morph.fit(line);
  // Where a cell holds a whole word, only the boundaries in it can tell.
  const holdsWords = morph.profile.affixes <= 0.8 * morph.profile.marks;
  if (holdsWords && pieces !== undefined) return pieces < 0.5 && !line.named('gloss');
  if (line.profile.affixes > 0.05 && !words?.profile.affixes) return false;
  const advantage = words ? words.fit(line).cells - cells : 0;
  if (Math.abs(advantage) > 0.05) return advantage > 0;
  return line.index < morph.index && !line.named('gloss', 'partOfSpeech');
}

/** Glosses vary about as much as what they gloss. Classes and codes are few. */
function varietyOf(line: Line, upper: Line): number {
  const coverage = Math.max(upper.fit(line).coverage, 0.01);
  return line.profile.types / (upper.profile.types * coverage || 1);
}

const isCategory = (line: Line): boolean => line.profile.categories >= 0.5;

/** The lines that could be glosses of `upper`. */
function glossesAmong(lines: readonly Line[], upper: Line): Line[] {
  const possible = lines.filter((line) => {
    const { categories, filled } = line.profile;
    if (line.named('gloss') > USUAL && (categories < 0.8 || filled < FEW)) return true;
    const least = line.named('partOfSpeech', 'wordPartOfSpeech') ? 0.7 : 0.3;
    return (
      !isCategory(line) &&
      line.profile.numbers < 0.6 &&
      !upper.spells(line) &&
      varietyOf(line, upper) >= least
    );
  });
  const most = Math.max(...possible.map((line) => Math.min(varietyOf(line, upper), 1)));
  const varied = possible.filter(
    (line) => line.named('gloss') > USUAL || varietyOf(line, upper) * 1.5 > most,
  );
  const unnamed = varied.filter((line) => !line.hint.role || line.named('gloss', 'meaning'));
  return unnamed.length > 0 ? unnamed : varied;
}

function chooseGloss(choice: Choice, lines: readonly Line[], upper: Line): Line | undefined {
  const candidates = glossesAmong(lines, upper);
  const named = candidates.filter((line) => line.named('gloss'));
  const english = named.filter(({ hint }) => hint.isEnglish);
  const chosen = choice.named('gloss', named) ?? (english.length === 1 ? english[0] : undefined);
  if (chosen ?? candidates.length < 2) return chosen ?? candidates.at(0);
  throw choice.question('gloss', named.length > 1 ? named : candidates);
}

function choosePartOfSpeech(choice: Choice, lines: readonly Line[], upper: Line): void {
  const { roles } = choice;
  roles.partOfSpeech ??= choice.named('partOfSpeech', lines);
  if (roles.partOfSpeech) return;
  const classes = lines.filter(isCategory);
  roles.partOfSpeech = classes.at(0);
  const few = lines.filter(
    (line) => !line.hint.role && line.profile.numbers < 0.5 && varietyOf(line, upper) < 0.8,
  );
  if (classes.length > 1) choice.doubt('partOfSpeech', classes);
  else if (classes.length === 0 && few.length > 0) choice.doubt('partOfSpeech', few);
}

/** Gives a role to every line that lines up with the words or morphs. */
export function chooseLabels(choice: Choice): void {
  const { roles } = choice;
  const { words } = roles;
  const morph = roles.morph?.profile.filled ? roles.morph : undefined;
  const upper = morph ?? words;
  if (!upper) return;
  const aligned = choice.free.filter((line) => upper.carries(line) || words?.carries(line));
  const wordLevel = new Set(aligned.filter((line) => morph && isUnderWords(line, morph, words)));
  const under = (isWordLevel: boolean): Line[] =>
    choice.free.filter((line) => aligned.includes(line) && wordLevel.has(line) === isWordLevel);
  // Glosses with spaces miscount, so a usual name is enough for a line of the words.
  const namable = (): Line[] =>
    choice.free.filter(
      (line) => aligned.includes(line) || line.hint.strength > USUAL || line.profile.filled === 0,
    );

  const glosses = under(false).filter((line) => !line.named('meaning') || !morph);
  roles.gloss ??= chooseGloss(choice, glosses, upper);
  roles.gloss ??= choice.named(
    'gloss',
    choice.free.filter(
      (line) => !wordLevel.has(line) && line.profile.sentences < 0.5 && line.profile.english < 0.15,
    ),
  );
  // Labels over whole words are the glosses after all, if the morphs have none.
  const labelled = under(true).filter(
    (line) =>
      line.profile.labels + line.profile.marks > 0.1 &&
      !line.named('meaning') &&
      line.index > upper.index &&
      upper.carries(line),
  );
  roles.gloss ??= chooseGloss(choice, labelled, upper);
  const meanings = words && morph ? glossesAmong(under(true), words) : [];
  roles.meaning =
    choice.named('meaning', namable()) ??
    choice.named('gloss', meanings) ??
    (meanings.length === 1 && !meanings[0].hint.role && meanings[0].profile.labels < 0.3
      ? meanings[0]
      : undefined);
  roles.wordPartOfSpeech =
    choice.named('wordPartOfSpeech', namable()) ??
    choice.named('partOfSpeech', under(true)) ??
    under(true).find(isCategory);
  choosePartOfSpeech(choice, under(false), upper);
  roles.partOfSpeech ??= choice.named(
    'partOfSpeech',
    choice.free.filter((line) => !wordLevel.has(line)),
  );
  const [forMorphs, forWords] = [under(false), under(true)];
  choice.wordLines.push(...forWords);
  (morph ? choice.morphLines : choice.wordLines).push(...forMorphs);
}
