/** Metadata common to the strategies of all problems. */
export interface StrategyInfo {
  name: string;
  /** One-line description. */
  summary: string;
  /** The unit of `nodes`, if it is not placements. Counts in different units are not comparable. */
  nodeUnit?: string;
  /** It stops at one solution, so it can neither prove uniqueness nor count. */
  firstOnly?: boolean;
  /** It skips a value only if it conflicts with a placement or a given, so `trace` can explain every rejection. */
  isTraceable?: boolean;
}
