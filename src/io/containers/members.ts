// The members of a zip archive or a workbook, which are inputs with paths such as `archive.zip/data/train.csv`.
import type { Entry } from 'yauzl';
import { getErrorMessage, UsageError } from '../../util/errors.ts';
import type { MemberPath } from '../input-paths.ts';
import type { Workbook } from './xlsx.ts';
import { readZipDirectory, readZipMember } from './zip.ts';

const WORKBOOK_ENTRY = 'xl/workbook.xml';
/** An OpenDocument or Office file, which the text reader identifies in its error. */
const DOCUMENT_ENTRIES = ['META-INF/manifest.xml', '[Content_Types].xml'];
const IGNORED_MEMBER =
  /(^|\/)(\.|__MACOSX\/|(readme|licen[cs]e|copying|notice|citation|changelog)([._ -][^/]*)?$)|\.md$/i;

/** Keyed by the archive's directory, which is cached for as long as the file is unchanged. */
const cachedWorkbooks = new WeakMap<object, Workbook>();

export interface MemberContent {
  buffers: AsyncIterable<Uint8Array>;
  /** 0 if it is not known in advance. */
  length: number;
}

/** The paths of the inputs that the zip file at `path` holds. */
export async function listMemberPaths(path: string): Promise<string[]> {
  try {
    const entries = await readZipDirectory(path);
    const isWorkbook = entries.has(WORKBOOK_ENTRY);
    if (!isWorkbook && DOCUMENT_ENTRIES.some((name) => entries.has(name))) return [path];
    const names = isWorkbook
      ? await (await openWorkbook(path, entries)).listSheets()
      : [...entries.keys()].filter((name) => !IGNORED_MEMBER.test(name));
    if (names.length === 0) throw new Error('it contains no data');
    return names.map((name) => `${path}/${name}`);
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${getErrorMessage(error)}`, { code: 'invalid-input' });
  }
}

export async function openMember({ archivePath, memberName }: MemberPath): Promise<MemberContent> {
  const entries = await readZipDirectory(archivePath);
  if (entries.has(WORKBOOK_ENTRY)) {
    return { buffers: (await openWorkbook(archivePath, entries)).readCsv(memberName), length: 0 };
  }
  const entry = entries.get(memberName);
  if (!entry) throw new Error('the archive has no such member');
  return { buffers: readZipMember(archivePath, entry), length: entry.uncompressedSize };
}

async function openWorkbook(path: string, entries: Map<string, Entry>): Promise<Workbook> {
  const workbook = cachedWorkbooks.get(entries) ?? (await (await import('./xlsx.ts')).Workbook.open(path, entries));
  cachedWorkbooks.set(entries, workbook);
  return workbook;
}
