import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { escapeControlCharacters } from '../../util/escape.ts';

/** In pixels. Fits one column of a two-column page, and stays legible on a phone. */
export const CHART_WIDTH = 420;
const FONT_SIZE = 13;
/** A high estimate of the mean glyph width: text cannot be measured without a browser. */
export const CHARACTER_WIDTH = 7.8;
export const CHART_PADDING = 12;
export const HEADING_HEIGHT = 52;
export const AXIS_HEIGHT = 48;

/** Each color has a contrast ratio of 3:1 on the light and dark backgrounds. */
const COLORS = ['#3b7dd8', '#d9640d', '#1a9a6c', '#c257a8', '#9a8510', '#8a6fe0', '#dc4a55', '#1b95ad', '#85898f'];
const SYMBOLS: Plot.SymbolName[] = ['circle', 'square', 'triangle', 'diamond', 'cross', 'star', 'wye'];
const DASH_ARRAYS = ['none', '7 3', '2 3', '9 3 2 3'];

/** A vertical line segment for `Plot.vector`, whose lengths are in pixels. */
export const LINE_SEGMENT_SHAPE: Plot.VectorShapeImplementation = {
  draw(path, length) {
    path.moveTo(0, 0);
    path.lineTo(0, -length);
  },
};

/** The style of one strategy. Marker and dash pattern identify it without color. */
export interface SeriesStyle {
  color: string;
  dashArray: string;
  marker: Plot.DotOptions;
}

export type SeriesStyleLookup = (strategy: string) => SeriesStyle;

/** Returns a lookup that gives each strategy the same style in every plot of a report. */
export function createSeriesStyleLookup(): SeriesStyleLookup {
  const indexes = new Map<string, number>();
  return (strategy) => {
    const index = indexes.get(strategy) ?? indexes.size;
    indexes.set(strategy, index);
    const color = COLORS[index % COLORS.length];
    const isHollow = Math.floor(index / SYMBOLS.length) % 2 === 1;
    const paint = isHollow ? { stroke: color, strokeWidth: 1.5 } : { fill: color };
    const marker = { symbol: SYMBOLS[index % SYMBOLS.length], r: 4, ...paint };
    return { color, dashArray: DASH_ARRAYS[index % DASH_ARRAYS.length], marker };
  };
}

/** A plot definition. Rendering is deferred, because a later run may supersede it. */
export interface Figure {
  title: string;
  /** Describes the measurement. Together with `title`, it identifies the figure. */
  subtitle: string;
  /** Explains how to read the plot. */
  caption: string;
  /** The file name before conversion to a slug. */
  fileStem: string;
  getPlotOptions(getStyle: SeriesStyleLookup): Plot.PlotOptions & { height: number };
}

export interface RenderedSvg {
  svg: string;
  height: number;
}

/** Truncates `text` to `length` characters by removing the middle, because paths differ at the end. */
export function truncateMiddle(text: string, length: number): string {
  const characters = [...escapeControlCharacters(text)];
  if (characters.length <= length) return characters.join('');
  const prefixLength = Math.floor(length / 3);
  return `${characters.slice(0, prefixLength).join('')}…${characters.slice(prefixLength + 1 - length).join('')}`;
}

/** Creates a left-aligned label at offset (`x`, `y`) from the frame's top left corner. */
export function createLabel(text: string, x: number, y: number, options: Plot.TextOptions = {}): Plot.Markish {
  return Plot.text([text], { frameAnchor: 'top-left', lineAnchor: 'middle', dx: x, dy: y, ...options });
}

export function renderFigure(figure: Figure, getStyle: SeriesStyleLookup): RenderedSvg {
  const { document } = parseHTML('<html></html>');
  const options = figure.getPlotOptions(getStyle);
  const { marginLeft = 0, marginTop = 0, marks = [], height } = options;
  const heading = [
    createLabel(truncateMiddle(figure.title, 42), CHART_PADDING - marginLeft, 18 - marginTop, {
      fontSize: 15,
      fontWeight: 600,
    }),
    createLabel(truncateMiddle(figure.subtitle, 60), CHART_PADDING - marginLeft, 37 - marginTop, {
      fontSize: 12,
      fillOpacity: 0.75,
    }),
  ];
  const svg = Plot.plot({ ...options, document, width: CHART_WIDTH, className: 'plot', marks: [...heading, ...marks] });
  svg.setAttribute('font-size', `${FONT_SIZE}`);
  svg.setAttribute('font-family', 'system-ui, Helvetica, Arial, sans-serif');
  svg.setAttribute('role', 'img');
  // Remove Plot's style element, which would repeat in every plot; the enclosing document supplies the styles.
  svg.querySelector('style')?.remove();
  // Put user text only in text nodes: linkedom does not escape attribute values for XML.
  const name = document.createElementNS(svg.namespaceURI, 'title');
  name.textContent = escapeControlCharacters(`${figure.title}: ${figure.subtitle}`);
  svg.prepend(name);
  return { svg: svg.outerHTML, height };
}
