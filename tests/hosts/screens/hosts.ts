// How to start each host's interactive screen, and how to tell its states apart.
import { claude } from "../claude/host.ts";
import { codex, configFor } from "../codex/host.ts";

export const HOSTS = {
  claude: {
    host: claude,
    ready: /^❯/m,
    busy: /esc to interrupt|…\s+\(/,
    question: /Do you want to proceed/,
    launch(box, modelUrl) {
      const { argv: [binary], env } = claude.launch({ modules: box.modules, home: box.home, modelUrl });
      box.write(`${box.home}/.claude/.claude.json`, {
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [env.ANTHROPIC_API_KEY] },
        projects: { [box.project]: { hasTrustDialogAccepted: true } },
      });
      return { argv: [binary, "--permission-mode", "default", "--allowedTools", "Bash", "Write"], env };
    },
  },
  codex: {
    host: codex,
    ready: /gpt-5\.5.* · /i,
    busy: /esc to interrupt/,
    launch(box, modelUrl) {
      const { argv: [binary], env } = codex.launch({ modules: box.modules, modelUrl });
      const config = `${box.home}/.codex/config.toml`;
      box.write(config, `${box.read(config)}\n[projects."${box.project}"]\ntrust_level = "trusted"\n`);
      // Otherwise it opens with an offer of a newer model.
      const declined = ["-c", 'notice.model_migrations={"gpt-5.5"="gpt-6-sol"}'];
      return { argv: [binary, "-m", "gpt-5.5", "-s", "workspace-write", ...configFor(modelUrl), ...declined], env };
    },
  },
};
