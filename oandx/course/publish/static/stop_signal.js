// Runs in the kernel. Python reads item 0 very often, and takes a 2 there as Ctrl+C.
({
  address: undefined,
  reads: 0,
  nextLook: 0,
  wasSent() {
    if (!this.address) return false;
    const request = new XMLHttpRequest();
    request.open("GET", this.address, false);
    try {
      request.send();
      return false;
    } catch {
      this.address = undefined;
      return true;
    }
  },
  get 0() {
    if (++this.reads % 16 || Date.now() < this.nextLook) return 0;
    const sent = this.wasSent();
    this.nextLook = Date.now() + 400;
    return sent ? 2 : 0;
  },
  set 0(_) {},
});
