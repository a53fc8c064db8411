import { Group, Kbd, Modal, Table } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Workbench } from '../app/workbench.js';
import { plural } from '../plural.js';
import type { Review } from '../review/review.js';
import { useObserved } from './hooks.js';
import { SHORTCUTS } from './shortcuts.js';

export function StatusBar({
  workbench,
  review,
}: {
  workbench: Workbench;
  review: Review;
}): ReactNode {
  const { saving, cannotSave } = useObserved(workbench);
  const { message } = useObserved(review);
  const { waiting, failure } = useObserved(review.draft);
  const storage = cannotSave ? 'Not saved' : saving > 0 ? 'Saving…' : 'Saved in this browser';
  return (
    <footer className="status-bar">
      <span className="keys">
        {SHORTCUTS.filter(({ hint }) => hint).map(({ keys, shown = keys, hint }) => (
          <span key={hint}>
            <Kbd size="xs">{shown[0]}</Kbd> {hint}
          </span>
        ))}
      </span>
      <span className="message" role="status">
        {failure ? `Glossing stopped: ${failure}` : message}
      </span>
      <span className="activity">
        {waiting > 0 ? `Glossing ${plural(waiting, 'sentence')}…` : storage}
      </span>
    </footer>
  );
}

export function KeyHelp({ opened, onClose }: { opened: boolean; onClose: () => void }): ReactNode {
  return (
    <Modal
      opened={opened}
      onClose={onClose}
      title="Keys"
      size="lg"
      centered
      closeButtonProps={{ 'aria-label': 'Close' }}
    >
      <Table>
        <Table.Tbody>
          {SHORTCUTS.map(({ keys, shown = keys, does }) => (
            <Table.Tr key={does}>
              <Table.Td>
                <Group gap={4}>
                  {shown.map((key) => (
                    <Kbd key={key}>{key}</Kbd>
                  ))}
                </Group>
              </Table.Td>
              <Table.Td>{does}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Modal>
  );
}
