import { wrap } from 'comlink';
import { createRoot } from 'react-dom/client';
import { Workbench } from './app/workbench.js';
import type { Engine } from './engine/engine.js';
import { App } from './ui/App.js';

// A page opened from disk can start a worker only from a blob.
const source = new Blob([WORKER_SOURCE], { type: 'text/javascript' });
const workbench = new Workbench(wrap<Engine>(new Worker(URL.createObjectURL(source))));
void workbench.restore();

createRoot(document.getElementById('root') as HTMLElement).render(<App workbench={workbench} />);
