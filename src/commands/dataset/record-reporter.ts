import type { ProgressOptions } from '../options.ts';

/** More notices than this would scroll the summary, which has the totals, out of view. */
export const MAX_NOTICE_COUNT = 20;

export type RecordReporter = (inputName: string, line: number, message: string) => void;

/** Reports the records that a command could not process, for an output that has no `note` column. */
export function createRecordReporter({ onNotice }: ProgressOptions): RecordReporter {
  let noticeCount = 0;
  return (inputName, line, message) => {
    if (++noticeCount <= MAX_NOTICE_COUNT) onNotice?.(`${inputName} line ${line}: ${message}`);
    else if (noticeCount === MAX_NOTICE_COUNT + 1) onNotice?.('Further records are only counted; `analyze` lists all');
  };
}
