import { useEffect } from "preact/hooks";
import { Icon } from "./icon";

export interface Message {
  text: string;
  undo?: () => void;
  /** Whether it goes away by itself. */
  isBrief?: boolean;
}

export type Notify = (message: Message | undefined) => void;

export function Notice({ message, notify }: { message: Message | undefined; notify: Notify }) {
  useEffect(() => {
    const timer =
      message?.isBrief || message?.undo ? setTimeout(() => notify(undefined), message.undo ? 15_000 : 2500) : 0;
    return () => clearTimeout(timer);
  }, [message, notify]);

  const undo = () => {
    message?.undo?.();
    notify(undefined);
  };
  return (
    <div class="notice" role="status">
      {message && (
        <div>
          <p>{message.text}</p>
          {message.undo && (
            <button type="button" onClick={undo}>
              Undo
            </button>
          )}
          <button type="button" class="quiet" aria-label="Dismiss" onClick={() => notify(undefined)}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  );
}
