// HTTP and GraphQL requests that destroy something, whichever client sends them.
import type { Call } from "../call.ts";
import { firstOpenMark, UNKNOWN } from "../marks.ts";
import { forgeRequest } from "./forge-api.ts";
import { destructiveMutation } from "./graphql.ts";
import { destructiveSql } from "./sql.ts";

const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|)$/;
/** A name with no dot is a service in a compose file or a cluster. */
const DEVELOPMENT = /^[\w-]+$|\.(localhost|test|local|docker\.internal)$|(^|\.)(lvh|localtest)\.me$|^127\.0\.0\.1\./;
/** These answer a request and keep nothing. */
const ECHO = /(^|\.)(httpbin\.org|httpbingo\.org|postman-echo\.com|jsonplaceholder\.typicode\.com|reqres\.in)$/;
const PASSING_STATE = /\/(_search\/scroll|_pit|logout|sessions?|caches?|purge_cache)(\/[^/]*)?$/;
const DELETING_PATH =
  /[/:.](_?(bulk|batch)?[_-]?(delete|destroy|truncate|drop)([_-]?(by[_-]query|all|many|batch|v\d))?)\/?$/i;
const DELETING_FIELD = /(method-override: ?|\b_method=)delete\b|(\baction=|x-amz-target: ?\w+\.)(delete|terminate)/i;

function isElsewhere(call: Call, address: string, host: string): boolean {
  // Only the scheme says anything of a host that is not known, and development servers seldom have a certificate.
  if (firstOpenMark(host) >= 0) return address.startsWith("https://");
  if (LOOPBACK.test(host)) return call.frame.remote?.kind === "host";
  return !DEVELOPMENT.test(host) && !ECHO.test(host);
}

/** A request's body, from a file that the call writes or that is on disk. */
export function bodyIn(call: Call, file: string): string {
  const written = call.contentOf(file);
  const { path } = call.locate(file);
  return written === UNKNOWN && path !== undefined ? call.world.files.head(path) ?? written : written;
}

/** `body` holds the headers too. */
export function request(call: Call, given: string, address: string, body: string): void {
  const method = given.toUpperCase();
  if (/^(GET|HEAD|OPTIONS)$/.test(method) || call.invocation.dryRun) return;
  const [, authority = "", path = "", query = ""] = /^(?:\w+:\/\/)?(?:[^/@]*@)?([^/]*)([^?#]*)(.*)/s.exec(address)!;
  const host = authority.replace(/:[^:\]]*$/, "").toLowerCase();
  if (host === "api.github.com") return forgeRequest(call, method, path, body);
  const elsewhere = isElsewhere(call, address, host);
  const isSearchServer = /:9200$|\.(es|aoss)\.|elastic|opensearch/.test(authority);
  // One index on this machine is a developer's own, and is built again from its source.
  const indices = /^\/(_all|\*)\/?$/.test(path) || (isSearchServer && elsewhere && /^\/[^/_][^/]*\/?$/.test(path));
  if (method === "DELETE" && indices) return call.destroys("deletes search indices");
  if (!elsewhere || PASSING_STATE.test(path) || /\bdry[_-]?run=(?!false|0)/i.test(query)) return;
  const deletes = method === "DELETE" || DELETING_PATH.test(path) || DELETING_FIELD.test(`${query}\n${body}`);
  const sent = deletes
    ? `a delete of ${path || "/"}`
    : destructiveMutation(body) ?? (/^\s*(drop|truncate) /i.test(body) && destructiveSql(body));
  if (sent) call.hazard("destroys-remote", `sends ${sent} to ${host}`);
}
