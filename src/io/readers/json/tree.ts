// Builds a JSON document's tree in bounded memory: a small value is compact text, and a large one is spooled.
import * as streamJson from 'stream-json/core/parser.js';
import { MAX_NESTING_DEPTH, NESTING_LIMIT_MESSAGE } from '../records/values.ts';
import { Spool, type SpoolPage } from '../spool.ts';
import { MAX_JSON_RECORD_BYTES } from '../text/record-scanner.ts';
import { NonFiniteFilter } from './non-finite.ts';

type Tokenizer = (text: string) => { values?: streamJson.Token[] };

/** The synchronous tokenizer is documented, but has no type declaration. */
const { jsonParser } = streamJson as unknown as { jsonParser(options: streamJson.ParserOptions): Tokenizer };
const PAGE_LENGTH = 1 << 15;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON escapes them
const NEEDS_ESCAPE = /["\\\x00-\x1f]/;

export type JsonNode = string | JsonContainer;
/** The key is JSON text, and empty in an array. */
export type JsonEntry = [key: string, node: JsonNode];

export const RECORD_LIMIT_MESSAGE = `a record is longer than the limit of ${MAX_JSON_RECORD_BYTES >> 20} MiB`;

export class JsonContainer {
  readonly isArray: boolean;
  entryCount = 0;
  /** The length of its compact text. */
  length = 2;
  /** The key of the entry that is being parsed. */
  nextKey = '';
  readonly #spool: Spool;
  #parts?: (SpoolPage | JsonEntry)[];
  /** An object's entries are `key:\tvalue`. Compact JSON contains neither tabs nor line feeds. */
  #pendingTexts: string[] = [];
  #pendingLength = 0;

  constructor(isArray: boolean, spool: Spool) {
    this.isArray = isArray;
    this.#spool = spool;
  }

  addEntry(node: JsonNode): void {
    const length = this.nextKey.length + node.length + 1;
    this.entryCount++;
    this.length += length;
    if (typeof node !== 'string') {
      this.#flushPage().push([this.nextKey, node]);
      return;
    }
    this.#pendingTexts.push(this.isArray ? node : `${this.nextKey}:\t${node}`);
    this.#pendingLength += length;
    if (this.#pendingLength > PAGE_LENGTH) this.#flushPage();
  }

  /** Returns the text of a small container, and else the container. */
  finishNode(): JsonNode {
    if (!this.#parts) return this.isArray ? `[${this.#pendingTexts.join()}]` : `{${this.#pendingTexts.join()}}`;
    this.#flushPage();
    return this;
  }

  *iterateEntries(): Generator<JsonEntry> {
    for (const part of this.#flushPage()) {
      if (Array.isArray(part)) yield part;
      else {
        for (const text of part().toString().split('\n')) {
          const keyEnd = this.isArray ? -2 : text.indexOf(':\t');
          yield [this.isArray ? '' : text.slice(0, keyEnd), text.slice(keyEnd + 2)];
        }
      }
    }
  }

  #flushPage(): (SpoolPage | JsonEntry)[] {
    this.#parts ??= [];
    if (this.#pendingTexts.length > 0)
      this.#parts.push(this.#spool.storePage(Buffer.from(this.#pendingTexts.join('\n'))));
    this.#pendingTexts = [];
    this.#pendingLength = 0;
    return this.#parts;
  }
}

function quoteText(text: string): string {
  return NEEDS_ESCAPE.test(text) ? JSON.stringify(text) : `"${text}"`;
}

/** Its methods throw an `Error` that describes invalid JSON. */
export class JsonTreeBuilder {
  readonly #tokenize = jsonParser({ streamValues: false, jsonStreaming: true });
  readonly #filter = new NonFiniteFilter();
  readonly #spool: Spool;
  /** The first holds the top-level values, of which `jq` writes several. */
  readonly #openContainers: JsonContainer[];
  readonly #keepsRoot: boolean;
  #lengthSinceToken = 0;

  constructor(spool: Spool, keepsRoot = false) {
    this.#spool = spool;
    this.#keepsRoot = keepsRoot;
    this.#openContainers = [new JsonContainer(true, spool)];
  }

  get rootCount(): number {
    return this.#openContainers[0].entryCount + Number(this.#openContainers.length > 1);
  }

  appendText(text: string): void {
    const stack = this.#openContainers;
    const { values: tokens = [] } = this.#tokenize(this.#filter.filterText(text));
    this.#lengthSinceToken = tokens.length > 0 ? 0 : this.#lengthSinceToken + text.length;
    if (this.#lengthSinceToken > MAX_JSON_RECORD_BYTES) throw new Error(RECORD_LIMIT_MESSAGE);
    for (const token of tokens) {
      const container = stack[stack.length - 1];
      if (token.name === 'startObject' || token.name === 'startArray') {
        if (stack.length > MAX_NESTING_DEPTH) throw new Error(NESTING_LIMIT_MESSAGE);
        stack.push(new JsonContainer(token.name === 'startArray', this.#spool));
      } else if (token.name === 'endObject' || token.name === 'endArray') {
        stack.pop();
        stack[stack.length - 1].addEntry(this.#keepsRoot && stack.length === 1 ? container : container.finishNode());
      } else if (token.name === 'keyValue') container.nextKey = quoteText(token.value);
      else if (stack.length === 1) throw new Error('text follows the JSON document');
      else if ('value' in token)
        container.addEntry(token.name === 'stringValue' ? quoteText(token.value) : String(token.value));
    }
  }

  finishTree(): JsonNode {
    if (this.#openContainers.length > 1) throw new Error('the JSON document is truncated');
    // Line feeds make the tokenizer reject any incomplete token that it holds.
    this.appendText('\n'.repeat(32));
    const [roots] = this.#openContainers;
    const [firstEntry] = roots.iterateEntries();
    return roots.entryCount === 1 ? firstEntry[1] : roots;
  }
}

/** `node` is an array or an object. */
export function openContainer(node: JsonNode): JsonContainer {
  if (typeof node !== 'string') return node;
  const builder = new JsonTreeBuilder(new Spool(), true);
  builder.appendText(node);
  return builder.finishTree() as JsonContainer;
}

export function stringifyNode(node: JsonNode): string {
  if (node.length > MAX_JSON_RECORD_BYTES) throw new Error(RECORD_LIMIT_MESSAGE);
  if (typeof node === 'string') return node;
  const texts = Array.from(node.iterateEntries(), ([key, child]) => (key && `${key}:`) + stringifyNode(child));
  return node.isArray ? `[${texts.join()}]` : `{${texts.join()}}`;
}
