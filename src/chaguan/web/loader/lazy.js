// Waits for the files that a page fetches after it has started, and handles their failure.

import { Refusal } from "../api/http.js";
import { html } from "../ui/dom.js";

/** @type {Map<string, Promise<unknown>>} By address. */
const stylesheets = new Map();

/**
 * Wait for a module, or data, that the page cannot do without. If it does not arrive, this never
 * settles, and loader.js reloads the page or says that it has failed.
 * @template Loaded @param {Promise<Loaded>} loading @returns {Promise<Loaded>}
 */
export async function loadOrReload(loading) {
  try {
    return await loading;
  } catch (error) {
    console.error(error);
    dispatchEvent(new Event("file-missing"));
    return new Promise(() => {});
  }
}

/**
 * Wait for a file that a tap has asked for. If it does not arrive, throw a refusal with words to
 * show, and leave the page in use with whatever has been typed.
 * @template Loaded @param {Promise<Loaded>} loading @returns {Promise<Loaded>}
 */
export async function loadOnDemand(loading) {
  try {
    return await loading;
  } catch (error) {
    console.error(error);
    throw new Refusal({ code: "page.file-missing" });
  }
}

/**
 * Add a stylesheet after the page's own, once. If it does not arrive, the next call asks again.
 * @param {URL} address
 */
export function loadStylesheet({ href }) {
  const loading =
    stylesheets.get(href) ??
    new Promise((load, fail) => {
      const error = () => {
        stylesheets.delete(href);
        fail(new Error(`${href} did not arrive`));
      };
      const attributes = { rel: "stylesheet", href, "data-on-demand": true, load, error };
      document.head.append(html("link", attributes));
    });
  stylesheets.set(href, loading);
  return loading;
}
