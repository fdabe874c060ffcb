import { html, raw } from "hono/html";
import type { HtmlEscapedString } from "hono/utils/html";

export type Html = HtmlEscapedString | Promise<HtmlEscapedString>;

const STYLE = `
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 1040px; margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2.5rem; border-bottom: 2px solid #222 }
nav a, .key { margin-right: 1.5rem }
a { color: #0072b2 }
dl { display: grid; grid-template-columns: 9rem 1fr; gap: .4rem 1rem }
dt { font-weight: 600 }
dd, figure { margin: 0; overflow-wrap: anywhere }
figcaption, .note, small { font-size: 13px; color: #555; font-weight: 400 }
figcaption b { color: #222; font-size: 15px }
table { border-collapse: collapse; width: 100%; margin-bottom: 1rem }
th, td { padding: .25rem .4rem; border-bottom: 1px solid #e4e4e4; text-align: left; vertical-align: top }
pre { white-space: pre-wrap; font: 13px/1.4 ui-monospace, monospace; overflow-wrap: anywhere }
`;

/** A report as one file that loads nothing. `style` and `script` are not escaped, so they hold no text of a letter. */
export function htmlPage(title: string, body: Html, { style = "", script = "" } = {}): string {
  return String(html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${title}</title><style>${raw(STYLE + style)}</style></head><body>
${body}
${script && html`<script>${raw(script)}</script>`}</body></html>`);
}
