import { FINDING_KINDS, type Finding } from '@glosskit/corpus';
import { checkProject, plural, takeSuggestion } from '@glosskit/project';
import { Button, Group } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import { VList } from 'virtua';
import { useObserved, usePage } from '../../app/page.js';
import { Example } from '../Sentence.js';
import { PlaceLink } from './SearchScreen.js';

export function CheckScreen(): ReactNode {
  const page = usePage();
  const { workspace } = page;
  const { checked } = useObserved(page);
  const { project, settings } = useObserved(workspace);
  const [isChecking, setChecking] = useState(false);
  const check = async (): Promise<void> => {
    setChecking(true);
    await page.attempt(async () =>
      page.update({ checked: { project, findings: await checkProject(workspace) } }),
    );
    setChecking(false);
  };
  useEffect(() => void (checked ?? check()), []);

  const { dismissed } = settings;
  const open = checked?.findings.filter(({ id }) => !dismissed.includes(id)) ?? [];
  const take = (finding: Finding): void => {
    if (!checked || !takeSuggestion(workspace, finding)) return;
    page.update({
      checked: { ...checked, findings: checked.findings.filter((own) => own !== finding) },
    });
  };
  const age = checked?.project === project ? '' : ' The project has changed since the check.';
  return (
    <main className="listing">
      <div className="bar filters">
        <p className="grow" role="status">
          {isChecking || !checked
            ? 'Looking for likely slips in what people have glossed.'
            : `${plural(open.length, 'finding')}, the likeliest slip first.${age}`}
        </p>
        {dismissed.length > 0 && (
          <Button onClick={() => workspace.configure({ dismissed: [] })}>
            Bring back {dismissed.length} dismissed
          </Button>
        )}
        <Button loading={isChecking} onClick={() => void check()}>
          Check again
        </Button>
      </div>
      <VList data={open} className="results">
        {(finding) => (
          <article key={finding.id} className="result">
            <Group gap="xs">
              <span className="badge" data-status="doubtful">
                {FINDING_KINDS[finding.kind]}
              </span>
              <PlaceLink place={finding} />
              <span className="grow" />
              {finding.suggestion && finding.replaces && (
                <Button size="compact-sm" variant="filled" onClick={() => take(finding)}>
                  Change to {finding.suggestion} in {plural(finding.places.length, 'place')}
                </Button>
              )}
              <Button
                size="compact-sm"
                onClick={() => workspace.configure({ dismissed: [...dismissed, finding.id] })}
              >
                It is right
              </Button>
            </Group>
            <p className="reason">{finding.reason}</p>
            <Example sentence={finding.example} matches={[finding.word]} />
          </article>
        )}
      </VList>
    </main>
  );
}
