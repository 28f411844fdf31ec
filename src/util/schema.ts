import type { z } from 'zod';

/** Throws an error that names the first invalid key of `data`. */
export function parseWithSchema<Value>(schema: z.ZodType<Value>, data: unknown): Value {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  // A misspelled key also leaves the correct one missing, and is the more useful of the two issues.
  const { path, message } = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const key = path.map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part)}`)).join('');
  throw new Error(key ? `${key.replace(/^\./, '')}: ${message}` : message);
}
