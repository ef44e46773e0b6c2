export { targetVariables } from "./variables.js";
