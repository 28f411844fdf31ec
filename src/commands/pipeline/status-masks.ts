// Selects, by status, the rows in which an output column has a value.
import { STATUS_CODE, STATUSES } from '../../sudoku/status.ts';

export type StatusFilter = (statusCode: number) => boolean;

export const isReadable: StatusFilter = (statusCode) => statusCode !== STATUS_CODE.unreadable;

export function createPresenceMask(statusCodes: Uint8Array, isPresent: StatusFilter): Uint8Array {
  const isPresentByCode = Uint8Array.from(STATUSES, (_, code) => +isPresent(code));
  const mask = new Uint8Array(statusCodes.length);
  for (let row = 0; row < mask.length; row++) mask[row] = isPresentByCode[statusCodes[row]];
  return mask;
}

export function maskIntegers(values: Float64Array, presenceMask: Uint8Array): Float64Array {
  const masked = values.slice(0, presenceMask.length);
  for (let row = presenceMask.indexOf(0); row >= 0; row = presenceMask.indexOf(0, row + 1)) masked[row] = Number.NaN;
  return masked;
}
