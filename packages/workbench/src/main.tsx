import { Keeper, type EngineCalls } from '@glosskit/project';
import { wrap } from 'comlink';
import { createRoot } from 'react-dom/client';
import { storage } from './app/storage.js';
import './app/transfer.js';
import { App } from './ui/App.js';

// A page opened from disk can start a worker only from a blob.
const source = new Blob([WORKER_SOURCE], { type: 'text/javascript' });
const engine = wrap(new Worker(URL.createObjectURL(source))) as unknown as EngineCalls;
const keeper = new Keeper(engine, storage);
void keeper.start();

createRoot(document.getElementById('root') as HTMLElement).render(<App keeper={keeper} />);
