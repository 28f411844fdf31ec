// The entry of the worker thread that `inspectStrategyFile` starts.
import { realpathSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { getErrorMessage } from '../../util/errors.ts';
import { trackImports } from './imports.ts';
import type { InspectionReply } from './inspection.ts';
import { loadStrategies } from './loader.ts';

async function describeStrategies({
  file,
  problemFile,
}: {
  file: string;
  problemFile?: string;
}): Promise<InspectionReply> {
  using imports = trackImports();
  try {
    const strategies = await loadStrategies(file, { problemFile });
    const moduleFiles = [...new Set([realpathSync(file), ...imports.files])];
    const descriptions = strategies.map(({ problem, name, summary, firstOnly, defaults, userProblem }) => ({
      ...{ problem, name, summary, firstOnly, defaults, moduleFiles },
      userProblem: userProblem && {
        name: problem,
        instanceUnit: userProblem.instanceUnit,
        defaults: userProblem.defaults,
      },
    }));
    return { descriptions };
  } catch (error) {
    return { errorMessage: getErrorMessage(error) };
  }
}

parentPort?.postMessage(await describeStrategies(workerData));
