export { joinTeam } from "./join.js";
export { memberName, renderMembers } from "./members.js";
export { forgetTeam, membershipOf, projectOf, readJoined } from "./membership.js";
