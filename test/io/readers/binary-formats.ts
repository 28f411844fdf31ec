// Encoders of the binary formats, written from their specifications.
import { crc32, deflateRawSync } from 'node:zlib';

function encodeIntegers(...fields) {
  return Buffer.concat(
    fields.map(([byteCount, value]) => {
      const bytes = Buffer.alloc(byteCount);
      bytes.writeUIntLE(value, 0, byteCount);
      return bytes;
    }),
  );
}

export function encodeZip(members) {
  const [bodies, directory] = [[], []];
  for (const [path, content] of Object.entries(members)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const deflated = deflateRawSync(bytes);
    const sizes = [crc32(bytes), deflated.length, bytes.length].map((value) => [4, value]);
    const common = encodeIntegers([2, 20], [2, 0], [2, 8], [4, 0], ...sizes, [2, name.length], [2, 0]);
    const offset = Buffer.concat(bodies).length;
    directory.push(Buffer.from('PK\x01\x02\x14\0'), common, encodeIntegers([6, 0], [4, 0], [4, offset]), name);
    bodies.push(Buffer.from('PK\x03\x04'), common, name, deflated);
  }
  const count = Object.keys(members).length;
  const [body, index] = [Buffer.concat(bodies), Buffer.concat(directory)];
  const end = encodeIntegers([4, 0], [2, count], [2, count], [4, index.length], [4, body.length], [2, 0]);
  return Buffer.concat([body, index, Buffer.from('PK\x05\x06'), end]);
}

export function encodeNpy(dtype, shape, { buffer, byteOffset, byteLength }, isFortranOrder = false) {
  const header = `{'descr': '${dtype}', 'fortran_order': ${isFortranOrder ? 'True' : 'False'}, 'shape': (${shape},), }\n`;
  return Buffer.concat([
    Buffer.from('\x93NUMPY\x01\0', 'latin1'),
    encodeIntegers([2, header.length]),
    Buffer.from(header),
    Buffer.from(buffer, byteOffset, byteLength),
  ]);
}

/** A workbook with one sheet. A string is a shared string, and undefined is an absent cell. */
export function encodeXlsx(rows) {
  const strings = [];
  const formatCell = (value, column, row) => {
    const reference = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    if (typeof value === 'string') return `<c ${reference} t="s"><v>${strings.push(value) - 1}</v></c>`;
    return value === undefined ? '' : `<c ${reference}><v>${value}</v></c>`;
  };
  const sheetData = rows.map(
    (cells, row) =>
      `<row r="${row + 1}">${cells.map((value, column) => formatCell(value, column, row)).join('')}</row>`,
  );
  const formatRelationship = (id, type, target) =>
    `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/>`;
  return encodeZip({
    'xl/workbook.xml': '<workbook><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels': `<Relationships>${formatRelationship('rId1', 'worksheet', 'worksheets/sheet1.xml')}${formatRelationship('rId2', 'sharedStrings', 'sharedStrings.xml')}</Relationships>`,
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${sheetData.join('')}</sheetData></worksheet>`,
    'xl/sharedStrings.xml': `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join('')}</sst>`,
  });
}
