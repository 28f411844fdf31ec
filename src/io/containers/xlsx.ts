// A sheet may hold a table or drawn grids, so it is converted to CSV for the text reader, with a line for each sheet row.
import { posix } from 'node:path';
import { type Handler, Parser } from 'htmlparser2';
import type { Entry } from 'yauzl';
import { readZipMember } from './zip.ts';

/** Shared strings stay in memory. Excel's million rows with a puzzle and a solution need about 200 MiB. */
const MAX_SHARED_STRINGS_BYTES = 512 << 20;
const MAX_ROW_COUNT = 1 << 20;
const MAX_COLUMN_COUNT = 1 << 14;

export class Workbook {
  readonly #path: string;
  readonly #entries: Map<string, Entry>;
  /** The archive member of each worksheet, by sheet name. */
  readonly #sheetMembers = new Map<string, string>();
  readonly #sharedStrings: string[] = [];

  static async open(path: string, entries: Map<string, Entry>): Promise<Workbook> {
    const workbook = new Workbook(path, entries);
    await workbook.#readIndex();
    return workbook;
  }

  private constructor(path: string, entries: Map<string, Entry>) {
    this.#path = path;
    this.#entries = entries;
  }

  /** The names of the sheets that have a value. */
  async listSheets(): Promise<string[]> {
    const names: string[] = [];
    for (const name of this.#sheetMembers.keys()) {
      for await (const rows of this.#readRows(name)) {
        if (!rows.some((row) => row.some(Boolean))) continue;
        names.push(name);
        break;
      }
    }
    return names;
  }

  /** Reads the sheet twice, since a row omits its trailing empty cells and every CSV line needs the full width. */
  async *readCsv(sheetName: string): AsyncGenerator<Uint8Array> {
    let width = 0;
    for await (const rows of this.#readRows(sheetName)) {
      for (const row of rows) width = Math.max(width, row.length);
    }
    for await (const rows of this.#readRows(sheetName)) {
      const lines = rows.map((row) => `${Array.from({ length: width }, (_, column) => formatField(row[column]))}\n`);
      yield Buffer.from(lines.join(''));
    }
  }

  async #readIndex(): Promise<void> {
    const targetsById = new Map<string, string>();
    let sharedStringsMember: string | undefined;
    await this.#parseMember('xl/_rels/workbook.xml.rels', {
      onopentag(_name, { Id, Type = '', Target = '' }) {
        const member = posix.resolve('/xl', Target).slice(1);
        if (Type.endsWith('/worksheet')) targetsById.set(Id, member);
        if (Type.endsWith('/sharedStrings')) sharedStringsMember = member;
      },
    });
    await this.#parseMember('xl/workbook.xml', {
      onopentag: (name, attributes) => {
        const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
        const member = getLocalName(name) === 'sheet' && targetsById.get(id ?? '');
        if (member) this.#sheetMembers.set(attributes.name, member);
      },
    });
    if (sharedStringsMember) await this.#readSharedStrings(sharedStringsMember);
  }

  async #readSharedStrings(member: string): Promise<void> {
    if (this.#getEntry(member).uncompressedSize > MAX_SHARED_STRINGS_BYTES) {
      throw new Error('its strings exceed the limit of 512 MiB; save the sheet as CSV');
    }
    const collector = new TextCollector();
    await this.#parseMember(member, {
      onopentag: (name) => collector.enterElement(getLocalName(name)),
      ontext: (text) => collector.addText(text),
      onclosetag: (name) => {
        collector.leaveElement(getLocalName(name));
        if (getLocalName(name) === 'si') this.#sharedStrings.push(collector.takeText());
      },
    });
  }

  /** Yields consecutive rows from the first. A number keeps its stored text, so that a rounded grid shows as one. */
  async *#readRows(sheetName: string): AsyncGenerator<string[][]> {
    const member = this.#sheetMembers.get(sheetName);
    if (!member) throw new Error('the workbook has no such sheet');
    const collector = new TextCollector();
    const rows: string[][] = [];
    let [row, rowCount, column, cellType]: [string[], number, number, string | undefined] = [[], 0, 0, undefined];
    const handler: Partial<Handler> = {
      onopentag(qualifiedName, { r: reference, t: type }) {
        const name = getLocalName(qualifiedName);
        collector.enterElement(name);
        if (name === 'row') {
          const rowNumber = reference ? Number(reference) : rowCount + 1;
          if (!(rowNumber > rowCount && rowNumber <= MAX_ROW_COUNT)) throw new Error(`invalid row number ${rowNumber}`);
          while (++rowCount < rowNumber) rows.push([]);
          row = [];
        } else if (name === 'c') {
          [column, cellType] = [reference ? parseColumnIndex(reference) : row.length, type];
          if (!(column >= row.length && column < MAX_COLUMN_COUNT)) throw new Error(`invalid cell in row ${rowCount}`);
        }
      },
      ontext: (text) => collector.addText(text),
      onclosetag: (qualifiedName) => {
        const name = getLocalName(qualifiedName);
        collector.leaveElement(name);
        if (name === 'row') rows.push(row);
        if (name !== 'c') return;
        const text = collector.takeText();
        row[column] = cellType === 's' && text !== '' ? this.#sharedStrings[Number(text)] : text;
        if (row[column] === undefined) throw new Error(`row ${rowCount} refers to a missing string`);
      },
    };
    for await (const _progress of this.#streamMember(member, handler)) yield rows.splice(0);
  }

  #getEntry(member: string): Entry {
    const entry = this.#entries.get(member);
    if (!entry) throw new Error(`the workbook has no ${member}`);
    return entry;
  }

  async #parseMember(member: string, handler: Partial<Handler>): Promise<void> {
    for await (const _progress of this.#streamMember(member, handler));
  }

  /** Yields after each buffer that `handler` has received. */
  async *#streamMember(member: string, handler: Partial<Handler>): AsyncGenerator<void> {
    const parser = new Parser(handler, { xmlMode: true });
    const decoder = new TextDecoder();
    for await (const buffer of readZipMember(this.#path, this.#getEntry(member))) {
      yield parser.write(decoder.decode(buffer, { stream: true }));
    }
  }
}

/** Concatenates the value (`v`) and text (`t`) elements of a cell or a string, without phonetic hints (`rPh`). */
class TextCollector {
  #text = '';
  #isCollecting = false;
  #isPhonetic = false;

  enterElement(name: string): void {
    this.#isPhonetic ||= name === 'rPh';
    this.#isCollecting = (name === 'v' || name === 't') && !this.#isPhonetic;
  }

  leaveElement(name: string): void {
    this.#isCollecting = false;
    if (name === 'rPh') this.#isPhonetic = false;
  }

  addText(text: string): void {
    if (this.#isCollecting) this.#text += text;
  }

  takeText(): string {
    const text = this.#text;
    this.#text = '';
    return text;
  }
}

function getLocalName(qualifiedName: string): string {
  return qualifiedName.slice(qualifiedName.indexOf(':') + 1);
}

/** `AB12` gives 27. */
function parseColumnIndex(reference: string): number {
  const letters = reference.replace(/\d+$/, '');
  return [...letters].reduce((index, letter) => 26 * index + Number.parseInt(letter, 36) - 9, 0) - 1;
}

/** A line end inside a cell becomes a space, so that line numbers stay sheet rows. */
function formatField(value = ''): string {
  const text = value.replace(/(\r|_x000D_)?\n/g, ' ');
  return /[",;\t\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
