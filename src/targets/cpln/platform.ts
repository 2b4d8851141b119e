// The platform's limits that several processors work around.

export const ANYWHERE = '0.0.0.0/0';
export const MAX_CONTAINERS = 8;
export const MAX_MOUNTS = 15;

const RESERVED_PORTS = new Set([8012, 8022, 9090, 9091, 15000, 15001, 15006, 15020, 15021, 15090, 41000]);
const RESERVED_PATHS = new Set(['/', '/dev', '/dev/log', '/tmp', '/var', '/var/log']);

/** Why no container may use a port; nothing when one may. */
export function portRefusal(port: number): string | undefined {
  if (port < 80 || port > 65535) return `Control Plane has only ports from 80 to 65535, so port ${port} cannot be used`;
  return RESERVED_PORTS.has(port) ? `Control Plane keeps port ${port} for itself` : undefined;
}

export function isReservedPath(path: string): boolean {
  return RESERVED_PATHS.has(path);
}

export function isName(text: string, maxLength = 64): boolean {
  return text.length <= maxLength && /^[a-z][-a-z0-9]*[a-z0-9]$/.test(text);
}
