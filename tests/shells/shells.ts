const PREFIX = Deno.env.get("TLC_TEST_SHELLS");

const STARTS = {
  pwsh: ["-NoProfile", "-NonInteractive", "-Command"],
  zsh: ["-f", "-c"],
  fish: ["--no-config", "-c"],
};

export function shellPath(shell) {
  return `${PREFIX}/bin/${shell}`;
}

/** Runs a script in the sandbox, with a real shell. */
export function runIn(box, shell, script, options) {
  const env = {
    LANG: "C.UTF-8",
    DOTNET_ROOT: `${PREFIX}/lib/dotnet`,
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
  };
  return box.run([shellPath(shell), ...STARTS[shell], script], { ...options, env });
}
