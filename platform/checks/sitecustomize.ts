// Python loads this first in a scratch copy. An environment outside the repository cannot be rewritten, so its editable
// installs are re-pointed in memory. It leaves notes of what it saw, as empty files beside itself.

export function siteCustomize(original: string, copy: string): string {
  return `import os
import sys


def _enter_copy(original, copy, notes):
    def note(name):
        open(os.path.join(notes, name), "w").close()

    def moved(path):
        real = os.path.realpath(path)
        return copy + real[len(original):] if (real + "/").startswith(original + "/") else path

    def repointed(value):
        if isinstance(value, dict):
            return {key: repointed(item) for key, item in value.items()}
        if isinstance(value, list):
            return [repointed(item) for item in value]
        if isinstance(value, str) and os.path.isabs(value) and moved(value) != value:
            note("repointed")
            return moved(value)
        return value

    def audit(event, args):
        if event == "open" and isinstance(args[0], str) and moved(args[0]) != args[0]:
            note("escaped")
            raise PermissionError("a scratch copy may not open " + args[0])
        if event == "import" and args[0] == "pip._internal.req.req_uninstall" and is_installing():
            note("installs")
            os._exit(1)

    def is_installing():
        return {"install", "uninstall"} & set(sys.argv) and not sys.prefix.startswith(copy)

    note("started")
    sys.path[:] = repointed(sys.path)
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable__"):
            for table in ("MAPPING", "NAMESPACES"):
                getattr(module, table, {}).update(repointed(getattr(module, table, {})))
    if hasattr(sys, "addaudithook"):
        sys.addaudithook(audit)

    # The environment's own sitecustomize, which this one hides.
    sys.path[:] = [path for path in sys.path if path != notes]
    own = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize
    except ImportError:
        sys.modules["sitecustomize"] = own


_enter_copy(${JSON.stringify(original)}, ${JSON.stringify(copy)}, os.path.dirname(__file__))
`;
}
