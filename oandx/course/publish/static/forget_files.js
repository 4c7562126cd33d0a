// Runs in the kernel, which would go on seeing a file that the page has renamed or deleted.
(files) => {
  for (const first of [...files.nameTable]) {
    for (let node = first; node; node = node.name_next) {
      if (node.mount.mountpoint === "/drive" && !files.isRoot(node)) files.hashRemoveNode(node);
    }
  }
};
