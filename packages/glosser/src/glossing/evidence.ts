import { countedContexts } from '../corpus/lexicon.js';
import { translationWindow, type Passage } from '../corpus/passage.js';
import { similarity } from '../corpus/spelling.js';
import { names, type Term } from '../corpus/vocabulary.js';
import type { FeatureSink } from '../engine/features.js';
import { countBucket, hashNames, mix, mix3 } from '../engine/hash.js';
import { Alignment } from './alignment.js';
import type { Candidate, Knowledge } from './candidates.js';
import { WELL_KNOWN, type Recurrence } from './recurrence.js';
import { T } from '../tune.js';

const IS = hashNames(
  ...([
    'share',
    'rank',
    'inContext',
    'neverInContext',
    'named',
    'namedNear',
    'associated',
  ] as const),
  ...(['novel', 'copy', 'copyShape', 'likeness', 'lookalikes', 'likeAndNamed', 'morphs'] as const),
  ...(['headword', 'headwordRank', 'headwordNamed', 'run', 'derivation', 'isGloss'] as const),
  ...(['functionWord', 'taken', 'explained', 'distance', 'offset', 'termCount'] as const),
  ...(['glossedRate', 'spelling', 'capitals', 'length', 'ending', 'wordBefore', 'term'] as const),
  ...(['before', 'after', 'between', 'recurs', 'absent', 'recurringDice', 'elsewhere'] as const),
  ...([
    'none',
    'singletons',
    'anchorDistance',
    'open',
    'wordAfter',
    'exactly',
    'labelled',
  ] as const),
);

/** What is the same for all the candidates of one morph. */
interface Site {
  at: number;
  morphCount: number;
  /** Unknown, rare or well known: most evidence is weighed apart for each. */
  regime: number;
  contexts: number[];
  contextCounts: number[];
  window: [number, number];
  expected: number;
}

/**
 * Features that name no particular morph or gloss, so that they carry over to new ones. Their
 * priors are common sense, which matters while a corpus is too small to teach them.
 */
export class Evidence {
  private lazyAlignment?: Alignment;

  constructor(
    private readonly knowledge: Knowledge,
    private readonly recurrence: Recurrence,
    private readonly passage: Passage,
    private readonly sink: FeatureSink,
  ) {}

  private get alignment(): Alignment {
    return (this.lazyAlignment ??= new Alignment(this.passage, this.knowledge.lexicon));
  }

  siteOf(at: number): Site {
    const { lexicon } = this.knowledge;
    const { tokens, translation } = this.passage;
    const morphCount = lexicon.entry(tokens[at].form)?.count ?? 0;
    const contexts = morphCount === 0 ? [] : countedContexts(this.passage, at);
    return {
      at,
      morphCount,
      regime: morphCount === 0 ? 0 : morphCount < WELL_KNOWN ? 1 : 2,
      contexts,
      contextCounts: contexts.map((context) => lexicon.contextCount(context)),
      window: translationWindow(this.passage, at),
      expected: ((at + 0.5) / tokens.length) * translation.length - 0.5,
    };
  }

  /** The features of "none of these", which keeps the probabilities honest. */
  describeNone({ at, morphCount, regime, contextCounts }: Site, candidates: Candidate[]): void {
    const { sink } = this;
    const { form, slot, word } = this.passage.tokens[at];
    const singletons = candidates.filter(({ count }) => count === 1).length;
    sink.measure(mix(IS.none, regime), 1, regime === 0 ? 1.5 : -1);
    sink.measure(mix3(IS.none, 1, countBucket(morphCount)), 1);
    sink.measure(mix3(IS.none, 2, regime), Math.log(morphCount + 1), -0.5);
    sink.measure(IS.singletons, Math.log((singletons + 0.5) / (morphCount + 0.5)), 0.3);
    sink.add(mix3(IS.none + 3, regime, slot));
    sink.add(mix3(IS.none + 4, regime, Math.min(form.key.length, 6)));
    sink.add(mix3(IS.none + 5, regime, word.surface.shape));
    sink.add(mix3(IS.none + 6, regime, countBucket(this.passage.translation.length)));
    contextCounts.slice(0, 5).forEach((count, i) => {
      if (count === 0) sink.measure(mix3(IS.none + 7, regime, i), 1);
    });
  }

  describe(site: Site, candidate: Candidate): void {
    if (candidate.count > 0) this.describeSense(site, candidate);
    else this.describeNovel(site, candidate);
    if (candidate.gloss.isLexical || candidate.count > 0) this.describeMention(site, candidate);
    if (site.regime === 2) return;
    this.describeSpelling(site, candidate);
    if (candidate.term) this.describeTerm(site, candidate, candidate.term);
    if (candidate.gloss.isLexical) this.describeRecurrence(site, candidate);
  }

  private describeSense(site: Site, { gloss, count, rank }: Candidate): void {
    const { sink } = this;
    const share = count / (site.morphCount + 0.5);
    sink.measure(IS.share, Math.log(share), 0.5);
    sink.measure(mix3(IS.rank, Math.min(rank, 3), countBucket(site.morphCount)), 1);
    site.contexts.forEach((context, i) => {
      const total = site.contextCounts[i];
      if (total === 0) return;
      const here = this.knowledge.lexicon.contextCount(context, gloss);
      const lift = Math.log((here + share) / (total + 1) / share);
      sink.measure(mix(IS.inContext, i), lift, 0.15);
      sink.measure(mix3(IS.inContext, i, Math.min(countBucket(total), 4)), here / total);
    });
  }

  private describeNovel({ at, regime }: Site, { gloss, term, likeness, copy }: Candidate): void {
    const { sink } = this;
    const { slot } = this.passage.tokens[at];
    const morphs = this.knowledge.lexicon.morphCount(gloss);
    if (regime > 0) sink.measure(IS.novel, 1, -4);
    sink.measure(mix(IS.morphs, regime), Math.log(1 + morphs));
    sink.measure(mix3(IS.isGloss, countBucket(morphs), gloss.isLexical ? 1 : 0), 1);
    if (!gloss.isLexical && !copy) sink.measure(mix(IS.labelled, slot), 1);
    if (!term && !likeness && !copy) sink.add(mix(IS.open, gloss.id));
  }

  /** Whether the translation mentions the gloss, in so many words or by habit. */
  private describeMention({ at, regime, window, expected }: Site, candidate: Candidate): void {
    const { sink } = this;
    const { lexicon } = this.knowledge;
    const { translation } = this.passage;
    const { gloss } = candidate;
    if (translation.length === 0) return;
    const association = lexicon.associationsOf(gloss);
    // A common affix has weights of its own for translation words.
    const isCommonAffix = !gloss.isLexical && candidate.count >= T('ca', 30);
    if (isCommonAffix) return;
    const isAssociated = candidate.count > 0 || !candidate.term;
    let strongest = 0;
    let nearest = -1;
    let exactly = 0;
    for (let position = window[0]; position < window[1]; position++) {
      const term = translation[position];
      if (isAssociated) {
        strongest = Math.max(strongest, association(term));
      }
      if (!names(gloss, term)) continue;
      if (term.key === gloss.text) exactly = 1;
      if (nearest < 0 || Math.abs(position - expected) < Math.abs(nearest - expected)) {
        nearest = position;
      }
    }
    const kind = mix(regime, candidate.count > 0 ? 1 : 0);
    sink.measure(mix3(IS.associated, kind, gloss.isLexical ? 1 : 0), strongest, 1);
    if (nearest < 0 || (candidate.term && candidate.count === 0)) return;
    const share =
      gloss.terms.filter(({ root }) => translation.some((term) => term.root === root)).length /
      gloss.terms.length;
    sink.measure(mix(IS.named, kind), share, 1.5);
    sink.measure(mix(IS.exactly, kind), exactly);
    sink.measure(mix(IS.namedNear, kind), Math.abs(nearest - expected) / translation.length, -1);
    if (regime < 2) sink.measure(mix(IS.taken, kind), this.alignment.namedByOther(nearest, at), -1);
  }

  private describeSpelling({ at, regime }: Site, candidate: Candidate): void {
    const { sink } = this;
    const { form, word, slot } = this.passage.tokens[at];
    const { copy, likeness, headwordLikeness, headwordRank } = candidate;
    const isNamed = candidate.term !== undefined && candidate.position >= 0;
    if (copy) {
      const hasLetters = /\p{L}/u.test(form.key);
      sink.measure(mix3(IS.copy, copy, hasLetters ? 1 : 0), 1, hasLetters ? -0.5 : 5);
      const isMidSentenceCapital = word.surface.isCapitalised && word.index > 0;
      if (isMidSentenceCapital && candidate.gloss.text !== form.key)
        sink.measure(IS.copyShape, 1, 2);
      sink.measure(mix3(IS.copyShape, mix(copy, form.shape), isNamed ? 1 : 0), 1);
    }
    if (T('shp', 1) && candidate.count === 0) {
      const { gloss } = candidate;
      const isShort = form.key.length <= 2 && slot > 0;
      if (isShort && !copy)
        sink.measure(mix(IS.labelled + 1, gloss.isLexical ? 1 : 0), 1, gloss.isLexical ? -1 : 0);
      if (copy)
        sink.measure(
          IS.copy + 1,
          Math.max(-2, Math.min(2, this.knowledge.style.glossLikeness(form.key))),
          0.7,
        );
    }
    if (likeness > 0) {
      sink.measure(mix(IS.likeness, regime), likeness - 0.5, 5);
      sink.measure(mix3(IS.likeness, regime, Math.floor(likeness * 8)), 1);
      sink.measure(IS.lookalikes, Math.log(candidate.lookalikes), 0.3);
      if (isNamed) sink.measure(IS.likeAndNamed, likeness, 1);
    }
    if (headwordLikeness > 0) {
      const isExact = headwordLikeness === 1;
      sink.measure(mix(IS.headword, isExact ? 1 : 0), isExact ? 1 : headwordLikeness - 0.6, 4);
      sink.measure(IS.headwordRank, Math.log(1 + headwordRank), -0.7);
      if (candidate.isFromRun) sink.measure(IS.run, 1);
      if (isNamed) sink.measure(IS.headwordNamed, 1, 1);
    }
  }

  private describeTerm(site: Site, { position, derivation, gloss }: Candidate, term: Term): void {
    const { sink } = this;
    const { lexicon } = this.knowledge;
    const { tokens, translation } = this.passage;
    const { form, word, slot } = tokens[site.at];
    const termCount = lexicon.termCount(term);
    sink.measure(IS.term, 1, 1.5);
    sink.measure(mix(IS.derivation, derivation), 1, gloss.text === term.lemma ? 0.5 : -1);
    if (term.isFunctionWord) sink.measure(IS.functionWord, 1, -2);
    sink.measure(
      IS.termCount,
      Math.log((termCount + 1) / Math.sqrt(lexicon.sentenceCount + 1)),
      -0.2,
    );
    sink.measure(mix(IS.termCount, countBucket(termCount)), 1);
    sink.measure(
      IS.glossedRate,
      Math.log((lexicon.termGlossedCount(term) + 0.7) / (termCount + 1)),
      0.5,
    );
    const spelling = Math.max(
      similarity(form.folded, term.folded),
      similarity(word.bare.folded, term.folded),
    );
    sink.measure(IS.spelling, Math.max(0, spelling - 0.3), 6);
    const isName = term.isCapitalised && position > 0;
    const wordIsName = word.surface.isCapitalised && word.index > 0;
    const keepsCapital = gloss.text === term.text && term.isCapitalised;
    sink.measure(
      mix3(IS.capitals, (isName ? 2 : 0) + (wordIsName ? 1 : 0), keepsCapital ? 1 : 0),
      1,
      isName !== wordIsName ? -1.5 : isName && keepsCapital ? 3 : 0,
    );
    sink.measure(
      IS.length,
      Math.abs(Math.log((form.key.length + 1) / (term.lemma.length + 1))),
      -0.3,
    );
    sink.add(mix(IS.term, term.id));
    sink.add(mix3(IS.derivation, derivation, term.lastTwoLetters));
    if (position < 0) {
      sink.measure(IS.elsewhere, 1, -1);
      return;
    }
    this.describePlace(site, position);
    const wordBefore = position > 0 ? translation[position - 1].id : 0;
    const wordAfter = position + 1 < translation.length ? translation[position + 1].id : 0;
    const before = site.at > 0 ? tokens[site.at - 1].form.id : 0;
    const after = site.at + 1 < tokens.length ? tokens[site.at + 1].form.id : 0;
    const ending = term.lemma === term.key ? 0 : term.lastLetter;
    sink.add(mix(IS.wordBefore, wordBefore));
    sink.add(mix(IS.wordAfter, wordAfter));
    sink.add(mix3(IS.ending, slot, ending));
    for (const neighbour of [mix(1, before), mix(2, after), mix(3, form.lastTwoLetters)]) {
      sink.add(mix3(IS.wordBefore, neighbour, wordBefore));
      sink.add(mix3(IS.ending, neighbour, term.lastTwoLetters));
      sink.add(mix3(IS.derivation, neighbour, derivation));
    }
  }

  /** Whether a translation word is free, and stands where this morph's word should. */
  private describePlace({ at, expected }: Site, position: number): void {
    const { sink, alignment } = this;
    const { length } = this.passage.translation;
    const offset = (position - expected) / (length + 2);
    sink.measure(IS.taken, alignment.namedByOther(position, at), -2);
    sink.measure(IS.explained, alignment.associatedWithOther(position, at), -1.5);
    sink.measure(IS.distance, Math.abs(offset), -T('dist', 3));
    sink.measure(mix(IS.offset, Math.round(offset * 6)), 1);
    const fromBefore = position - alignment.anchorBefore[at];
    const toAfter = alignment.anchorAfter[at] - position;
    const signed = (gap: number): number =>
      Math.sign(gap) * Math.min(4, countBucket(Math.abs(gap)));
    sink.measure(mix(IS.before, signed(fromBefore)), 1);
    sink.measure(mix(IS.after, signed(toAfter)), 1);
    if (fromBefore > 0 && toAfter > 0) sink.measure(IS.between, 1, 0.5);
    const gap = Math.min(Math.abs(fromBefore), Math.abs(toAfter));
    sink.measure(IS.anchorDistance, Math.log(Math.max(1, gap)), -0.3);
  }

  private describeRecurrence({ at }: Site, { gloss, term = gloss.terms[0] }: Candidate): void {
    const { sink, recurrence } = this;
    const { form } = this.passage.tokens[at];
    const sentences = recurrence.morphCount(form);
    const shared = recurrence.sharedCount(form, term);
    if (shared === 0) return;
    sink.measure(IS.recurs, Math.log(shared), T('rec', 1.5));
    sink.measure(IS.absent, Math.log(shared / sentences), 0.5);
    sink.measure(IS.recurringDice, Math.log(shared / recurrence.termCount(term)), T('rec2', 0.7));
  }
}
