// Database clients, read by the statements that they are given.
import type { Call, Program, ProgramTable } from "../call.ts";
import { isLastingFile } from "../code/drivers.ts";
import { destructiveSql, isDisposable } from "../code/sql.ts";

function checkSql(call: Call, statements: readonly string[], database?: string): void {
  const found = destructiveSql([...statements, call.stdin ?? ""].join(";\n"), database);
  if (found) call.destroys(`runs ${found}`);
}

function client(statementOptions: string, valued = ""): Program {
  return (call) => {
    const options = call.options(`${statementOptions} f file dbname database host user username ${valued}`);
    checkSql(call, [
      ...options.values(statementOptions),
      ...options.values("f file").map((file) => call.contentOf(file)),
    ], options.value("d D dbname database") ?? options.operands[0]);
  };
}

const sqlite: Program = (call) => {
  const options = call.options("cmd c separator init", { singleDash: true });
  const [database = ":memory:", ...statements] = options.operands;
  if (options.has("readonly") || !isLastingFile(call, database)) return;
  checkSql(call, [...statements, ...options.values("cmd c")]);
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
  "clickhouse-client clickhouse snowsql sqlcmd": client("q Q query", "d h u S U P"),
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
