import { Alert, createTheme, MantineProvider, Notification } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { memo, type ReactNode } from 'react';
import type { Workbench } from '../app/workbench.js';
import { FilesScreen } from './FilesScreen.js';
import { useObserved } from './hooks.js';
import { Opening } from './Opening.js';
import { ReviewScreen } from './ReviewScreen.js';
import '@mantine/core/styles.css';
import './styles/page.css';
import './styles/files.css';
import './styles/interlinear.css';
import './styles/inspector.css';

const theme = createTheme({
  primaryColor: 'pine',
  primaryShade: 7,
  defaultRadius: 'md',
  respectReducedMotion: true,
  fontFamily: "system-ui, 'Segoe UI', 'Noto Sans', sans-serif",
  colors: {
    // prettier-ignore
    pine: ['#e9f6f3', '#d2ece7', '#a5d8cf', '#74c2b6', '#48ab9e', '#2b9487', '#197f74', '#0f6b63', '#0c5751', '#094540'],
  },
});

/** It follows its own state, and need not be drawn again each time that work is saved. */
const StableReviewScreen = memo(ReviewScreen);

export function App({ workbench }: { workbench: Workbench }): ReactNode {
  const { screen, review, error, cannotSave, hasUnexported, saving } = useObserved(workbench);

  // Otherwise the browser leaves the page for a file that misses its target.
  useWindowEvent('dragover', (event) => event.preventDefault());
  useWindowEvent('drop', (event) => event.preventDefault());
  useWindowEvent('dragenter', (event) => {
    if (screen === 'review' && event.dataTransfer?.types.includes('Files')) workbench.show('files');
  });
  useWindowEvent('beforeunload', (event) => {
    if (hasUnexported && (cannotSave || saving > 0)) event.preventDefault();
  });

  return (
    <MantineProvider theme={theme} defaultColorScheme="auto">
      <div className="page">
        {cannotSave && (
          <Alert color="orange" radius={0} py="xs" className="banner">
            This browser is not keeping your work. Export it before you close or reload the page.
          </Alert>
        )}
        {screen === 'opening' && <Opening workbench={workbench} />}
        {screen === 'files' && <FilesScreen workbench={workbench} />}
        {screen === 'review' && review && (
          <StableReviewScreen workbench={workbench} review={review} />
        )}
      </div>
      {error && (
        <Notification
          className="error"
          color="red"
          withBorder
          closeButtonProps={{ 'aria-label': 'Dismiss' }}
          onClose={() => workbench.dismissError()}
        >
          {error}
        </Notification>
      )}
    </MantineProvider>
  );
}
