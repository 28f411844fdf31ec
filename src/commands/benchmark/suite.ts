import { dirname, relative, resolve } from 'node:path';
import { z } from 'zod';
import { type PluginSource, parsePluginOption } from '../../problems/plugins/sources.ts';
import { parseSizeList } from '../../queens/sizes.ts';
import { getErrorMessage } from '../../util/errors.ts';
import { readJsonFile } from '../../util/json-file.ts';

const SUITE_FORMAT = 1;

const nonEmptyString = z.string().min(1);
const positiveInteger = z.int().min(1);
const parameterValue = z.union([z.string(), z.number(), z.boolean()]);
const sizesSchema = z
  .union([nonEmptyString, positiveInteger], 'expected sizes such as "8..12"')
  .transform((value, context) => {
    try {
      return parseSizeList(String(value));
    } catch (error) {
      context.addIssue({ code: 'custom', message: getErrorMessage(error) });
      return z.NEVER;
    }
  });

const entrySchema = z
  .strictObject({
    file: nonEmptyString.optional(),
    instance: nonEmptyString.optional(),
    queens: sizesSchema.optional(),
    column: z.union([nonEmptyString, positiveInteger]).optional(),
    symbols: nonEmptyString.optional(),
    offset: z.int().optional(),
    box: z.tuple([positiveInteger, positiveInteger]).optional(),
    sample: positiveInteger.optional(),
    shuffle: z.boolean().optional(),
    by: nonEmptyString.optional(),
    first: z.boolean().optional(),
    maxNodes: positiveInteger.optional(),
    strategies: z.array(nonEmptyString).optional(),
  })
  .refine(
    ({ file, queens, instance }) => [file, queens, instance].filter(Boolean).length === 1,
    'give either "file" or "queens", or "instance" for a problem file',
  );

const suiteSchema = z.strictObject({
  format: z.literal(SUITE_FORMAT),
  description: z.string().optional(),
  seed: z.int().min(0).optional(),
  problem: nonEmptyString.optional(),
  plugins: z.array(nonEmptyString).optional(),
  externals: z.record(nonEmptyString, nonEmptyString).optional(),
  parameters: z
    .record(
      nonEmptyString,
      z.union([parameterValue, z.array(parameterValue)], 'expected values such as [1, 2, 4] or "1..8"'),
    )
    .optional(),
  workloads: z.array(entrySchema).min(1),
});

export type Suite = Omit<z.infer<typeof suiteSchema>, 'plugins'> & { plugins?: PluginSource[] };

/** Paths in the file are relative to its directory; those in the result are relative to the working directory. */
export async function readSuite(file: string): Promise<Suite> {
  const suite = await readJsonFile(file, { description: 'suite', format: SUITE_FORMAT, schema: suiteSchema });
  const resolveSuitePath = (path: string): string => relative('.', resolve(dirname(file), path)) || '.';
  return {
    ...suite,
    problem: suite.problem && resolveSuitePath(suite.problem),
    plugins: suite.plugins
      ?.map((text) => parsePluginOption(text, dirname(file)))
      .map((source) => ({ ...source, file: resolveSuitePath(source.file) })),
    workloads: suite.workloads.map((workload) => ({
      ...workload,
      file: workload.file && resolveSuitePath(workload.file),
    })),
  };
}
