/** `Full Text`, `full_text` and `fullText` are one heading. */
export const plainHeading = (heading: string): string =>
  heading
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** What the text of a post or utterance is usually called, likeliest first. */
export const TEXT_HEADINGS = [
  ...['fulltext', 'text', 'texto', 'texte', 'tekst', 'testo', 'текст', 'tweettext', 'posttext'],
  ...['utterance', 'transcription', 'transcript', 'transcripcion', 'enunciado', 'rawcontent'],
  ...['tweet', 'tuit', 'post', 'message', 'mensaje', 'content', 'contenido', 'body', 'selftext'],
  ...['sentence', 'oracion', 'frase', 'phrase', 'comment', 'comentario'],
];

export const TOKEN_HEADINGS = ['token', 'word', 'form', 'palabra', 'mot', 'woord'];
export const LANGUAGE_HEADINGS = [
  'language',
  'lang',
  'langid',
  'languageid',
  'lid',
  'idioma',
  'lengua',
  'label',
  'tag',
];
export const SENTENCE_HEADINGS = [
  ...['sentence', 'sentenceid', 'sentid', 'sent', 'utterance', 'utteranceid'],
  ...['post', 'postid', 'tweet', 'tweetid'],
];

/** The places of the headings that are among `known`, in the order of `known`. */
export function placesOf(headings: readonly string[], known: readonly string[]): number[] {
  const plain = headings.map(plainHeading);
  return known.map((name) => plain.indexOf(name)).filter((place) => place >= 0);
}
