/** Whether `clawsentry doctor` made the call up to prove a hook. A member's sessions start with their name. */
export const isDoctorProbe = (sessionId: string): boolean => /(^|\/)doctor-/.test(sessionId);
