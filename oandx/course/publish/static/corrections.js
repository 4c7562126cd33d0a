// In the browser edition a student's saved lesson hides the site's. So a corrected
// lesson is saved beside theirs, once, and they are told.

const files = jupyterapp.serviceManager.contents;
const fromSite = async (path) => (await fetch(new URL(path, site), { cache: "no-cache" })).json();
const published = (await fromSite("api/contents/all.json")).content;
const present = new Map((await files.get("", { content: true })).content.map((file) => [file.name, file]));

function freeName(name) {
  for (let number = 1; ; number++) {
    const free = name.replace(/\.ipynb$/, number === 1 ? " (new).ipynb" : ` (new ${number}).ipynb`);
    if (!present.has(free)) return free;
  }
}

async function offer(name, version) {
  const theirs = await files.get(name, { content: true });
  if (theirs.content.metadata?.oandx_version === version) return;
  const content = await fromSite(`files/${encodeURIComponent(name)}`);
  const path = freeName(name);
  await files.save(path, { type: "notebook", format: "json", content });
  const open = { label: "Open it", commandId: "docmanager:open", args: { path } };
  commands.execute("apputils:notify", {
    message: `There is a new version of a lesson: "${path}". Your own copy is kept.`,
    type: "info",
    options: { autoClose: false, actions: [open] },
  });
}

for (const { name, last_modified } of published) {
  const [version, key] = [oandxVersions[name], `oandx offered ${site.pathname}${name}`];
  const isTheirs = present.get(name)?.last_modified !== last_modified;
  if (!version || !isTheirs || localStorage.getItem(key) === version) continue;
  await offer(name, version).then(() => localStorage.setItem(key, version), console.error);
}
