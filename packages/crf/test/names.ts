export const itemsOf = (text: string) =>
  (text.match(/\S+/g) ?? []).map((word, t, words) => [
    'bias',
    `w=${word}`,
    `previous=${words[t - 1]}`,
    `capital=${/^\p{Lu}/u.test(word)}`,
  ]);

/** Model-labelled Spanish sentences. */
export const NAMES = [
  ['Roa Bastos vive en Asunción', 'B-per I-per O O B-loc'],
  ['Ana vive en Ciudad del Este', 'B-per O O B-loc I-loc I-loc'],
  ['el río pasa por Pilar', 'O O O O B-loc'],
  ['hablé con Pilar Gómez del viaje', 'O O B-per I-per O O'],
].map(([text, tags]) => ({ items: itemsOf(text), labels: tags.split(' ') }));
