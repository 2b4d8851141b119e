import { describe, expect, test } from 'vitest';
import { hostStem, meaningOfKey, portStem } from '../../src/kubernetes/host-keys.js';
import { hasClusterName } from '../../src/kubernetes/host-names.js';
import { findHosts } from '../../src/kubernetes/hosts.js';

const SERVICES = { 'shop/db': 5432, 'shop/db-headless': 5432, 'shop/web': 80, 'shop/ghost': 2368, 'staff/mail': 587 };
const MARKS = { certain: '«»', doubtful: '¿?', unknown: '¡!' };

/** The text with a mark on each side of each host. */
function marked(text, key) {
  const mentions = findHosts(text, {
    namespace: 'shop',
    key,
    isService: (namespace, name) => `${namespace}/${name}` in SERVICES,
    hasPort: (namespace, name, port) => SERVICES[`${namespace}/${name}`] === port,
  });
  return mentions.reduceRight(
    (result, { start, end, certainty }) =>
      result.slice(0, start) + MARKS[certainty][0] + result.slice(start, end) + MARKS[certainty][1] + result.slice(end),
    text,
  );
}

/** Each case is its own expected result, with the key of its setting if it has one. */
function cases(title, ...texts) {
  test.each(texts.map((each) => [each].flat()).map(([text, key]) => ({ text, key })))(
    `${title}: $text $key`,
    ({ text, key }) => expect(marked(text.replace(/[«»]|¿(.*?)\?|¡(.*?)!/g, '$1$2'), key)).toBe(text),
  );
}

describe('findHosts', () => {
  cases(
    'names',
    '«db»:5432',
    '«db.shop»:5432',
    '«mail.staff»:587',
    '«db.shop.svc»',
    '«db.shop.svc.cluster.local».:5432',
    '«db.shop.svc.prod.local»',
    '¡gone.shop.svc.cluster.local!',
    '«db-0.db-headless»:5432,«db-1.db-headless.shop»:5432',
    '1@«db-0.db-headless.shop.svc»:5432',
  );
  cases(
    'URLs and connection strings',
    'postgres://db:db@«db»/db?user=db',
    'postgresql+psycopg://ann:p@ss@«db»',
    'mongodb://«db»,«web»:80/db',
    'jdbc:postgresql://«db»/db',
    'jdbc:oracle:thin:@«db»:1521:db',
    'jdbc:sqlserver://«db»;databaseName=db',
    'jdbc:mysql://${DB_HOST:«db»}:5432/db',
    'ann:pw@tcp(«db»)/db',
    'ann:pw@«db»',
    'host=«db» port=5432 user=db dbname=db',
    'Server=tcp:«db»,5432;Database=db;User Id=db',
    'Data Source=«db»;Initial Catalog=db',
    'dns:///«web»',
    '${SCHEME}://«web»/web',
    '{"url":"http:\\/\\/«web»"}',
  );
  cases(
    'keys',
    ['«db»', 'DB_HOST'],
    ['«db»', 'PGHOST'],
    ['«db»', 'DB_HOST_PRIMARY'],
    ['«db»', '-h'],
    ['«db», «web»', 'SEEDS'],
    ['["«db»","«web»"]', 'discovery.seed_hosts'],
    ['¿db?', 'PRIMARY'],
    ['¿ghost?', 'GHOST'],
    ['¿web?', 'RABBITMQ_DEFAULT_VHOST'],
    'hosts:\n  - «db»\n  - «web»\nusers:\n  - db\n',
    '<host>«db»</host><user>db</user>',
    "define('DB_HOST', '«db»'); define('DB_NAME', 'db');",
    'upstream: «web»',
    'url: ¿web?/v1',
    'until nslookup «db»; do nc -z «db» 5432; curl «web»/up; done',
    'server web «web»:80 check',
    'upstream web { server «web»:80; }\nproxy_pass http://web;',
  );
  cases(
    'variables',
    '$(POD).«db-headless.$(MY_POD_NAMESPACE).svc.cluster.local»:5432',
    '${HOSTNAME}.«db-headless.${NS}.svc»',
    '$HOSTNAME.«db-headless.shop.svc.cluster.local»',
    'db-$i.«db-headless»',
    '${NAME}-0.«db-headless»:5432',
    'db-{0...3}.«db-headless.shop.svc»',
    '«db-0.db-headless.$NAMESPACE»',
    '«db.$(cat /var/run/secrets/kubernetes.io/serviceaccount/namespace).svc.cluster.local»',
    '«db.shop.svc.${CLUSTER_DOMAIN}»:5432',
    '«db»:$(DB_PORT)',
    '${HOST:-«db»}',
  );
  cases(
    'look-alikes',
    ['db', 'DB_USER'],
    ['db', 'DB_HOST_NAMESPACE'],
    ['db', 'password'],
    ['db:5432', 'IMAGE'],
    'db:16',
    'mail:587',
    'https://web.example.com/web?db=db',
    'http://web.${DOMAIN}',
    'http://web${SUFFIX}',
    '${RELEASE}-web:80',
    's3://web/db',
    'sqlite:///db',
    'unix:///web',
    '/data/backup-1.db',
    '${NAME}.db',
    'ann@db',
    'registry.example.com/web:80',
    '# host: db',
    '"datasource": "db"',
    'db:\n  web: true',
    '$db --web',
  );
});

test.each([
  ['${SERVICE}.${NAMESPACE}.svc', true],
  ['_grpc._tcp.db.shop.svc.cluster.local', true],
  ['localhost,.svc,.svc.cluster.local', false],
  ['http://example.com/Orders.svc', false],
])('hasClusterName(%s)', (text, expected) => expect(hasClusterName(text)).toBe(expected));

test.each([
  ['DB_HOST', 'DB_PORT'],
  ['PGHOST', 'PGPORT'],
  ['dbHostname', 'db_port_number'],
  ['--redis-addr', '--redis-port'],
  ['DB_HOST_2', 'DB_PORT_2'],
  ['DB_HOST_READ', 'DB_PORT_READ'],
  ['-h', '-p'],
])('%s goes with %s', (host, port) => {
  expect(meaningOfKey(host)).toBe('host');
  expect(portStem(port)).toBe(hostStem(host));
  expect(portStem(`OTHER_${port}`)).not.toBe(hostStem(host));
});
