// Decides what a port speaks. An `http` port carries nothing but HTTP, and a `tcp` port carries anything but gRPC.
import { isDialledScheme, STREAM_SCHEME } from '../../../application/hosts/schemes.js';
import { speaksNoHttp, WELL_KNOWN_PORTS } from '../../../application/knowledge/ports.js';
import { memoize } from '../../../support/memoize.js';
import type { Protocol } from '../options.js';

/** What the input shows about one port. */
export interface Evidence {
  readonly number: number;
  readonly image: string;
  /** The names that its Services give it, then the container's own. */
  readonly names: string[];
  /** The protocols that callers dial it with, named as in a URL. */
  readonly schemes: Set<string>;
  appProtocol?: string;
  /** What a probe of this port speaks. */
  probed?: Protocol;
}

const TLS_NAME = /^(?:tls|https|wss|kubernetes\.io\/wss)(?:-|$)|-(?:tls|https)$/;
/** What the name of a port says of its protocol, as in `grpc-api` or `http-metrics`. The first match counts. */
const PROTOCOL_NAMES: readonly (readonly [RegExp, Protocol])[] = [
  [TLS_NAME, 'tcp'],
  [/^grpc-web/, 'http'],
  [/(?:^|-)grpc(?:-|$)/, 'grpc'],
  [/^tcp(?:-|$)/, 'tcp'],
  [/(?:^|[-/])(?:http2|h2c)(?:-|$)/, 'http2'],
  [/(?:^|[-/])(?:http|ws|web|www|ui|metrics)(?:-|$)/, 'http'],
];
const GRPC_SCHEME = /^(?:grpc|dns|xds|passthrough)$/;
/** These say nothing against HTTP. gRPC clients write `http://` too, and some HTTP clients `tcp://`. */
const NEUTRAL_SCHEME = /^(?:http|ws|h2c|tcp|udp)$/;

/** The strongest evidence decides. Nothing when there is none. */
export function protocolFrom({ number, image, names, schemes, appProtocol, probed }: Evidence): Protocol | undefined {
  const dialled = [...schemes].filter((scheme) => isDialledScheme(scheme) && !NEUTRAL_SCHEME.test(scheme));
  if (dialled.length > 0) return dialled.every((scheme) => GRPC_SCHEME.test(scheme)) ? 'grpc' : 'tcp';
  const [speaks] = WELL_KNOWN_PORTS.get(number) ?? [];
  const said = names.map(protocolOfName).filter((protocol) => protocol !== undefined);
  const isTls = names.some((name) => TLS_NAME.test(name));
  const isKnownGrpc = !isTls && (probed === 'grpc' || (speaks === 'grpc' && probed === undefined));
  // Charts give a gRPC port the appProtocol `tcp` to keep a mesh out of it. Here that would stop its calls, so a gRPC
  // probe or a well-known number wins over it. A name alone does not: Temporal's `grpc-membership` is not gRPC.
  if (appProtocol !== undefined && !(isKnownGrpc && /^tcp$/i.test(appProtocol)))
    return protocolOfName(appProtocol) ?? 'tcp';
  if (isKnownGrpc || (!isTls && said.includes('grpc'))) return 'grpc';
  const [named] = said;
  if (isTls || named === 'http2') return named;

  // Charts made from Helm's scaffold call every port `http`, so the number and the image count for more than that name.
  const isSeenAsHttp = probed === 'http' || schemes.has('http') || names.some((name) => name.includes('metrics'));
  const isBinary = speaks === 'binary' || speaksNoHttp(image) || schemes.has(STREAM_SCHEME);
  if (isBinary && !isSeenAsHttp) return 'tcp';
  return probed === 'tcp' ? probed : (named ?? probed);
}

const protocolOfName = memoize(
  (name: string): Protocol | undefined => PROTOCOL_NAMES.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1],
);
