const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const FORMULA = /^\s*[=+\-@]|^[\t\r]/;
const NUMBER = /^\s*[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?\s*$/i;

/** Spells out control characters as `\u001b`, so that a user's text cannot drive a terminal. Valid inside JSON too. */
export function escapeControlCharacters(text: string): string {
  return text.replace(UNPRINTABLE, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** One CSV field that a spreadsheet shows as written: a formula gets a leading apostrophe, a number does not. */
export function escapeCsvField(text: string): string {
  const inert = FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text;
  const shown = inert.replace(/[^\n]+/g, escapeControlCharacters);
  // A spreadsheet may split on semicolons, which would start a new cell inside an unquoted field.
  return /[",;\n]/.test(shown) ? `"${shown.replaceAll('"', '""')}"` : shown;
}

export function stringifyJson(value: unknown): string {
  return escapeControlCharacters(JSON.stringify(value));
}

export function escapeHtml(text: string): string {
  return escapeControlCharacters(text).replace(/[&<>"']/g, (special) => `&#${special.charCodeAt(0)};`);
}
