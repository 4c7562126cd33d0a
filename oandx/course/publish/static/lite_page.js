// The browser edition's page. Its other scripts follow this one, and share its names.

const asksForAFile = new URLSearchParams(location.search).has("path");
const site = new URL("..", location.href);
while (!window.jupyterapp) await new Promise((done) => setTimeout(done, 50));
const { commands, shell } = jupyterapp;
const { oandxVersions, oandxFirst } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const tabs = () => [...shell.widgets("main")];
const isNotebook = (tab) => tab.hasClass("jp-NotebookPanel");

// Once for each tab, whether it is open now or opens later.
function forEachTab(action) {
  const seen = new WeakSet();
  const look = () => {
    for (const tab of tabs().filter((tab) => !seen.has(tab))) {
      seen.add(tab);
      action(tab);
    }
  };
  shell.layoutModified.connect(look);
  shell.currentChanged.connect(look);
  look();
}

await jupyterapp.restored;
if (!asksForAFile && !tabs().some(isNotebook)) {
  await commands.execute("docmanager:open", { path: oandxFirst }).catch(console.error);
  for (const tab of tabs()) if (tab.id.startsWith("launcher")) tab.close();
}

if (!navigator.serviceWorker) {
  commands.execute("apputils:notify", {
    message: "Python cannot use your files or input() here. Use an https address, in a window that is not private.",
    type: "warning",
    options: { autoClose: false },
  });
}
