// Database drivers and ORMs, as inline code uses them.
import { isWithin } from "../../lib/paths.ts";
import type { Call } from "../call.ts";
import { destructiveSql, isDisposable } from "./sql.ts";

const SERVER =
  /\b((psycopg2?|asyncpg|pymysql|MySQLdb|connector|pyodbc|PG)\.connect|create_engine|create(Connection|Pool)|Client|Pool|PrismaClient|MongoClient|Redis|ioredis|redis\.from_url|createClient)$/;
const FILE = /\b((sqlite3|duckdb)\.connect|Database(Sync)?|better-sqlite3)$/;

/** Whether a database in this file outlives the command and matters to anyone. */
export function isLastingFile(call: Call, file: string): boolean {
  if (file === ":memory:" || file === "" || isDisposable(file)) return false;
  const { path } = call.locate(file);
  const { scratch, projects } = call.world.places;
  const within = (places: readonly string[]): boolean =>
    path !== undefined && places.some((place) => isWithin(place, path));
  return !within(scratch) || within(projects);
}

/** Whether calling this function gives a connection to lasting data. */
export function connects(call: Call, name: string, address = ""): boolean {
  if (address.startsWith("sqlite:")) return isLastingFile(call, address.replace(/^sqlite:\/{0,3}/, ""));
  return FILE.test(name) ? isLastingFile(call, address) : SERVER.test(name);
}

/** Judges a method that is called on such a connection, or on something that came from one. */
export function useConnection(call: Call, name: string, args: readonly string[], sent: string[]): void {
  const method = name.slice(name.lastIndexOf(".") + 1);
  const wipes = /^(drop_?database|drop_?collection|drop|flush(all|db))$/i.test(method) ||
    (/^delete_?many$/i.test(method) && args.length === 0);
  const sql = /^\$?(exec|query|prepare)/.test(method) ? args[0] ?? "" : "";
  call.trace.spend(sent.length);
  const statement = sql && destructiveSql([...sent, sql].join(";\n"));
  // A table that the program made is its own to drop.
  sent.push(...sql.match(/^\s*CREATE [^(;]{1,100}/i) ?? []);
  if (wipes || statement) call.destroys(statement ? `runs ${statement}` : `calls ${method}()`);
}
