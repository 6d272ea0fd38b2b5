/** The first column is aligned left and the others right. */
export function printTable(heading, body) {
  const rows = [heading, ...body];
  const widths = heading.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell, column) => column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]);
  console.log(["", ...rows.map((row) => row.map(pad).join("   ").trimEnd())].join("\n"));
}

/** One line that rewrites itself on a terminal, and a line for each quarter in a log. */
export function progress(label, done, total) {
  if (Deno.stderr.isTerminal()) {
    Deno.stderr.writeSync(new TextEncoder().encode(`\r\x1b[K${done < total ? `${label}: ${done}/${total}` : ""}`));
  } else if (done % Math.ceil(total / 4) === 0 || done === total) {
    console.error(`${label}: ${done}/${total}`);
  }
}
