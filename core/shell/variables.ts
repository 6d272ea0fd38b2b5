// Whether a variable is a secret.
import { isSecretName, maybeSecret, secretsOfVariables } from "../secrets/values.ts";

/** The address of a database or a queue usually has the password in it. */
const CONNECTION =
  /(database|db|postgres\w*|pg|mysql|mongo\w*|redis|amqp|broker|smtp)_ur[il]$|(^|_)(dsn|connection_?string)$/i;

/** With no value, its name decides. An environment is full of ids and paths, so a random look alone is not enough. */
export function isSecretVariable(name: string, value?: string): boolean {
  if (value === undefined) return isSecretName(name) || CONNECTION.test(name);
  return isSecretName(name) ? maybeSecret(name, value) : secretsOfVariables([[name, value]]).length > 0;
}
