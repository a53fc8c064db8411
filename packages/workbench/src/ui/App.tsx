import type { Keeper } from '@glosskit/project';
import { createTheme, MantineProvider } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useMemo, type ReactNode } from 'react';
import { Page, PageContext, useObserved } from '../app/page.js';
import { Gate } from './Privacy.js';
import { Shell } from './Shell.js';
import '@mantine/core/styles.css';
import './styles/page.css';
import './styles/screens.css';
import './styles/interlinear.css';
import './styles/editing.css';

const theme = createTheme({
  primaryColor: 'pine',
  primaryShade: 7,
  defaultRadius: 'md',
  respectReducedMotion: true,
  fontFamily: "system-ui, 'Segoe UI', 'Noto Sans', sans-serif",
  colors: {
    // prettier-ignore
    pine: ['#e9f6f3', '#d2ece7', '#a5d8cf', '#74c2b6', '#48ab9e', '#2b9487', '#0f6b63', '#0f6b63', '#0c5751', '#094540'],
  },
  components: {
    Button: { defaultProps: { variant: 'default' } },
    Menu: {
      defaultProps: { shadow: 'md', returnFocus: false, withInitialFocusPlaceholder: false },
    },
  },
});

export function App({ keeper }: { keeper: Keeper }): ReactNode {
  const { workspace } = useObserved(keeper);
  const page = useMemo(() => workspace && new Page(workspace, keeper), [workspace, keeper]);
  // Otherwise the browser leaves the page for a file that is dropped on it.
  useWindowEvent('dragover', (event) => event.preventDefault());
  useWindowEvent('drop', (event) => event.dataTransfer?.files.length && event.preventDefault());
  return (
    <MantineProvider theme={theme} defaultColorScheme="auto">
      <PageContext value={page}>{page ? <Shell /> : <Gate keeper={keeper} />}</PageContext>
    </MantineProvider>
  );
}
