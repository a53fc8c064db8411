import { tokenize, tokenizeLines } from '@glosskit/codeswitch';
import fc from 'fast-check';

const split = (text: string) => tokenize(text).tokens.map(({ form }) => form);

test.each([
  ['¿Moõpa reho, che irũ?', '¿ Moõpa reho , che irũ ?'],
  ['(ehecha https://example.org/a?b=1&c=2).', '( ehecha https://example.org/a?b=1&c=2 ) .'],
  ['@ana_py: #Marandu ana@example.org.', '@ana_py : #Marandu ana@example.org .'],
  ['porã🤷🏽‍♂️🇵🇾ha 1️⃣ :) :D', 'porã 🤷🏽‍♂️🇵🇾 ha 1️⃣ :) :D'],
  ['1,500 ha 20:00, 80% US$ 2019-pe...!', '1,500 ha 20:00 , 80% US$ 2019-pe ...!'],
  ["'Luque-pe' hag̃ua EE.UU. -ha", "' Luque-pe ' hag̃ua EE.UU. - ha"],
  ['कहाँ है? Привет,мир', 'कहाँ है ? Привет , мир'],
])('%s', (text, expected) => {
  expect(split(text)).toEqual(expected.split(' '));
});

test.each([..."'’‘ʼʻ´`ꞌ′"])('the apostrophe %s stays inside its word', (mark) => {
  expect(split(`mba${mark}e, ñe${mark}ẽ`)).toEqual([`mba${mark}e`, ',', `ñe${mark}ẽ`]);
});

test('blank lines, CRLF and a byte order mark leave lines and offsets right', () => {
  expect(tokenizeLines('\uFEFFche\r\n\r\n nde')).toEqual([
    { text: 'che', line: 1, tokens: [{ form: 'che', start: 0, end: 3 }] },
    { text: ' nde', line: 3, tokens: [{ form: 'nde', start: 1, end: 4 }] },
  ]);
});

test('an overlong sentence is refused with its line', () => {
  const error = expect.objectContaining({ code: 'too-large', line: 2 });
  expect(() => tokenizeLines(`che\n${'a '.repeat(5001)}`)).toThrow(error);
});

test('tokens are slices of the text, and miss nothing visible', () => {
  const unit = fc.oneof(
    fc.constantFrom(..."aE1 .'-@#:)😀"),
    fc.string({ unit: 'binary', maxLength: 1 }),
  );
  const visible = (text: string) => text.replace(/[\s\p{Cf}\p{Cc}]/gu, '');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
      const { tokens } = tokenize(text);
      for (const { form, start, end } of tokens) expect(text.slice(start, end)).toBe(form);
      expect(visible(tokens.map(({ form }) => form).join(''))).toBe(visible(text));
    }),
  );
});
