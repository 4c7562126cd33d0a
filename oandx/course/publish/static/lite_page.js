// The browser edition's page. Its other scripts follow this one, and share its names.

const asksForAFile = new URLSearchParams(location.search).has("path");
const site = new URL("..", location.href);
while (!window.jupyterapp) await new Promise((done) => setTimeout(done, 50));
const { commands, shell } = jupyterapp;
const { oandxVersions, oandxFirst } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const notebooks = () => [...shell.widgets("main")].filter((tab) => tab.hasClass("jp-NotebookPanel"));

await jupyterapp.restored;
if (!asksForAFile && !notebooks().length) {
  await commands.execute("docmanager:open", { path: oandxFirst }).catch(console.error);
  for (const tab of [...shell.widgets("main")]) if (tab.id.startsWith("launcher")) tab.close();
}

if (!navigator.serviceWorker) {
  commands.execute("apputils:notify", {
    message: "Python cannot use your files or input() here. Use an https address, in a window that is not private.",
    type: "warning",
    options: { autoClose: false },
  });
}
