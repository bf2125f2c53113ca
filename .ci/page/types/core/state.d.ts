// Where the schema meets the page's code: what core/state.js gives to the checked files.

type Commands = Referee.Commands;
export type Send<Result> = <Name extends keyof Commands>(
  name: Name,
  ...details: {} extends Commands[Name] ? [Commands[Name]?] : [Commands[Name]]
) => Promise<Result>;

export const state: Referee.State;
export const send: Send<object | null>;
export function onState(listener: (state: Referee.State) => unknown): () => void;
export function refresh(): void;
export function request(path: string, body?: object, options?: { quiet?: boolean }): Promise<any>;
export function feed(
  path: string,
  onmessage: (data: any, socket: WebSocket) => unknown,
  options?: { onopen?: (socket: WebSocket) => unknown; onbreak?: () => unknown },
): void;
export function lastTurn(state: Referee.State): Referee.State["turns"][number] | null;
export function playerAt(state: Referee.State, seat: string): Referee.State["players"][number];
export function here(path: string): string;
export function openSocket(path: string): WebSocket;
