import { LAYERS, type Layer, type Sentence, type Token } from './model.js';

/** Whether the token's label in this layer is still the one that a model chose. */
export const isGuess = (token: Token, layer: Layer = 'language'): boolean =>
  token.guess?.[layer] !== undefined && token.guess[layer] === token[layer];

export const hasGuess = (token: Token): boolean =>
  token.guess !== undefined && LAYERS.some((layer) => isGuess(token, layer));

const withTokens = (sentence: Sentence, change: (token: Token) => Token): Sentence => ({
  text: sentence.text,
  tokens: sentence.tokens.map(change),
  line: sentence.line,
  ...(sentence.fields && { fields: { ...sentence.fields } }),
});

/** Copies a sentence without its labels, so that a tagger decides them all. */
export const withoutLabels = (sentence: Sentence): Sentence =>
  withTokens(sentence, ({ form, start, end }) => ({ form, start, end }));

/** Copies a sentence with only a person's labels. */
export const withoutGuesses = (sentence: Sentence): Sentence =>
  withTokens(sentence, (token) => {
    const { guess, confidence, ...own } = token;
    const guessed = LAYERS.filter((layer) => isGuess(token, layer));
    for (const layer of guessed) Reflect.deleteProperty(own, layer);
    return own;
  });

/** Copies a sentence with its guesses taken as checked, and so as a person's. */
export const approved = (sentence: Sentence): Sentence =>
  withTokens(sentence, ({ guess, confidence, ...own }) => own);
