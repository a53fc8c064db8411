import { Loader, Stack, Text } from '@mantine/core';
import { useTimeout } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import type { Workbench } from '../app/workbench.js';
import { useObserved } from './hooks.js';

export function Opening({ workbench }: { workbench: Workbench }): ReactNode {
  const { task } = useObserved(workbench);
  const [isSlow, setSlow] = useState(false);
  useTimeout(() => setSlow(true), 500, { autoInvoke: true });
  return (
    isSlow && (
      <Stack align="center" m="auto">
        <Loader type="dots" />
        <Text>{task?.label ?? 'The workbench is open in another tab. Close it to work here.'}</Text>
      </Stack>
    )
  );
}
