import { posix } from 'node:path';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import { simpleCommandsOf, type SimpleCommand } from './shell-script.js';
import { scriptIndexOf } from './shells.js';

/** What an init container is for. Only `copies` and `works` leave something that the application needs. */
export type Purpose = 'nothing' | 'waits' | 'ownership' | 'kernel' | 'copies' | 'works';

const INERT =
  /^(?:echo|printf|true|false|:|set|exit|return|break|continue|for|case|test|\[\[?|cat|ls|id|date|info|warn|error|debug|log|is_dir_empty|seq|expr|grep|awk|cut|tr|head|wc|read)$/;
const LIBRARY = /^(?:\.|source)$/;
const PROBING =
  /^(?:sleep|nc|ncat|netcat|nslookup|dig|host|getent|ping|telnet|timeout|pg_isready|dockerize)$|wait|retry|ready|^check/;
/** Clients that may as well change something, and so count as probes only in a container that says it waits. */
const CLIENT =
  /^(?:curl|wget|redis-cli|valkey-cli|mysql|mysqladmin|mariadb|mariadb-admin|psql|mongo|mongosh|kubectl)$|_execute$/;
const CHANGE =
  /\b(?:create|insert|alter|drop|grant|apply|patch|delete|POST|PUT)\b|\s(?:-f|--file|--data\S*|-d)[\s=]+[@/]\S*\.(?:sql|json)|<\s*\S+\.sql/i;
const DOWNLOAD = /^(?:-[a-zA-Z]*[oOP]|--output\S*)$/;
const OWNERSHIP = /^(?:chown|chmod|chgrp)$/;
const WAITING_NAME = /(?:^|-)(?:a?wait(?:ing|er)?|check|ready|ping)(?:-|$)|^wait/;

export function commandsOf({ command = [], args = [] }: k8s.Container): SimpleCommand[] {
  const words = [...command, ...args];
  const script = words[scriptIndexOf(words)];
  return script === undefined ? [{ words, writes: false }] : simpleCommandsOf(script);
}

export function programOf({ words }: SimpleCommand): string {
  return posix.basename(words[0] ?? '');
}

/** The commands that do more than print, test or load functions. */
export function effectiveCommandsOf(container: k8s.Container): SimpleCommand[] {
  return commandsOf(container).filter(
    (each) => each.writes || !(INERT.test(programOf(each)) || LIBRARY.test(each.words[0] ?? '')),
  );
}

/** `canWrite` says whether it mounts a volume where it could leave something for the others. */
export function purposeOf(container: k8s.Container, canWrite: boolean): Purpose {
  const text = [...(container.command ?? []), ...(container.args ?? [])].join(' ');
  const saysItWaits = WAITING_NAME.test(container.name) && !/(?:^|-)and-|^migrat/.test(container.name);
  const commands = effectiveCommandsOf(container);
  if (commands.some(({ writes }) => writes)) return /\/(?:proc\/)?sys\//.test(text) && !canWrite ? 'kernel' : 'works';
  // With no command of its own, or a script from elsewhere, only its name and image can tell.
  const isOpaque =
    !container.command ||
    scriptIndexOf(text.split(' ')) === -1 ||
    (commands.length === 1 && /^[./]/.test(commands[0]?.words[0] ?? ''));
  const programs = commands.map(programOf);
  const only = (pattern: RegExp, ...others: RegExp[]): boolean =>
    programs.some((each) => pattern.test(each)) &&
    programs.every((each) => [pattern, ...others].some((one) => one.test(each)));

  if (commands.length === 0)
    return commandsOf(container).some(({ words }) => LIBRARY.test(words[0] ?? '')) ? 'works' : 'nothing';
  if (only(/^(?:sysctl|ulimit)$/)) return 'kernel';
  if (only(/^(?:cp|mkdir)$/)) return 'copies';
  if (
    /\bch(?:own|mod|grp)\b/.test(text) &&
    only(/^(?:chown|chmod|chgrp|find|xargs)$/, OWNERSHIP, /^mkdir$/) &&
    !/\b(?:rm|-delete)\b/.test(text)
  )
    return 'ownership';
  if (only(PROBING) && !/ -- \S|-template/.test(text)) return 'waits';

  const downloads = commands.some(({ words }) =>
    words.some((word, index) => DOWNLOAD.test(word) && !/^(?:-|\/dev\/null)$/.test(words[index + 1] ?? '')),
  );
  if (CHANGE.test(text) || (canWrite && downloads)) return 'works';
  const loops = /\b(?:until|while)\b/.test(text);
  if ((saysItWaits || (loops && !canWrite)) && only(CLIENT, PROBING)) return 'waits';
  return (saysItWaits || /wait-for/.test(container.image ?? '')) && isOpaque && !/\bmigrate\b/.test(text)
    ? 'waits'
    : 'works';
}
