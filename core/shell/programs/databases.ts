// Database clients, read by the statements that they are given.
import type { Call, Program, ProgramTable } from "../call.ts";
import { isLastingFile } from "../code/drivers.ts";
import { destructiveSql, isDisposable } from "../code/sql.ts";
import type { Read, Target } from "../effects.ts";
import { isKnown, UNKNOWN } from "../marks.ts";

/** A dump drops each table before it makes it, so its start says enough. */
const MAX_FILE_CHARS = 1024 * 1024;
/** The clients' own commands for running a file. */
const INCLUDES = /^\s*(?:\\i|\\include|\\\.|source|\.read) +['"]?([^\s;'"]+)/gim;

function statementsOnDisk({ world: { files } }: Call, { path, select }: Target): string {
  const text = path === undefined || select ? "" : files.text?.(path) ?? files.head(path)?.replace(/;[^;]*$/, "") ?? "";
  return text.length > MAX_FILE_CHARS ? text.slice(0, text.lastIndexOf(";", MAX_FILE_CHARS) + 1) : text;
}

/** The files that a client runs: those that it is given, those that its statements name, and those on stdin. */
function filesRun(call: Call, given: readonly string[], statements: readonly string[]): Target[] {
  const named = statements.flatMap((text) => [...text.matchAll(INCLUDES)].map(([, file]) => file!));
  const isWhole = ({ lines, sealed }: Read): boolean =>
    !sealed && (lines?.every(({ patterns, byPosition }) => !patterns && !byPosition) ?? false);
  return [
    ...[...given, ...named].map((file) => call.locate(file)),
    ...(call.frame.piped ?? []).filter(isWhole).map(({ target }) => target),
  ];
}

/** Without `files`, none is read from the disk. */
function checkSql(call: Call, given: readonly string[], files?: readonly string[], database?: string): void {
  const statements = [...given, call.stdin ?? ""];
  const inFiles = (files ? filesRun(call, files, statements) : []).map((file) =>
    call.trace.contents.get(file.path ?? "") ?? statementsOnDisk(call, file)
  );
  const found = destructiveSql([...inFiles, ...statements].join(";\n"), database);
  if (found) call.destroys(`runs ${found}`);
}

function client(statementOptions: string, valued = "", fileOptions = "f file"): Program {
  return (call) => {
    const options = call.options(`${statementOptions} ${fileOptions} dbname database host user username ${valued}`);
    const database = options.value("d D dbname database") ?? options.operands[0];
    const files = options.values(fileOptions);
    // A committed script that loads a schema into `$DATABASE_URL` is most often setting up its tests.
    if (call.trace.follower?.trusts && !isKnown(database ?? UNKNOWN)) {
      return checkSql(call, [...options.values(statementOptions), ...files.map((file) => call.contentOf(file))]);
    }
    checkSql(call, options.values(statementOptions), files, database);
  };
}

const sqlite: Program = (call) => {
  const options = call.options("cmd c separator init", { singleDash: true });
  const [database = ":memory:", ...statements] = options.operands;
  if (options.has("readonly") || !isLastingFile(call, database)) return;
  // A schema may drop what it likes in a database that is not there yet.
  const { path } = call.locate(database);
  const exists = path === undefined || call.world.files.kind(path) !== undefined;
  checkSql(call, [...statements, ...options.values("cmd c")], exists ? options.values("init") : undefined);
};

const mongo: Program = (call) => {
  const code = [...call.options("eval").values("eval"), call.stdin ?? ""].join("\n");
  const found = /\.(dropDatabase\(|drop\(|(?:deleteMany|remove)\( ?(?:\{ ?\})? ?\))/.exec(code);
  if (found) call.destroys(`calls ${found[1]!.split("(")[0]}()`);
};

const redis: Program = (call) => {
  const options = call.options("h p a n u s user pass pattern");
  const command = options.operands.join(" ") || (call.stdin ?? "");
  if (/^(flush(all|db)\b|(del|unlink) \*$)/im.test(command)) {
    call.destroys("empties a database");
  }
  // A star stands for every key, for a later stage of the pipeline.
  if (/^keys \*$/i.test(command) || (options.has("scan") && (options.value("pattern") ?? "*") === "*")) return "*\n";
};

export const DATABASES: ProgramTable = {
  "psql pgcli": client("c command", "d h p U v"),
  "mysql mariadb mycli cqlsh cockroach": client("e execute", "h u P D"),
  "clickhouse-client clickhouse snowsql sqlcmd": client("q Q query", "d h u S U P", "f file i queries-file"),
  "sqlite3 duckdb": sqlite,
  "mongo mongosh": mongo,
  "redis-cli valkey-cli": redis,
  "cypher-shell"(call) {
    const wipes = [...call.args, call.stdin ?? ""].some((code) => /MATCH ?\(\w+\)\s+DETACH DELETE/i.test(code));
    if (wipes) call.destroys("empties a database");
  },
  dropdb(call) {
    const options = call.options("h p U host port username");
    const [name] = options.operands;
    if (name !== undefined && !isDisposable(name)) {
      call.destroys(`drops the database ${name}`);
    }
  },
  "pg_restore mongorestore"(call) {
    const options = call.options("d h p U f j");
    if (options.has("c clean drop") && !options.has("l list f")) {
      call.destroys("drops what it restores over");
    }
  },
};
