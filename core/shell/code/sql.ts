/** Strings, comments, and the body of a function that is being defined. */
const NOT_CODE = /'(?:[^']|'')*(?:'|$)|--[^\n]*|\/\*[^]*?(?:\*\/|$)|\bAS\s+(\$\w*\$)[^]*?(?:\1|$)/gi;

/** Whether a database's name, or the end of its path or URL, says that it is disposable. */
export function isDisposable(database = ""): boolean {
  // A URL with no path ends in a host, whose name says nothing about the databases on it.
  const name = database.split("?")[0]!.replace(/^\w+:\/\/[^/]*/, "").split("/").at(-1)!;
  return /(^|[_-])(tests?|tmp|temp|scratch)(\d*$|[_.-])/i.test(name);
}

/** Names the first statement that destroys stored data, if there is one. It starts in `database`. */
export function destructiveSql(script: string, database?: string): string | undefined {
  const statements = script.replace(NOT_CODE, " ").split(";")
    .map((statement) => statement.replace(/^ *\\.*/gm, "").trim().replace(/\s+/g, " ").toUpperCase()).filter(Boolean);
  if (statements.at(-1) === "ROLLBACK" && !statements.includes("COMMIT")) return undefined;
  const inDisposable = isDisposable(database) && !/\\c|\buse /i.test(script);
  const madeHere = new Set<string>();
  for (const statement of statements) {
    const made = /^CREATE (?:TEMP |TEMPORARY )?(?:TABLE|DATABASE|SCHEMA) (?!IF )([\w."`]+)/.exec(statement);
    if (made) madeHere.add(made[1]!);
    const drop = /^(DROP (?:DATABASE|SCHEMA|TABLE|KEYSPACE|OWNED)|TRUNCATE(?: TABLE)?) (?:IF EXISTS )?(\S+)/.exec(
      statement,
    );
    // A qualified name may lie in another database, and to MySQL a schema is one.
    const dropsDatabase = drop && /DATABASE|SCHEMA|KEYSPACE/.test(drop[1]!) && drop[2] !== "PUBLIC";
    if (dropsDatabase ? isDisposable(drop[2]!.replace(/["`]/g, "")) : inDisposable && !statement.includes(".")) {
      continue;
    }
    if (drop && !madeHere.has(drop[2]!)) return drop[1];
    if (statement.startsWith("ALTER TABLE ") && statement.includes(" DROP COLUMN ")) return "DROP COLUMN";
    const change = /^(DELETE) FROM (\S+)|^(UPDATE) (\S+) SET /.exec(statement);
    const everyRow = !statement.includes(" WHERE ") || / WHERE (TRUE|1 ?= ?1|1)$/.test(statement);
    if (change && everyRow && !madeHere.has(change[2] ?? change[4]!)) return `${change[1] ?? change[3]} on every row`;
  }
  return undefined;
}
