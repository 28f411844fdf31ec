/** The limits of one search. `Infinity` disables a limit. */
export interface Limits {
  /** The search ends successfully after this many solutions. */
  solutions: number;
  nodes: number;
  ms: number;
}

export const UNLIMITED: Limits = { solutions: Infinity, nodes: Infinity, ms: Infinity };

export const UNCONFIRMED_NOTE = 'the status is unconfirmed: the built-in solver reached a limit';
