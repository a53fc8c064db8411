import { fitDictionary, toLexicalEntries } from '@glosskit/dict-postcorrect';
import { readDictionary } from '@glosskit/dict-postcorrect/node';

const lexical = async (source, options?) =>
  toLexicalEntries(fitDictionary(await readDictionary(source, options), []));

test('a LIFT entry keeps its homograph number, type, category and exact glosses', async () => {
  const source = `<lift><entry order="2"><lexical-unit><form lang="qaa"><text>lisa</text></form></lexical-unit>
    <trait name="morph-type" value="stem"/><sense><grammatical-info value="Noun"/>
    <gloss lang="en"><text>blouse; shirt</text></gloss><gloss lang="es"><text>blusa</text></gloss>
    </sense></entry></lift>`;
  const sense = { gloss: 'blouse; shirt', glosses: ['blouse', 'shirt'], category: 'Noun' };
  const entry = { headword: 'lisa', homograph: '2', morphType: 'stem' };
  const senses = [{ ...sense, lines: { 'gls-es': 'blusa' } }];
  expect(await lexical(source)).toMatchObject([{ ...entry, senses }]);
  expect(await lexical(source, { glossLanguage: 'en' })).toMatchObject([{ ...entry, senses }]);
});

test('an SFM category holds for the senses below it, and a semicolon starts a gloss', async () => {
  const [entry] = await lexical(
    '\\lx goro\n\\hm 1\n\\ps n\n\\ge goat; kid\n\\gn cabra; cabrito\n\\ps v\n\\de to bleat',
  );
  expect(entry.homograph).toBe('1');
  expect(entry.senses).toEqual([
    { gloss: 'goat', glosses: ['goat'], category: 'n', lines: { gn: 'cabra' } },
    { gloss: 'kid', glosses: ['kid'], category: 'n', lines: { gn: 'cabrito' } },
    { glosses: ['bleat'], category: 'v' },
  ]);
});

test("a word list's marks give the morph types", async () => {
  const entries = await lexical('word,gloss,pos\ntamo,dog,n\n-ni,PL,sfx\nku=,1SG,pro');
  expect(entries.map((e) => [e.headword, e.forms[0], e.morphType, e.senses?.[0].category])).toEqual(
    [
      ['tamo', 'tamo', undefined, 'n'],
      ['-ni', 'ni', 'suffix', 'sfx'],
      ['ku=', 'ku', 'proclitic', 'pro'],
    ],
  );
});
