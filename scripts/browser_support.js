// Finds what the client uses and the oldest supported Safari lacks, by MDN's compatibility data.
// Scripts have no types here, so a member is known by its name alone: it is reported when every
// built-in of that name is too new.

import { createRequire } from "node:module";
import { parse } from "acorn";
import { fullAncestor } from "acorn-walk";
import postcss from "postcss";

export const OLDEST_IOS = 15.4;

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const RANGE_QUERY = /\([^()]*\b(width|height|aspect-ratio)\s*[<>]|[<>]=?\s*(width|height)\s*\)/;
/** The data names these by their family. */
const UNITS = {
  container_query_length_units: /\dcq(w|h|i|b|min|max)\b/,
  lh: /\dlh\b/,
  rlh: /\drlh\b/,
  cap: /\dcap\b/,
};

/** @typedef {{line: number, what: string}} Finding */

/** @param {any} feature One that the data does not know is taken to be ours, and so is fine. */
function isTooNew(feature) {
  const support = feature?.__compat?.support.safari_ios;
  if (!support) return false;
  return ![support].flat().some((range) => {
    const added = Number.parseFloat(String(range.version_added).replace("≤", ""));
    return added <= OLDEST_IOS && !range.flags && !range.prefix && !range.alternative_name;
  });
}

/** @returns {Map<string, any[]>} The built-in methods and properties, by name. */
function builtInMembers() {
  const members = new Map();
  for (const owner of [data.javascript.builtins, data.javascript.builtins.Intl, data.api].flatMap(
    Object.values,
  )) {
    for (const [key, feature] of Object.entries(owner)) {
      const name = key.replace(/_static$/, "");
      members.set(name, [...(members.get(name) ?? []), feature]);
    }
  }
  return members;
}

const MEMBERS = builtInMembers();

/** @param {any} tree The data on CSS values, which nests them by type. @param {string} name */
function findType(tree, name) {
  if (tree[name]) return tree[name];
  const branches = Object.entries(tree).filter(([key]) => key !== "__compat");
  return branches.map(([, branch]) => findType(branch, name)).find(Boolean);
}

/** @param {string} text @param {RegExp} pattern Its first group is a name. */
function namesIn(text, pattern) {
  return [...text.matchAll(pattern)].map(([, name]) => name);
}

/** @param {string} selector */
function inSelector(selector) {
  const pseudos = namesIn(selector, /::?([a-z-]+)/g);
  return pseudos.filter((name) => isTooNew(data.css.selectors[name])).map((name) => `:${name}`);
}

/** @param {string} value */
function inValue(value) {
  const functions = namesIn(value, /([a-z][a-z-]+)\(/g);
  const units = Object.entries(UNITS).filter(([, pattern]) => pattern.test(value));
  return [
    ...functions.filter((name) => isTooNew(findType(data.css.types, name))),
    ...units.map(([name]) => name).filter((name) => isTooNew(data.css.types.length[name])),
  ];
}

/** @param {string} query */
function inMediaQuery(query) {
  const media = data.css["at-rules"].media;
  const names = namesIn(query, /\(([a-z-]+)/g);
  if (RANGE_QUERY.test(query)) names.push("range_syntax");
  if (/\) or \(/.test(query)) names.push("or_syntax");
  return names.filter((name) => isTooNew(media[name]));
}

/** @param {import("postcss").Declaration} declaration */
function inDeclaration(declaration) {
  const { prop, value, parent } = declaration;
  const property = data.css.properties[prop];
  if (isTooNew(property)) {
    const hasPrefixed = parent?.some((other) => other.prop === `-webkit-${prop}`);
    return hasPrefixed ? [] : [prop];
  }
  const words = namesIn(value.replace(/var\(--[\w-]+/g, ""), /([a-z][a-z-]+)/g);
  // An old browser drops what it cannot read, and so keeps an earlier value of the same property.
  if (declaration.prev()?.prop === prop && !value.includes("var(")) return [];
  // The data dates `start` and `end` by flex boxes. Grids have had them from the first.
  const isFlex = parent?.some((other) => other.prop === "display" && other.value.includes("flex"));
  const keywords = words
    .filter((word) => isFlex || !["start", "end"].includes(word))
    .filter((word) => isTooNew(property?.[word]));
  return [...keywords.map((word) => `${prop}: ${word}`), ...inValue(value)];
}

/** @param {import("postcss").ChildNode} node @returns {string[]} */
function inStyleNode(node) {
  if (node.type === "decl") return inDeclaration(node);
  if (node.type === "comment") return [];
  if (node.parent?.type === "rule") return ["nesting"];
  if (node.type === "rule") return inSelector(node.selector);
  if (node.name === "media") return inMediaQuery(node.params);
  return isTooNew(data.css["at-rules"][node.name]) ? [`@${node.name}`] : [];
}

/** @param {string} source @returns {Finding[]} */
export function tooNewInStyles(source) {
  /** @type {Finding[]} */
  const findings = [];
  postcss.parse(source).walk((node) => {
    const line = node.source?.start?.line ?? 0;
    findings.push(...inStyleNode(node).map((what) => ({ line, what })));
  });
  return findings;
}

/** @param {any} node @param {any} parent */
function inMember({ object, property, computed }, parent) {
  if (computed || property.type !== "Identifier" || object.property?.name === "style") return [];
  const { name } = property;
  const owner = object.name && (data.javascript.builtins[object.name] ?? data.api[object.name]);
  if (owner) {
    const feature = owner[name] ?? owner[`${name}_static`];
    return isTooNew(feature) ? [`${object.name}.${name}`] : [];
  }
  // A plain word that is only read is most often a field of our own data.
  const isLikelyBuiltIn = parent.callee?.property === property || /[A-Z]/.test(name);
  return isLikelyBuiltIn && MEMBERS.get(name)?.every(isTooNew) ? [name] : [];
}

/** @param {any} node @param {any[]} ancestors Outermost first, and last the node itself. */
function inScriptNode(node, ancestors) {
  const parent = ancestors.at(-2);
  const { type, name } = node;
  if (type === "AwaitExpression" || (type === "ForOfStatement" && node.await)) {
    // Before Safari 27, a module can run before an import that awaits: WebKit bug 242740.
    return ancestors.some((each) => each.type.includes("Function")) ? [] : ["top-level await"];
  }
  if (type === "StaticBlock") return ["static block"];
  if (type === "MemberExpression") return inMember(node, parent);
  if (type === "Identifier") {
    const builtIn = data.javascript.builtins[name] ?? data.api[name];
    const isMade = parent.type === "NewExpression" && parent.callee === node;
    const features = [builtIn, isMade && builtIn?.[name], parent.callee && data.api.Window[name]];
    return features.some(isTooNew) ? [name] : [];
  }
  if (node.regex) return /\(\?<[=!]/.test(node.regex.pattern) ? ["lookbehind"] : [];
  const text = type === "TemplateElement" ? node.value.cooked : node.value;
  if (typeof text !== "string") return [];
  const isSelector = ancestors.some(({ callee }) =>
    /^(matches|closest|querySelector(All)?)$/.test(callee?.property?.name),
  );
  return [...(isSelector ? inSelector(text) : []), ...inMediaQuery(text), ...inValue(text)];
}

/** @param {string} source Throws on syntax later than ES2022. */
function parsed(source) {
  return parse(source, { ecmaVersion: 2022, sourceType: "module", locations: true });
}

/** @param {string} source @returns {string[]} Its own functions, classes and members. */
export function namesDeclaredIn(source) {
  const names = [];
  fullAncestor(parsed(source), ({ id, key }) => names.push(id?.name ?? key?.name));
  return names.filter(Boolean);
}

/** @param {string} source @param {Set<string>} own The client's own names. @returns {Finding[]} */
export function tooNewInScript(source, own) {
  /** @type {Finding[]} */
  const findings = [];
  fullAncestor(parsed(source), (node, _, ancestors) => {
    const found = inScriptNode(node, ancestors).filter((what) => !own.has(what));
    findings.push(...found.map((what) => ({ line: node.loc?.start.line ?? 0, what })));
  });
  return findings;
}
