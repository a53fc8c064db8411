import type { Keeper } from '@glosskit/project';
import { Button, Checkbox, Loader, PasswordInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useObserved, usePage } from '../app/page.js';
import { Brand } from './Brand.js';
import { Dialog, Fault, Form } from './Dialog.js';

const WHY =
  'A browser may let any page that you open from disk read what another has stored, so your work ' +
  'is stored encrypted. You will type the passphrase when you open the workbench in a new tab. ' +
  'Nobody can recover it for you, so save a project file now and then.';

function usePassphrase(isNew: boolean): [passphrase: string | undefined, fields: ReactNode] {
  const [[first, second], setTyped] = useState(['', '']);
  const fields = (
    <>
      <PasswordInput
        label="Passphrase"
        autoFocus
        data-autofocus
        value={first}
        onChange={(event) => setTyped([event.target.value, second])}
      />
      {isNew && (
        <PasswordInput
          label="The same again"
          value={second}
          description={!first.startsWith(second) && 'The two differ.'}
          onChange={(event) => setTyped([first, event.target.value])}
        />
      )}
    </>
  );
  return [first && (!isNew || first === second) ? first : undefined, fields];
}

export function PassphraseDialog(): ReactNode {
  const { keeper } = usePage();
  const [passphrase, fields] = usePassphrase(true);
  return (
    <Dialog
      title="Choose a passphrase to keep your work"
      action="Keep my work"
      dismiss="Not now"
      disabled={!passphrase}
      onSubmit={() => keeper.setPassphrase(passphrase ?? '')}
    >
      <p>{WHY}</p>
      {fields}
    </Dialog>
  );
}

const GREETINGS = {
  elsewhere: 'The workbench is open in another tab. Close it to work here.',
  opening: 'Opening your work.',
  locked: 'Welcome back. Your work is encrypted in this browser.',
  keyless:
    'Work is stored here with no passphrase, so only the tab that made it can open it. Reopen ' +
    'that tab from the browser’s history of closed tabs (Ctrl+Shift+T), or start afresh.',
  exposed: `Work from an earlier version is here. Choose a passphrase to open it. ${WHY}`,
  unreadable: 'The work that is stored here cannot be opened.',
};

/** What shows until the stored work is open. */
export function Gate({ keeper }: { keeper: Keeper }): ReactNode {
  const { stage, error } = useObserved(keeper);
  const [passphrase = '', fields] = usePassphrase(stage === 'exposed');
  const [mayErase, setMayErase] = useState(false);
  const isWaiting = stage === 'elsewhere' || stage === 'opening';
  const asks = stage === 'locked' || stage === 'exposed';
  return (
    <main className="gate card" data-waiting={isWaiting || undefined}>
      <Brand />
      <p>{GREETINGS[stage]}</p>
      {isWaiting && <Loader type="dots" />}
      {stage === 'unreadable' && <Fault error={error} />}
      {asks && (
        <Form
          action="Open"
          disabled={!passphrase}
          onSubmit={() => keeper[stage === 'locked' ? 'unlock' : 'setPassphrase'](passphrase)}
        >
          {fields}
        </Form>
      )}
      {!isWaiting && stage !== 'exposed' && (
        <details open={!asks}>
          <summary>Start afresh</summary>
          <Checkbox
            my="sm"
            label="Erase the work that is stored here. Project files are not touched."
            onChange={(event) => setMayErase(event.target.checked)}
          />
          <Button disabled={!mayErase} onClick={() => void keeper.erase()}>
            Erase and start afresh
          </Button>
        </details>
      )}
    </main>
  );
}
