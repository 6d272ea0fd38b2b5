// Picks out the few commands that need the tables in ../code/services, which are loaded only then.
import type { Call, Program } from "../call.ts";
import { runLanguage } from "../code/languages.ts";

/** A word, or a part of one, without which no entry in those tables matches. */
const TELLING_WORD =
  /(^|[:_.=-])(del|r?delet\w*|cancel|gist|change-resource-record-sets|destroy|purge|prune|forget|expire|wipe|erase|terminate|drop|rmm?|remove|unset|clear|archive|revoke|yank|deprecate|retire|disable|stop|mask|(un)?publish\w*|upload|deploy|release|push|apply|public|allUsers|send-command|execute-command|run-command|ssh)($|[:_.=-])/i;
/** These have no such word. */
const TELLING_NAME =
  /^(ip6?tables.*|nft|ufw|pfctl|netsh|firewall-cmd|setenforce|spctl|socketfilterfw|set-netfirewallprofile|publish-(module|script|psresource)|ansible|pssh|parallel-ssh|pdsh|clush|salt|lxc|incus|multipass|limactl|adb|nomad|sftp|lftp|remove-(az|s3|rds|ec2|ddb|r53).*|tarsnap|cli53|kafka-delete-records.*|nsupdate|semantic-release|release-it|np|pulumi)$/;

function mayReachService({ name, args }: Call): boolean {
  return TELLING_NAME.test(name.toLowerCase()) || args.some((arg) => !/\s/.test(arg) && TELLING_WORD.test(arg));
}

/** The program as the other tables have it, if they do, and then whatever it asks of a service. */
export function withServices(program: Program | undefined, path: string): Program {
  return (call) => {
    const start = call.trace.effects.length;
    const result = program?.(call);
    if (call.invocation.dryRun || !mayReachService(call)) return result;
    const judged = call.trace.effects.slice(start).some(({ kind, by }) => kind === "hazard" && by === call.frame.by);
    // A program that is run by its path is most likely the project's own.
    if (!judged) runLanguage(call, program || path.includes("/") ? "listed tool" : "unlisted tool", "");
    return result;
  };
}
