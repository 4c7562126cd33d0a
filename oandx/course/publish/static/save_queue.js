// A save waits for the one before. If two overlap, as they can on a busy page,
// JupyterLab takes the first for another tab's, and offers to throw the work away.

forEachTab(({ context }) => {
  if (!context) return;
  const save = context.save.bind(context);
  let [latest, waiting] = [Promise.resolve(), null];
  const begin = () => {
    waiting = null;
    return (latest = save());
  };
  context.save = () => (waiting ??= latest.then(begin, begin));
});
