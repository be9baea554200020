// What a page fetches after it has started.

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
