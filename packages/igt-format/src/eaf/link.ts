// Gives each annotation its parent.
import { GlosskitError, type Problem } from '@glosskit/core';
import {
  descendantsOn,
  isTimeAligned,
  sharedParent,
  timeOf,
  type Annotation,
  type AnnotationId,
  type Tier,
} from './graph.js';

/** What each annotation of a tier refers to. */
export interface References {
  parents: (AnnotationId | undefined)[];
  previous: (AnnotationId | undefined)[];
}

const SAVE_AGAIN = 'Open the file in ELAN and save it again, or restore a backup.';

export function broken(message: string, line: number | undefined): GlosskitError {
  return new GlosskitError({ code: 'invalid-eaf', message, remedy: SAVE_AGAIN, line });
}

const FEW_CHILDREN = 8;

function adopt(parent: Annotation, child: Annotation): void {
  child.parent = parent;
  const { children } = parent;
  // An array that grows takes room for 17 items at once, and most annotations have two or three.
  if (!children) parent.children = [child];
  else if (children.length === 1) parent.children = [children[0], child];
  else if (children.length < FEW_CHILDREN) parent.children = children.toSpliced(Infinity, 0, child);
  else children.push(child);
}

function byId(annotations: readonly Annotation[]): Map<AnnotationId | undefined, Annotation> {
  const found = new Map<AnnotationId | undefined, Annotation>();
  for (const annotation of annotations) found.set(annotation.id, annotation);
  return found;
}

/** The places of a tier's annotations in the order of their PREVIOUS_ANNOTATION chains. */
function inChainOrder(
  annotations: readonly Annotation[],
  { previous }: References,
): Iterable<number> {
  if (previous.every((id, i) => id === undefined || (id === annotations.at(i - 1)?.id && i > 0)))
    return annotations.keys();
  const ids = byId(annotations);
  const next = new Map(previous.map((id, i) => [id, i]));
  const order = new Set<number>();
  const places = [...annotations.keys()];
  for (const first of [...places.filter((i) => !ids.has(previous[i])), ...places]) {
    for (
      let at: number | undefined = first;
      at !== undefined && !order.has(at);
      at = next.get(annotations[at].id)
    )
      order.add(at);
  }
  return order;
}

const byStart = (a: Annotation, b: Annotation): number => timeOf(a, 0) - timeOf(b, 0);

/** Aligned annotations share time slots with their parent and each other, or lie within it. */
function linkByTime(tier: Tier, parents: Annotation[]): void {
  const own = tier.annotations.filter(({ slots }) => slots).sort(byStart);
  const aligned = parents.toSorted(byStart);
  if (tier.constraint === 'Time_Subdivision') {
    const starting = new Map(own.map((annotation) => [annotation.slots?.[0], annotation]));
    for (const parent of aligned) {
      let child = starting.get(parent.slots?.[0]);
      while (child && !child.parent && timeOf(child, 0) < timeOf(parent, 1)) {
        adopt(parent, child);
        child = child.slots?.[1] === parent.slots?.[1] ? undefined : starting.get(child.slots?.[1]);
      }
    }
  }
  let at = 0;
  for (const child of own) {
    while (at + 1 < aligned.length && byStart(aligned[at + 1], child) <= 0) at++;
    if (!child.parent && at < aligned.length) adopt(aligned[at], child);
  }
}

function strayReferences(tier: Tier, strays: readonly Annotation[]): Problem {
  const unread = strays.filter(({ parent }) => !parent).length;
  return {
    code: 'stray-reference',
    message:
      `Annotations of tier "${tier.id}" that refer to none on its parent tier: ${strays.length}. ` +
      (unread > 0
        ? `Of those, ${unread} could not be placed, and were not read.`
        : 'They were read under its parent.'),
    remedy: 'Check that they stand where they should.',
    line: strays[0].line,
  };
}

export function linkAnnotations(
  tiers: readonly Tier[],
  references: Map<Tier, References>,
): { problems: Problem[]; missingIds: AnnotationId[] } {
  const problems: Problem[] = [];
  const missingIds: AnnotationId[] = [];
  let everything: ReturnType<typeof byId> | undefined;
  const linkByReference = (
    tier: Tier,
    above: Tier,
    parents: ReturnType<typeof byId>,
    own: References,
  ): void => {
    const strays: Annotation[] = [];
    for (const i of inChainOrder(tier.annotations, own)) {
      const annotation = tier.annotations[i];
      if (annotation.slots) continue;
      let parent = parents.get(own.parents[i]);
      if (!parent) {
        everything ??= byId(tiers.flatMap(({ annotations }) => annotations));
        const other = everything.get(own.parents[i]);
        if (!other) missingIds.push(own.parents[i] ?? '');
        const found = other ? descendantsOn(sharedParent(other, above), above) : [];
        if (found.length === 1) [parent] = found;
        strays.push(annotation);
      }
      if (parent) adopt(parent, annotation);
    }
    if (strays.length > 0) problems.push(strayReferences(tier, strays));
  };
  const linkBelow = (above: Tier): void => {
    const parents = byId(above.children.length > 0 ? above.annotations : []);
    for (const tier of above.children) {
      const own = references.get(tier);
      references.delete(tier);
      if (own) linkByReference(tier, above, parents, own);
      if (isTimeAligned(tier)) linkByTime(tier, above.annotations);
    }
    parents.clear();
    above.children.forEach(linkBelow);
  };
  const tops = tiers.filter(({ parent }) => !parent);
  for (const top of tops) top.annotations.sort(byStart);
  tops.forEach(linkBelow);
  return { problems, missingIds };
}
