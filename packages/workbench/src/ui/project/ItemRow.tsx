import { plural, progressOf, type ProjectItem } from '@glosskit/project';
import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { usePage } from '../../app/page.js';
import { count, formatName } from '../../app/wording.js';
import { ExportDialog } from './ExportDialog.js';
import { ReadingDialog } from './ReadingDialog.js';

export function ItemRow({ item }: { item: ProjectItem }): ReactNode {
  const page = usePage();
  const { name, source, reading } = item;
  const text = item.kind === 'text' ? item : undefined;
  const { words, reviewed } = progressOf(text?.sentences ?? []);
  const facts = [
    formatName(reading.format),
    text && plural(text.sentences.length, 'sentence'),
    item.kind === 'dictionary' && `${count(item.entryCount)} entries`,
    reading.problems.length > 0 && `${plural(reading.problems.length, 'note')} on reading`,
  ];
  const button = (label: string, onClick: () => void): ReactNode => (
    <Button size="compact-sm" aria-label={`${label}: ${name}`} onClick={onClick}>
      {label}
    </Button>
  );
  const isEdited = text && text.revision !== text.id;
  return (
    <li className="item">
      <div className="grow">
        {text ? (
          <button className="link" onClick={() => page.showText(text.id)}>
            {name}
          </button>
        ) : (
          <b>{name}</b>
        )}
        {text && page.workspace.unfiled.includes(text) && (
          <span className="badge" data-status="doubtful">
            In no file yet
          </span>
        )}
        <p className="quiet">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      {text && (
        <div className="tally">
          <span>
            {count(reviewed)} of {count(words)} reviewed
          </span>
          <progress value={reviewed} max={words} aria-label={`Reviewed words of ${name}`} />
        </div>
      )}
      {item.kind !== 'model' &&
        button('Reading options', page.opens(<ReadingDialog {...{ source, isEdited }} />))}
      {text && button('Export', page.opens(<ExportDialog only={text.id} />))}
      {button('Remove', () => page.intake.remove(item))}
    </li>
  );
}
