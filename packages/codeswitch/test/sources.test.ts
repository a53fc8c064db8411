import * as codeswitch from '@glosskit/codeswitch';

const { loadTagger, tokenize, trainTagger, worthCorrecting } = codeswitch;
const combined = (starts: string, ends: string) =>
  starts.split(' ').flatMap((start) =>
    ends
      .split(' ')
      .map((end) => start + end)
      .concat(start),
  );
const guarani = combined("kuarahy ykua mitã ñe'ẽ kyhyje tuguy jaguarete", 'kuéra pe gui');
const spanish = combined('mercado libro camino trabajo profesor celular banco', 's');
const english = combined('thought night which strength knight weight', 's');
const languages = { gn: guarani.join('\n'), es: spanish.join('\n'), en: english.join('\n') };
const tagger = await trainTagger([], { languages });

const labels = async (own: codeswitch.Tagger, text: string) =>
  (await own.tag([tokenize(text)]))[0].tokens.map(({ language }) => language).join(' ');

test('word lists alone tell three languages, mixed words, names and the rest', async () => {
  const text = 'ykuape mercados, thought bancokuéra kuarahy Fatima 12';
  expect(await labels(tagger, text)).toBe('gn es other en mix gn ne other');
  expect(await labels(loadTagger(tagger.save()), text)).toBe(await labels(tagger, text));
});

test('a word that two languages have takes the language of its neighbours', async () => {
  const shared = await trainTagger([], {
    languages: { gn: `${languages.gn}\nla`, es: `${languages.es}\nla` },
  });
  expect(await labels(shared, 'ykua la mitã')).toBe('gn gn gn');
  expect(await labels(shared, 'libro la banco')).toBe('es es es');
});

test("a language's own text may quote the other", async () => {
  const lines = guarani.map((word, at) => `${word} ${guarani.at(at - 1)} ${guarani.at(at - 9)}`);
  const text = [...lines, 'mercado libro camino', 'banco trabajos'].join('\n');
  const own = await trainTagger([], { languages: { gn: text, es: languages.es } });
  expect(await labels(own, 'ykua mercado mitã')).toBe('gn es gn');
});

test('a correction is learnt, and a language that it lacks is not forgotten', async () => {
  expect(await labels(tagger, 'ykua bancos')).toBe('gn es');
  const { sentences } = codeswitch.readLabelledCorpus('1\tmitã\tgn\n2\tbancos\tgn\n3\tlibro\tes\n');
  const taught = loadTagger((await trainTagger(sentences, { languages })).save());
  expect(await labels(taught, 'ykua bancos night')).toBe('gn gn en');
});

test.each([
  [{ gn: 'a' }, 'only one language'],
  [{ gn: 'a', es: '12' }, 'es has no words'],
  [{ gn: 'a', other: 'b' }, 'cannot name a language'],
])('%j is refused', (own, message) =>
  expect(trainTagger([], { languages: own })).rejects.toThrow(message),
);

test('the sentences worth correcting are doubtful, and do not repeat one doubt', () => {
  const guessed = (text: string, confidence: number) => {
    const { tokens } = tokenize(text);
    const labelled = {
      language: 'gn',
      guess: { language: 'gn' },
      confidence: { language: confidence },
    };
    return { text, tokens: tokens.map((token) => ({ ...token, ...labelled })) };
  };
  const sentences = [
    guessed('sure', 0.99),
    guessed('pio', 0.5),
    guessed('Pio', 0.5),
    guessed('la', 0.7),
    codeswitch.approved(guessed('done', 0.1)),
  ];
  expect(worthCorrecting(sentences).map(({ index }) => index)).toEqual([1, 3, 0, 2]);
  expect(worthCorrecting(sentences, 1)).toMatchObject([{ expectedErrors: 0.5 }]);
  const copies = [guessed('done', 0.1), guessed('new', 0.5), guessed('new', 0.5), sentences[4]];
  expect(worthCorrecting(copies).map(({ index }) => index)).toEqual([1]);
});
