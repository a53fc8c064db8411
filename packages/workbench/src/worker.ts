import { Engine } from '@glosskit/project/engine';
import { expose } from 'comlink';
import './app/transfer.js';

expose(new Engine());
