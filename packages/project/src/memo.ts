/** Nothing in a project changes in place, so a summary holds for as long as its subject lives. */
export function memoised<Subject extends object, Summary>(
  summarise: (subject: Subject) => Summary,
): (subject: Subject) => Summary {
  const known = new WeakMap<Subject, Summary>();
  return (subject) => {
    if (!known.has(subject)) known.set(subject, summarise(subject));
    return known.get(subject) as Summary;
  };
}
