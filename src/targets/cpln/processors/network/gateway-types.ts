// The parts of the Gateway API that are read.

export interface Reference {
  kind?: string;
  namespace?: string;
  name?: string;
}

export interface Listener {
  name?: string;
  hostname?: string;
  tls?: { certificateRefs?: Reference[]; frontendValidation?: object };
}

export interface Gateway {
  spec?: {
    gatewayClassName?: string;
    infrastructure?: { annotations?: Record<string, string> };
    listeners?: Listener[];
    tls?: { frontend?: object };
  };
}

export interface Match {
  path?: { type?: string; value?: string };
  /** Text in an HTTPRoute. */
  method?: string | { type?: string; service?: string; method?: string };
  headers?: object[];
  queryParams?: object[];
}

export interface Filter {
  type?: string;
  urlRewrite?: { hostname?: string; path?: { replacePrefixMatch?: string } };
  requestHeaderModifier?: { set?: { name: string; value: string }[] };
}

export interface Rule {
  matches?: Match[];
  filters?: Filter[];
  backendRefs?: (Reference & { port?: number; weight?: number; filters?: Filter[] })[];
}

export interface GatewayRoute {
  spec?: { parentRefs?: (Reference & { sectionName?: string })[]; hostnames?: string[]; rules?: Rule[] };
}

/** A policy of some implementation, which attaches itself to a route or a Gateway. */
export interface AttachedPolicy {
  kind: string;
  spec?: { targetRef?: Reference; targetRefs?: Reference[] };
}
