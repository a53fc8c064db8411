// Whether a morph's odd gloss is a slip, or a homophone or a rare sense.
import { distance } from 'fastest-levenshtein';
import { entryIn, Tally } from '../tally.js';
import { confidenceIn, type Opinions } from './second-opinion.js';
import { Translations } from './translations.js';
import { asWritten, type Token, type Usage } from './usage.js';

/** A gloss that a morph has less often than another. */
export interface Suspect {
  form: string;
  gloss: string;
  tokens: Token[];
  /** The gloss that the morph would have if this one is a slip, and the tokens that have it. */
  rival: string;
  rivalTokens: Token[];
  /** All the morph's glosses. */
  senses: Map<string, Token[]>;
}

/** What each sign adds to the log odds of a slip, for each unit of it. */
export const WEIGHTS = {
  /** Most odd glosses are meant. */
  base: -4.5,
  /** The log of the morph's tokens for each other sense: a morph with one gloss seldom has a second. */
  regularity: 0.6,
  /** The log of how often the odd gloss was given. A slip is seldom repeated. */
  repeats: -4,
  /** Other morphs have the gloss. A gloss that is new to the corpus was thought about. */
  belongsElsewhere: 2.75,
  /** The two glosses share a part, as `go.PST` and `go.FUT` do. */
  related: -3,
  /** A morph of like shape has the gloss, so this may be its allomorph. */
  likeItsOwner: -3,
  /** The translation has the odd gloss. */
  translated: -3,
  /** The translation lacks the odd gloss, in proportion to how seldom it does elsewhere. */
  untranslated: 1,
  /** The translation has the rival. */
  rivalTranslated: 1,
  /** The translation lacks the rival, in proportion to how seldom it does elsewhere. */
  rivalUntranslated: -1.5,
  /** The log of how much better the rival fits between the neighbouring glosses. */
  neighbours: 0.35,
  /** The log of how much likelier the model finds the rival. */
  model: 0.3,
} as const;

export type Signs = Record<keyof typeof WEIGHTS, number>;

/** Enough tokens to estimate a share, however large the corpus. */
const SAMPLE = 50;
/** The least confidence that counts, since a model lists only its best glosses. */
const LEAST_CONFIDENCE = 0.003;

interface Profile {
  before: Tally;
  after: Tally;
  tokens: Token[];
  /** The morphs that have the gloss, the commonest first. */
  owners: [string, Token[]][];
}

/** From 0, for forms with nothing in common, to 1. */
function likeness(first: string, second: string): number {
  return 1 - distance(first, second) / Math.max(first.length, second.length);
}

export class Evidence {
  private readonly profiles = new Map<string, Profile>();
  private readonly translations = new Translations();

  constructor(
    private readonly usage: Usage,
    private readonly opinions?: Opinions,
  ) {}

  /** The other morph that has the suspect's gloss most often, and how often. */
  ownerOf({ form, gloss }: Suspect): [string, number] | undefined {
    const owner = this.profileOf(gloss).owners.find(([other]) => other !== form);
    return owner && [asWritten(owner[1][0]).form, owner[1].length];
  }

  /** The model's confidence in a gloss for the tokens. */
  confidence(gloss: string, tokens: readonly Token[]): number {
    return this.opinions ? confidenceIn(gloss, tokens, this.opinions) : 0;
  }

  signsOf({ form, gloss, tokens, rival, rivalTokens, senses }: Suspect): Signs {
    const { usage, translations } = this;
    const others = usage.formCounts.count(form) - tokens.length;
    const profile = this.profileOf(gloss);
    const owners = profile.owners.slice(0, SAMPLE).filter(([other]) => other !== form);
    const elsewhere = profile.tokens.slice(0, SAMPLE).filter((token) => token.form !== form);
    const withTranslation = tokens.filter(({ passage }) => passage.sentence.translation);
    const translated = translations.shareWith(gloss, withTranslation);
    const rivalTranslated = translations.shareWith(rival, withTranslation);
    const missed = (candidate: string, here: number, usually: readonly Token[]): number =>
      withTranslation.length > 0 ? (1 - here) * translations.shareWith(candidate, usually) : 0;
    const rivalParts = usage.partsOf(rival);
    const logConfidence = (candidate: string): number =>
      Math.log(this.confidence(candidate, tokens) + LEAST_CONFIDENCE);
    return {
      base: 1,
      regularity: Math.log(others / (senses.size - 1.5)),
      repeats: Math.log(tokens.length),
      belongsElsewhere: Number(owners.length > 0),
      related: Number(usage.partsOf(gloss).some((part) => rivalParts.includes(part))),
      likeItsOwner: Math.max(0, ...owners.map(([other]) => likeness(form, other))),
      translated,
      untranslated: missed(gloss, translated, elsewhere),
      rivalTranslated,
      rivalUntranslated: missed(rival, rivalTranslated, rivalTokens.slice(0, SAMPLE)),
      neighbours: this.fitOf(rival, tokens, 0) - this.fitOf(gloss, tokens, 1),
      model: logConfidence(rival) - logConfidence(gloss),
    };
  }

  /** The mean log probability of the tokens' neighbours beside a gloss. `own` leaves them out. */
  private fitOf(gloss: string, tokens: readonly Token[], own: 0 | 1): number {
    const profile = this.profileOf(gloss);
    const total = profile.tokens.length - own;
    let sum = 0;
    for (const token of tokens) {
      for (const side of ['before', 'after'] as const) {
        const neighbour = token[side];
        const edges = profile[side].count('') - (neighbour === '' ? own : 0);
        const atEdge = (edges + 0.5) / (total + 1);
        const share = (this.usage.glossCounts.count(neighbour) + 1) / this.usage.tokenCount;
        const inside = (profile[side].count(neighbour) - own + 3 * share) / (total - edges + 3);
        sum += Math.log(neighbour === '' ? atEdge : (1 - atEdge) * inside);
      }
    }
    return sum / tokens.length;
  }

  private profileOf(gloss: string): Profile {
    return entryIn(this.profiles, gloss, () => {
      const tokens = this.usage.tokensOf([gloss]);
      const [before, after] = [new Tally(), new Tally()];
      for (const token of tokens) {
        before.add(token.before);
        after.add(token.after);
      }
      const owners = [...(this.usage.byGloss.get(gloss) ?? [])];
      return { before, after, tokens, owners: owners.sort((a, b) => b[1].length - a[1].length) };
    });
  }
}

export function logOddsOf(signs: Signs): number {
  const names = Object.keys(WEIGHTS) as (keyof Signs)[];
  return names.reduce((sum, name) => sum + WEIGHTS[name] * signs[name], 0);
}
