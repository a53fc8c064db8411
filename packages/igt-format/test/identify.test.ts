import { assertKind, identify } from '@glosskit/igt-format/identify';
import { zipSync } from 'fflate';
import { readFixture } from '#test/data';

const utf8 = (text: string) => new TextEncoder().encode(text);
const raw = (text: string) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const zip = (name: string) => zipSync({ [name]: utf8('x') });
const TEXT_GRID = 'File type = "ooTextFile"\nObject class = "TextGrid"\n';
const OLE = raw('\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1');

test.each([
  ['Praat TextGrid', utf8(TEXT_GRID), '', 'Import'],
  ['Praat TextGrid', Buffer.from(`\uFEFF${TEXT_GRID}`, 'utf16le').swap16(), '', 'Import'],
  ['CHAT', utf8('@UTF8\r\n@Begin\r\n*CHI:\ttavo .'), '', 'Import'],
  ['EXMARaLDA', utf8('<?xml version="1.0"?><!-- <a> --><basic-transcription>'), '', 'ELAN'],
  ['Pangloss', utf8('<!DOCTYPE TEXT SYSTEM "a.dtd">\n<TEXT id="a">'), '', 'spreadsheet'],
  ['PDF', raw('%PDF-1.7\n\xE2\xE3'), '', 'Word'],
  ['old Excel', OLE, 'a.XLS', '.xlsx'],
  ['old Word', OLE, 'a.doc', '.docx'],
  ['password', OLE, 'a.xlsx', 'without a password'],
  ['FLEx backup', zip('Sena.fwdata'), '', 'FLExText'],
  ['zip archive', zip('a.txt'), '', 'Unpack'],
  ['cut short', zip('xl/workbook.xml').subarray(0, 60), '', 'again'],
  ['Rich Text', utf8('{\\rtf1\\ansi a}'), '', '.docx'],
  ['recording', raw('RIFF\0\0\0\0WAVEfmt '), '', 'transcription'],
  ['binary file', raw('\x01\0\0\0\x02'), '', 'Export'],
  ['a model', raw('GLOSSKIT glosser 1 9 00000000\n'), '', 'Give a text'],
])('names %s, with the way out', (name, bytes, file, remedy) => {
  expect(() => assertKind(bytes, 'text', file)).toThrow(
    expect.objectContaining({
      message: expect.stringContaining(name),
      remedy: expect.stringContaining(remedy),
    }),
  );
});

test.each([
  readFixture('dictionaries/lexicon.lift'),
  readFixture('dictionaries/lexicon.sfm'),
  readFixture('dictionaries/lexicon.csv'),
  '\\le zoru\n\\ps n\n\\dfe goat\n\n\\le bale\n\\ps n\n\\dfe frog\n',
  'My words\n\nword;gloss\ntamo;dog\n-ni;PL\n',
])('knows a dictionary %#', (source) => {
  expect(identify(utf8(`\uFEFF${source}`)).kind).toBe('dictionary');
  expect(() => assertKind(source, 'text')).toThrow('not a text');
});

test.each([
  ...['conllu', 'csv', 'eaf', 'flextext', 'toolbox.txt'].map((type) =>
    readFixture(`formats/story.${type}`),
  ),
  '\\t ev\n\\g house\n\n\\t gel\n\\g come\n',
  '\\a story1\n\\b ev\n\n\\a story2\n\\b gel\n',
  '\\ref 1\n\\tx evler\n\\lx ev -ler\n\\ge house -PL\n',
  'form,gloss\nev-ler,house-PL\ngel-di,come-PST\n',
  'form,gloss\nev geldi,house came\n',
  '\\chapter{Nouns}\n\\label{a}\n\\ea\n\\gll a\\\\\n\\z\n\\ea\n\\gll b\\\\\n\\z\n',
  'a\0b\0c\0',
  '\\gll ev\\\\\n\\glt a\n\\gll gel\\\\\n\\glt b\n',
])('takes a text for one %#', (source) => expect(identify(utf8(source)).kind).toBe('text'));

test('names a text that is given as a dictionary', () => {
  expect(() => assertKind(readFixture('formats/story.eaf'), 'dictionary')).toThrow(
    'This is an ELAN text, not a dictionary.',
  );
});
