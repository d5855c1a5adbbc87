// Reads a JSON list of zones, each a list of lines, and writes what npm's `mrz` makes of them.
import { readFileSync } from 'node:fs';

import { parse } from 'mrz';

const zones = JSON.parse(readFileSync(0, 'utf8'));
const parsed = zones.map((lines) => {
  const { format, fields, details } = parse(lines);
  return { format, fields, invalid: details.filter((part) => !part.valid).map((part) => part.field) };
});
process.stdout.write(JSON.stringify(parsed));
