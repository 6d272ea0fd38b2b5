/** Undefined when the action throws. For a failure whose cause makes no difference to the caller. */
export function attempt<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
