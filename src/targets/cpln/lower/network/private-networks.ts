// A cluster sits in its owner's network, and the platform does not. What is there can be reached only through an agent.
import { namesHost, roleOfKey } from '../../../../application/hosts/keys.js';
import type { Application } from '../../../../application/index.js';
import { RangeSet, PRIVATE_NETWORKS } from '../../../../application/network/addresses.js';
import { externalNameOf } from '../../../../application/services.js';
import type { Field } from '../../../../kubernetes/field.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import { own } from '../../../../support/json.js';

const PRIVATE_ADDRESSES = new RangeSet(PRIVATE_NETWORKS);
const ADDRESS = String.raw`(?<address>\d{1,3}(?:\.\d{1,3}){3})(?!/\d)`;
const PRIVATE_NAME = String.raw`[a-z][-a-z\d.]{0,200}\.(?:internal|intranet|corp|lan|home\.arpa|ts\.net)`;
/** An IPv4 address, or a name of a private network. A range such as `10.0.0.0/8` is not dialled, and does not count. */
const ADDRESS_OR_PRIVATE_NAME = new RegExp(String.raw`(?<![-\w.])(?:${ADDRESS}|${PRIVATE_NAME})(?![-\w]|\.\w)`, 'g');
/** Nearly every text fails this much faster test. */
const MAY_HAVE_ONE = /\d\.\d+\.\d+\.\d|\.(?:int[er]|corp|lan|home|ts\.)/;
/** These stand for the machine that a program runs on, and no agent leads there. */
const OWN_MACHINE = /^metadata\.google\.|\.docker\.internal$/;
/** The last word before an address, as in `host = 10.0.3.17` or `--server 10.0.3.17`. */
const KEY_BEFORE = /([-\w.]+)["']?[\s:=["']+$/;
const NOT_DIALLED = /bind|listen|advertis|allow|trust|no_?proxy|public|external/i;

/** Warns once in each text that calls into a private network. */
export function reportPrivateNetworks({ workloads, config, services, answers }: Application): void {
  function check(place: Field, text: string | undefined, key: string, isSecret = false): void {
    const host = mayHaveOne(text) ? findDialled(text, key) : undefined;
    if (!host || own(answers.config.root.value.hosts, host) !== undefined) return;
    place.report('private-address', 'this is in a private network, which Control Plane reaches only through an agent', {
      detail: isSecret ? undefined : host,
    });
  }

  function checkContainer(container: Field<k8s.Container>): void {
    const { env = [], command = [], args = [] } = container.value;
    if (!env.some(({ value }) => mayHaveOne(value)) && !command.some(mayHaveOne) && !args.some(mayHaveOne)) return;
    for (const variable of container.at('env').items())
      check(variable.at('value'), variable.value.value, variable.value.name);
    const words = [...container.at('command').items(), ...container.at('args').items()];
    words.forEach((word, index) => check(word, word.value, words[index - 1]?.value ?? ''));
  }

  for (const { containers, initContainers } of workloads) [...containers, ...initContainers].forEach(checkContainer);
  for (const { kind, entries } of config.all())
    for (const { place, content, key } of entries.values())
      if (typeof content === 'string') check(place, content, key, kind === 'Secret');
  for (const inNamespace of services.values())
    for (const service of inNamespace.values()) check(service.spec.at('externalName'), externalNameOf(service), 'host');
}

function mayHaveOne(text: string | undefined): text is string {
  return text !== undefined && MAY_HAVE_ONE.test(text);
}

/** A host is dialled when it is in a URL, has a port, or is the value of something like `DB_HOST`. */
function findDialled(text: string, key: string): string | undefined {
  for (const { 0: host, index, groups } of text.matchAll(ADDRESS_OR_PRIVATE_NAME)) {
    if (groups?.address && !PRIVATE_ADDRESSES.covers(host)) continue;
    const before = text.slice(Math.max(0, index - 60), index);
    const name = KEY_BEFORE.exec(before.replace(/\w+:\/\/\S*$/, ''))?.[1] ?? key;
    const hasAddressForm =
      /:\/\/(?:\S*@)?$/.test(before) || /^:\d/.test(text.slice(index + host.length, index + host.length + 2));
    if (!OWN_MACHINE.test(host) && !NOT_DIALLED.test(name) && (hasAddressForm || namesHost(roleOfKey(name))))
      return host;
  }
  return undefined;
}
