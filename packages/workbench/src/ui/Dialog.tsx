import { problemOf } from '@glosskit/project';
import { Button, Group, Modal, Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { usePage } from '../app/page.js';
import { describe } from '../app/wording.js';

interface FormProps {
  /** The label of the button that submits. */
  action?: string;
  disabled?: boolean;
  onSubmit?: () => unknown;
  /** A button beside that one. */
  other?: ReactNode;
  children: ReactNode;
}

export function Fault({ error }: { error: unknown }): ReactNode {
  if (error === undefined) return undefined;
  return (
    <p className="fault" role="alert">
      {describe(problemOf(error))}
    </p>
  );
}

/** A form that stays as it is, with the reason, if its action fails. */
export function Form({ action, disabled, onSubmit, other, children }: FormProps): ReactNode {
  const [{ error, isBusy }, setOutcome] = useState<{ error?: unknown; isBusy?: boolean }>({});
  const submit = async (): Promise<void> => {
    setOutcome({ isBusy: true });
    await onSubmit?.();
  };
  return (
    <form
      autoComplete="off"
      spellCheck={false}
      onSubmit={(event) => {
        event.preventDefault();
        if (!isBusy)
          submit().then(
            () => setOutcome({}),
            (error: unknown) => setOutcome({ error }),
          );
      }}
    >
      <Stack gap="sm">
        {children}
        <Fault error={error} />
        <Group justify="end" gap="xs">
          {other}
          {action && (
            <Button type="submit" variant="filled" disabled={disabled} loading={isBusy}>
              {action}
            </Button>
          )}
        </Group>
      </Stack>
    </form>
  );
}

/** It closes once its action has worked, unless that has opened another dialog. */
export function Dialog(
  props: FormProps & { title: string; size?: string; dismiss?: string },
): ReactNode {
  const { title, size = 'lg', dismiss = props.action ? 'Cancel' : 'Close', onSubmit } = props;
  const page = usePage();
  const submit = async (): Promise<void> => {
    const { dialog } = page.state;
    await onSubmit?.();
    if (page.state.dialog === dialog) page.closeDialog();
  };
  return (
    <Modal
      opened
      {...{ title, size }}
      onClose={page.closeDialog}
      withCloseButton={false}
      closeOnClickOutside={!props.action}
    >
      <Form
        {...props}
        onSubmit={submit}
        other={<Button onClick={page.closeDialog}>{dismiss}</Button>}
      />
    </Modal>
  );
}
