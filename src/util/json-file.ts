import { readFile } from 'node:fs/promises';
import type { z } from 'zod';
import { getErrorMessage, UsageError } from './errors.ts';
import { parseWithSchema } from './schema.ts';

export interface JsonFileSpec<Value> {
  /** "suite" or "baseline". */
  description: string;
  format: number;
  schema: z.ZodType<Value>;
}

/** Reads a JSON file that users keep. An error names the key at fault. */
export async function readJsonFile<Value>(
  file: string,
  { description, format, schema }: JsonFileSpec<Value>,
): Promise<Value> {
  const rejectFile = (cause: string): never => {
    throw new UsageError(`cannot use the ${description} ${file}: ${cause.replace(/\s+/g, ' ')}`);
  };
  const data = await readFile(file)
    .then((bytes) => JSON.parse(new TextDecoder().decode(bytes)))
    .catch((error) =>
      rejectFile(error instanceof SyntaxError ? `it is not UTF-8 JSON: ${error.message}` : getErrorMessage(error)),
    );
  if (typeof data?.format === 'number' && data.format > format) {
    rejectFile(`it has format ${data.format}, and this version of backtrack-bench reads format ${format}; upgrade`);
  }
  try {
    return parseWithSchema(schema, data);
  } catch (error) {
    return rejectFile(getErrorMessage(error));
  }
}
