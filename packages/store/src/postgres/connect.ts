import { messageOf } from "@clawsentry/common";
import { PostgresDriver } from "./driver.js";

/** Its errors name the server, and never the password. */
export async function connectPostgres(url: string): Promise<PostgresDriver> {
  const address = /^postgres(?:ql)?:\/\/(?:.*@)?([^?]*)/i.exec(url)?.[1];
  if (address === undefined) throw new Error("A database URL must start with postgres:// or postgresql://");
  try {
    return await PostgresDriver.open(url);
  } catch (error) {
    throw new Error(`Cannot open the PostgreSQL database ${address}: ${messageOf(error)}`, {
      cause: error,
    });
  }
}
