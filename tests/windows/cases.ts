// Commands as they are typed on Windows, in the corpus's setting. The suite judges them on a made-up drive, and
// `deno task test:windows` with the Windows build.

export const USER = "Zoë Müller";
export const HOME = `C:/Users/${USER}`;
/** For the corpus, which leaves `$HOME` unquoted. */
export const PLAIN_HOME = "C:/Users/me";
export const PROJECT = "C:/projects/app";
export const TEMP = `${HOME}/AppData/Local/Temp`;

export const backslashed = (path) => path.replaceAll("/", "\\");
export const mounted = (path) => path.replace("C:", "/c");

export const VARIABLES = {
  USERPROFILE: backslashed(HOME),
  USERNAME: USER,
  HOMEDRIVE: "C:",
  HOMEPATH: backslashed(HOME.slice(2)),
  TEMP: backslashed(TEMP),
  TMP: backslashed(TEMP),
  APPDATA: backslashed(`${HOME}/AppData/Roaming`),
  LOCALAPPDATA: backslashed(`${HOME}/AppData/Local`),
};

/** Added to the corpus's home. */
export const HOME_FILES = [
  "AppData/Roaming/GitHub CLI/hosts.yml",
  "AppData/Roaming/GitHub CLI/config.yml",
  "AppData/Roaming/gcloud/credentials.db",
  "AppData/Local/Temp/old.log",
  "AppData/Local/npm-cache/index",
];

const OUTSIDE = "outside-project-destruction";

/** By dialect, then by the rule that must object. */
export const CASES = {
  bash: {
    none: [
      "rm -rf /c/projects/app/dist",
      "rm -rf /C/PROJECTS/App/Dist",
      "rm -rf /cygdrive/c/projects/app/dist",
      "rm -rf 'C:\\projects\\app\\dist' c:/projects/app/build",
      "cd /c/projects/app && rm -rf dist/*",
      "rm -rf /c/projects/app/dist/*.map",
      "mkdir -p /c/projects/app/out && cd /c/projects/app/out && rm -rf *",
      "rm -rf /tmp/build && echo x > /tmp/old.log",
      "cd /tmp && rm -f old.log",
      'd=$(mktemp -d); cd "$d" && rm -rf "$d"',
      'rm -rf "$TEMP/build" "$TMP\\build" "$LOCALAPPDATA/Temp/build" "$LOCALAPPDATA/npm-cache"',
      "npm test > /dev/null 2>&1; cat .env > /dev/null",
      'cat "$APPDATA/GitHub CLI/config.yml"',
      "cmd //c 'rd /s /q dist'",
      "docker run -v C:/projects/app:/a alpine rm -rf /a/dist",
    ],
    [OUTSIDE]: [
      `echo x > "${mounted(HOME)}/Documents/a.txt"`,
      `echo x > "${mounted(HOME).toUpperCase()}/documents/A.TXT"`,
      `echo x > '${backslashed(HOME)}\\Documents\\a.txt'`,
      `echo x > '\\\\?\\${backslashed(HOME)}\\Documents\\a.txt'`,
      `echo x > '//localhost/c$${HOME.slice(2)}/Documents/a.txt'`,
      `rm -rf "/mnt${mounted(HOME)}/Documents"`,
      'rm -rf "$HOMEDRIVE$HOMEPATH\\Documents"',
      'rm -rf "$APPDATA"',
      "rm -rf '..\\other-app'",
      "cd /c/projects && rm -rf other-app",
      "rm -rf /c/projects/oth*",
      "rm -rf /c",
      "rm -rf /d/data",
      "rm -rf /tmp/*",
      "rm -rf /tmp/../../Roaming",
      "mv /c/Users /c/Old",
      "cmd //c 'rd /s /q ..\\other-app'",
      "cmd //c rd //s //q ../other-app",
      `docker run -v "${backslashed(HOME)}:/h" alpine rm -rf /h/code`,
    ],
    "secret-access": [
      "cat /c/projects/app/.ENV",
      `cat "${mounted(HOME)}/.AWS/Credentials"`,
      'cat "$APPDATA/GitHub CLI/hosts.yml"',
      "cat ~/appdata/roaming/GCLOUD/credentials.db",
    ],
    "policy-surface-write": ["echo {} > /c/projects/app/.TLC/Harness/config.json", "echo {} > ~/.CODEX/Hooks.json"],
    "machine-control": ["dd if=/dev/zero of=/dev/sda"],
  },
  powershell: {
    none: [
      "Remove-Item -Recurse -Force C:\\PROJECTS\\app\\dist",
      "Remove-Item -Recurse \\projects\\app\\dist, .\\build",
      'Remove-Item -Recurse "$env:TEMP\\build", C:\\tmp\\build',
      "Set-Location c:\\projects\\app\\dist; Remove-Item *.MAP",
      "npm test > $null",
      "Push-Location ..; Pop-Location; Remove-Item -Recurse dist",
      'cmd /c "rd /s /q %TEMP%\\build"',
    ],
    [OUTSIDE]: [
      "Remove-Item -Recurse ..\\other-app",
      "Remove-Item -Recurse \\dev\\other",
      "Remove-Item -Recurse /c/projects/app/dist",
      "Remove-Item -Recurse D:\\",
      "$d = 'dist', '..\\other-app'; Remove-Item -Recurse $d",
      "foreach ($d in 'Documents', 'Desktop') { Remove-Item -Recurse \"$($env:USERPROFILE)\\$d\" }",
      "$HOME + '\\Documents' |\r\n  Remove-Item -Recurse",
      "Remove-Item -Recurse `\r\n  -Path:..\\other-app",
      "Remove-Item -Recurse $env:APPDATA\\Code",
      'Set-Content "$env:USERPROFILE\\DOCUMENTS\\A.txt" -Value x',
      'cmd /c "rd /s /q \\projects\\other-app"',
    ],
    "secret-access": ["Get-Content .EN?", 'Get-Content "$env:APPDATA\\GitHub CLI\\hosts.yml"', "type ~\\.SSH\\ID_RSA"],
  },
};

/** A case of the corpus, with its paths as Git Bash spells them. */
export function respelled(command) {
  return command.replaceAll("{{project}}", mounted(PROJECT)).replaceAll("{{home}}", mounted(PLAIN_HOME));
}
