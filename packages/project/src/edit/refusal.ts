import { GlosskitError } from '@glosskit/core';

/** An edit that cannot be made as it stands. Nothing has been changed. */
export function refuse(code: string, message: string, remedy: string): never {
  throw new GlosskitError({ code, message, remedy });
}
