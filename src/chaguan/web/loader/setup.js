// What every page needs before its own module runs.

import { explainInvalidFields } from "../ui/validation.js";
import { loadWords } from "../words.js";

export async function setUpPage() {
  await loadWords();
  explainInvalidFields();
}
