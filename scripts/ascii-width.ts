/**
 * Replaces `string-width` in the bundled yargs, which measures only this project's help text. That text is ASCII,
 * and `string-width` would add 10 ms to start-up by loading the Unicode segmenter.
 */
export default function getTextWidth(text: string): number {
  return text.length;
}
