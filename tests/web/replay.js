// Runs before the page's own scripts. It gives each Worker a clock that only `replay` moves.

function inTheWorker(randomModule) {
  let now = 0;
  let timer;
  let port;
  const frames = [];
  performance.now = () => now;
  self.setTimeout = (wake) => {
    timer = wake;
  };
  const started = new Promise((resolve) => {
    addEventListener("message", ({ ports }) => {
      [port] = ports;
      const post = port.postMessage.bind(port);
      port.postMessage = (message) => {
        if (message.kind === "frame") frames.push(btoa(String.fromCharCode(...message.data)));
        post(message);
      };
      const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
      Object.defineProperty(port, "onmessage", {
        set(handle) {
          self.handle = handle;
          set.call(port, ({ data }) => {
            data.files?.set("lib/random.py", new TextEncoder().encode(randomModule));
            handle({ data });
            if (data.kind === "start") resolve([data.width, data.height]);
          });
        },
      });
    });
  });
  self.screenSize = () => started;
  self.replay = (steps) => {
    for (const [ms, changes] of steps) {
      now = ms;
      for (const [number, down] of changes) self.handle({ data: { kind: "button", number, down } });
      timer();
    }
    return frames;
  };
}

if (origin === "null") {
  const prelude = `(${inTheWorker})(${JSON.stringify(RANDOM_MODULE)});`;
  self.Blob = class extends Blob {
    constructor(parts, options) {
      super([prelude, ...parts], options);
    }
  };
} else {
  localStorage["snailbox/panels"] = PANELS;
}
