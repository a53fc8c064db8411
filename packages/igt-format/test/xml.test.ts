import {
  allText,
  node,
  parseXml,
  serialize,
  XmlEditor,
  XmlReader,
  type XmlElement,
} from '@glosskit/igt-format/xml';
import fc from 'fast-check';

const text = fc.string({ unit: fc.constantFrom(...'a <>&"\'𐌰ŋ'), maxLength: 6 });
const leaves = fc.array(fc.tuple(text, text), { maxLength: 5 });
const documentOf = (pairs: string[][]) =>
  serialize(
    node(
      'list',
      {},
      pairs.map(([name, value]) => node('item', { name }, value)),
    ),
    '\r\n',
    '\t',
  );

test('what is written reads back, with the same places however it is cut into pieces', () => {
  fc.assert(
    fc.property(leaves, fc.integer({ min: 1, max: 9 }), (pairs, size) => {
      const source = documentOf(pairs);
      const reader = new XmlReader();
      for (let at = 0; at < source.length; at += size) reader.write(source.slice(at, at + size));
      const root = parseXml(source);
      expect(reader.close()).toEqual(root);
      expect(root.children.map(({ attributes, text }) => [attributes.name, text])).toEqual(pairs);
    }),
  );
});

test('an edit gives what writing anew would', () => {
  fc.assert(
    fc.property(leaves, leaves, text, (pairs, more, value) => {
      const source = documentOf([['first', 'x'], ...pairs]);
      const [root, editor] = [parseXml(source), new XmlEditor(source)];
      editor.setText(root.children[0], value);
      editor.append(
        root,
        more.map(([name, own]) => node('item', { name }, own)),
      );
      expect([...editor.finish()].join('')).toBe(documentOf([['first', value], ...pairs, ...more]));
    }),
  );
});

test('elements that are taken leave the tree, and mixed content keeps its order', () => {
  const taken: XmlElement[] = [];
  const take = (element: XmlElement) => element.name === 'p' && taken.push(element) > 0;
  const root = parseXml('<a><p>one <b>two</b> <i>three</i></p><q/></a>', {
    take,
    keepsSpace: true,
  });
  expect(root.children.map(({ name }) => name)).toEqual(['q']);
  expect(taken.map(allText)).toEqual(['one two three']);
});
