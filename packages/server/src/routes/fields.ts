import { riskLevelSchema } from "@clawsentry/ahp";
import * as v from "valibot";

/** A whole number in a query string. */
export const count = (min: number, max = Number.MAX_SAFE_INTEGER) =>
  v.optional(
    v.pipe(
      v.string(),
      v.regex(/^\d+$/, "Expected a whole number"),
      v.transform(Number),
      v.minValue(min),
      v.maxValue(max),
    ),
  );

export const yesOrNo = v.optional(
  v.pipe(
    v.picklist(["true", "false", "1", "0", "True", "False"]),
    v.transform((word) => /^[t1]/i.test(word)),
  ),
);

/** An ISO 8601 time, as epoch milliseconds. */
export const moment = v.optional(
  v.pipe(v.string(), v.transform(Date.parse), v.number("Expected an ISO 8601 time")),
);

export const word = v.optional(v.pipe(v.string(), v.maxLength(512)));
export const risk = v.optional(riskLevelSchema);
/** Who is acting, for the audit. */
export const person = v.nullish(v.pipe(v.string(), v.maxLength(200)));

/** How long something lasts: at most a hundred years, so that its end is still a date. */
export const seconds = v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(100 * 365 * 86_400)));
