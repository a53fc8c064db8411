import { useSyncExternalStore } from 'react';
import type { Observable } from '../observable.js';

export function useObserved<State extends object>(source: Observable<State>): State {
  return useSyncExternalStore(source.subscribe, () => source.state);
}
