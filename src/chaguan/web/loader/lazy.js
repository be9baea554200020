// What a page fetches after it has started.

import { Refusal } from "./api.js";

/**
 * Wait for a module, or data, that the page cannot do without. If it does not arrive, the loader takes over:
 * it tries again, and then says so.
 * @template Module @param {Promise<Module>} loading @returns {Promise<Module>}
 */
export async function needed(loading) {
  try {
    return await loading;
  } catch (error) {
    console.error(error);
    dispatchEvent(new Event("file-missing"));
    return new Promise(() => {});
  }
}

/**
 * Wait for a module that a tap has asked for. If it does not arrive, the page stays in use, with
 * whatever has been typed, and the error has words to show.
 * @template Module @param {Promise<Module>} loading @returns {Promise<Module>}
 */
export async function onDemand(loading) {
  try {
    return await loading;
  } catch (error) {
    console.error(error);
    throw new Refusal({ code: "page.file-missing" });
  }
}
