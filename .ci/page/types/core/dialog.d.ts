// What core/dialog.js gives to the checked files.

import type { Question } from "./confirm.js";
import type { Send } from "./state.js";

type FromState = (state: Referee.State) => unknown;

export interface Dialog {
  close(): void;
  onClose(action: () => unknown): void;
  isOpen(): boolean;
  show(...children: unknown[]): void;
  focus(selector: string): void;
  confirmClose(question: () => Question | null | undefined | false): void;
  follow(facts: FromState, make: FromState): void;
  holdGame(): void;
  finish: Send<boolean>;
  closeIfChanged(fact: FromState, why: string): void;
}

export function openDialog(title: string, options?: { wide?: boolean; anyGame?: boolean }): Dialog;
export function closeDialogs(): void;
