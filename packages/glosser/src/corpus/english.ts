// Most glosses are English, whatever the language described. These tables only propose
// candidates and features: in a corpus glossed in another language they never match.

const IRREGULAR = `be am is are was were been being|have has had having|do does did done
go goes went gone|say said|get got gotten|make made|know knew known|think thought|take took taken
see saw seen|come came|find found|give gave given|tell told|become became|leave left|feel felt
bring brought|begin began begun|keep kept|hold held|write wrote written|stand stood|hear heard
mean meant|meet met|run ran|pay paid|sit sat|speak spoke spoken|lie lying lain|lay laid|lead led
grow grew grown|lose lost|fall fell fallen|send sent|build built|understand understood
draw drew drawn|break broke broken|spend spent|rise rose risen|drive drove driven|buy bought
wear wore worn|choose chose chosen|seek sought|throw threw thrown|catch caught|win won
forget forgot forgotten|sell sold|fight fought|eat ate eaten|teach taught|sing sang sung
strike struck|hang hung|shake shook shaken|ride rode ridden|feed fed|shoot shot|drink drank drunk
fly flew flown flies|hide hid hidden|sleep slept|wake woke woken|steal stole stolen|bite bit bitten
blow blew blown|dig dug|swim swam swum|tear tore torn|stick stuck|weave wove woven|flee fled
freeze froze frozen|sink sank sunk|sweep swept|weep wept|bend bent|bind bound|light lit|burn burnt
learn learnt|shine shone|spin spun|swear swore sworn|beat beaten|show shown|die died dying
tie tied tying|use used using|can could|man men|woman women|child children|foot feet|tooth teeth
mouse mice|goose geese|ox oxen|wife wives|knife knives|leaf leaves|wolf wolves|calf calves
thief thieves|good better best|bad worse worst|mother mom mum|father dad`;

const LEMMAS = new Map(
  IRREGULAR.split(/[|\n]/).flatMap((row) => {
    const [lemma, ...forms] = row.split(' ');
    return forms.map((form) => [form, lemma] as const);
  }),
);

const FUNCTION_WORDS = new Set(
  `a an the and or but so if as of to in on at by for from with into onto than that this these those
  i me my you your he him his she her it its we us our they them their there then am is are was
  were be been being has have had do does did will would shall should not no who which what when`.split(
    /\s+/,
  ),
);

export function isFunctionWord(word: string): boolean {
  return FUNCTION_WORDS.has(word.replace(/['’].*/, ''));
}

function withoutVerbEnding(stem: string): string {
  if (/([^aeioulsfz])\1$/.test(stem) && stem.length > 3) return stem.slice(0, -1);
  const lostSilentE =
    /^[^aeiou]*[aeiou][^aeiouwxy]$|([cuv]|[^z]z|[^s]s|[^aeioulr]l|[^n]g|[^aeo]at|[^aeiou][aiu]r|[^aeiou][aiou][dk])$/;
  return lostSilentE.test(stem) ? `${stem}e` : stem;
}

/** A likely dictionary form of a lower-case word. */
export function englishLemma(inflected: string): string {
  const word = inflected.replace(/n['’]t$|['’](s|ll|re|ve|d|m)$/, '');
  const irregular = LEMMAS.get(word);
  if (irregular) return irregular;
  if (/..ie[sd]$/.test(word)) return `${word.slice(0, -3)}y`;
  if (/(ss|sh|ch|x)es$/.test(word)) return word.slice(0, -2);
  if (/..[^sui]s$/.test(word)) return word.slice(0, -1);
  const stem = /^(.*[aeiouy].*)(?:(?<!e)ed|(?<!th)ing)$/.exec(word)?.[1];
  return stem ? withoutVerbEnding(stem) : word || inflected;
}
