// Help with the statement that is being typed.
export { completion, completionTriggers } from "./completion.ts";
export { signatureHelp } from "./signature.ts";
