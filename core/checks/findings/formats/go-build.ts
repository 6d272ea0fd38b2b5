import { sections } from "../sections.ts";
import { locate } from "../sites.ts";
import type { Format } from "../types.ts";

const ERROR = /^(?:vet: )?(\S{1,400}\.go):(\d{1,9}):\d{1,9}: (.+)$/;

export const goBuild: Format = {
  read: (lines, place) =>
    sections(lines, ERROR, (line) => !line.startsWith("\t")).map(({ head: [, file, line, message], body }) => ({
      site: locate({ file: file!, line: Number(line) }, place),
      text: [message!, ...body],
    })),
};
