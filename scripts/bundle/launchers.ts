// The database lies in the user's profile: it must be local and private, and outlast a new copy of the bundle.

const WINDOWS = {
  "tumordoku.cmd": String.raw`@echo off
setlocal
set "TUMORDOKU_MODELS=%~dp0models"
"%~dp0node\node.exe" "%~dp0app\dist\cli\main.js" %*
`,
  "Tumordoku starten.cmd": String.raw`@echo off
title tumordoku
call "%~dp0tumordoku.cmd" review --db "%LOCALAPPDATA%\tumordoku\tumordoku.sqlite" %*
if errorlevel 1 pause
`,
};

const SHELL = `#!/bin/sh
case $0 in */*) here=\${0%/*} ;; *) here=. ;; esac
`;

const COMMAND = `${SHELL}TUMORDOKU_MODELS="$here/models" exec "$here/node/node" "$here/app/dist/cli/main.js" "$@"\n`;

const starter = (dataFolder: string) =>
  `${SHELL}exec "$here/tumordoku" review --db "${dataFolder}/tumordoku/tumordoku.sqlite" "$@"\n`;

// %k is the file's own path. The quoting is that of the Desktop Entry Specification.
const DESKTOP = String.raw`[Desktop Entry]
Type=Application
Name=Tumordoku starten
Terminal=true
Exec=sh -c "exec \\"\\$(dirname \\"\\$0\\")/tumordoku-starten.sh\\"" %k
`;

/** By file name: the command, and what opens the page on a double-click. */
export function launchers(platform: NodeJS.Platform): Record<string, string> {
  if (platform === "win32") {
    return Object.fromEntries(Object.entries(WINDOWS).map(([name, text]) => [name, text.replaceAll("\n", "\r\n")]));
  }
  if (platform === "darwin") {
    return { tumordoku: COMMAND, "Tumordoku starten.command": starter("$HOME/Library/Application Support") };
  }
  return {
    tumordoku: COMMAND,
    "tumordoku-starten.sh": starter(`\${XDG_DATA_HOME:-$HOME/.local/share}`),
    "Tumordoku starten.desktop": DESKTOP,
  };
}
