export { duration, renderApproval } from "./approval.js";
export { gatewayClient, type OperatorClient, supervisorClient } from "./client.js";
export { renderDigest, withRestores } from "./digest.js";
export { renderGrant } from "./grants.js";
export { type GatewayAddress, locateGateway, locateResident } from "./locate.js";
export { requestJson } from "./request.js";
