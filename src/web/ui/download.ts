/** Long enough for any browser to have begun the download. */
const LINK_LIFE_MS = 60_000;

export function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(content) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFE_MS);
}

/** A file's name, from what it is and the local time. */
export function datedName(what: string, extension: string): string {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  return `bitfall-${what}-${local.slice(0, 10)}-${local.slice(11, 19).replaceAll(":", "")}.${extension}`;
}

export function saveText(what: string, text: string): void {
  download(datedName(what, "json"), new Blob([text], { type: "application/json" }));
}
