import assert from "node:assert/strict";
import { test } from "node:test";
import { Upload } from "../../src/chaguan/web/club/files/upload.js";

/** A server whose preview is the choices and the file that it was sent. */
function echo(onRequest) {
  globalThis.fetch = async (address, { body }) => {
    const size = Number(new URL(address, location).searchParams.get("choices_size"));
    const text = (bytes) => new TextDecoder().decode(bytes);
    const sent = { choices: JSON.parse(text(body.slice(0, size))), file: text(body.slice(size)) };
    onRequest(sent);
    return Response.json(sent);
  };
}

test("changes made during a request go together in the next, and only its answer is shown", async () => {
  const [requests, shown] = [[], []];
  const upload = new Upload("/files", (preview) => shown.push(preview));
  echo((sent) => {
    if (requests.push(sent) > 1) return;
    upload.choose({ worksheet: "五月" });
    upload.choose({ reading: "all" });
  });
  upload.replace(new Blob(["陳大文"]), {});
  await upload.pending;
  assert.equal(requests.length, 2);
  assert.deepEqual(shown, [{ choices: { worksheet: "五月", reading: "all" }, file: "陳大文" }]);
});

test("a list that is emptied during a request shows nothing", async () => {
  const shown = [];
  const upload = new Upload("/files", (preview) => shown.push(preview));
  echo(() => upload.replace(undefined, {}));
  upload.replace(new Blob(["Mei"]), {});
  await upload.pending;
  assert.deepEqual(shown, [null]);
});
