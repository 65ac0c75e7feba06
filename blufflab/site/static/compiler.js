// Runs Pyodide in a bare JavaScript engine while a site is built. It is never sent to a browser.

// Pyodide knows V8's own shell, so these stand in for what that shell has.
const files = {};
const readbuffer = (path) => files[path.split("/").pop()];
const [read, load] = [() => "", () => {}];
const performance = { now: Date.now };
const os = { system: () => "" }; // it is asked only for random bytes, and none are needed

// This engine has one thread, on which WebAssembly's own promises are never kept.
WebAssembly.compile = async (bytes) => new WebAssembly.Module(bytes);
WebAssembly.instantiate = async (code, imports) => {
  if (code instanceof WebAssembly.Module) return new WebAssembly.Instance(code, imports);
  const module = new WebAssembly.Module(code);
  return { module, instance: new WebAssembly.Instance(module, imports) };
};

async function compile(loadPyodide, createPyodideModule, lockFileContents) {
  const python = await loadPyodide({ indexURL: "/", lockFileContents, createPyodideModule });
  python.unpackArchive(files["kit.zip"], "zip", { extractDir: "/kit" });
  python.runPython(`
    import sys
    sys.path.insert(0, "/kit")
    from blufflab.site.browser import bytecode
    bytecode.write("/made.zip")
  `);
  return python.FS.readFile("/made.zip").buffer;
}
