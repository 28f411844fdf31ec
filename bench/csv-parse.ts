// Only parses a file with csv-parse: the baseline for the throughput of `solve`.
//   node bench/csv-parse.ts FILE [DELIMITER]
import { createReadStream } from 'node:fs';
import { finished } from 'node:stream/promises';
import { parse } from 'csv-parse';

const [file, delimiter = ','] = process.argv.slice(2);
const options = { delimiter, bom: true, relax_quotes: true };
await finished(createReadStream(file).pipe(parse(options)).resume());
