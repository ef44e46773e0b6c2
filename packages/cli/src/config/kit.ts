import { text } from "../settings/index.js";

export const kitSettings = {
  title: "Local Kit",
  settings: {
    SAGASMITH_LOCAL_HOME: text(
      "~/.sagasmith/local",
      "The folder for the kit's checkouts, data, logs and state.",
    ),
  },
};
