import { dump } from 'js-yaml';
import type { JsonObject } from '../../src/support/json.js';

export function toYamlStream(objects: readonly JsonObject[]): string {
  return objects.map((object) => dump(object, { noRefs: true, lineWidth: -1 })).join('---\n');
}

export function object(apiVersion: string, kind: string, name: string, body: JsonObject): JsonObject {
  return { apiVersion, kind, metadata: { name, labels: { app: name, team: 'platform' } }, ...body };
}

export function service(name: string): JsonObject {
  const ports = [{ name: 'http', port: 80, targetPort: 'http' }];
  return object('v1', 'Service', name, { spec: { selector: { app: name }, ports } });
}

export function deployment(name: string, container: JsonObject = {}, pod: JsonObject = {}): JsonObject {
  return object('apps/v1', 'Deployment', name, { spec: workloadSpec(name, container, pod) });
}

function workloadSpec(name: string, container: JsonObject, pod: JsonObject): JsonObject {
  const main = {
    name: 'main',
    image: `registry.example.com/${name}:1.4.2`,
    ports: [{ name: 'http', containerPort: 8080 }],
    resources: { requests: { cpu: '250m', memory: '256Mi' }, limits: { cpu: '500m', memory: '512Mi' } },
    readinessProbe: { httpGet: { path: '/ready', port: 'http' }, periodSeconds: 5 },
    livenessProbe: { tcpSocket: { port: 8080 }, initialDelaySeconds: 15 },
    ...container,
  };
  return {
    replicas: 2,
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec: { containers: [main], ...pod } },
  };
}

/** Web services with their configuration, a way in and an autoscaler; some have a database or a job. 6.5 objects each. */
export function applications(amount: number): JsonObject[] {
  return Array.from({ length: amount }, (_, index) => {
    const name = `app-${index}`;
    const extra = index % 4 === 0 ? [database(`${name}-db`)] : index % 4 === 2 ? [nightlyJob(`${name}-report`)] : [];
    return [...configuration(name), webServer(name), service(name), ingress(name), autoscaler(name), ...extra];
  }).flat();
}

function configuration(name: string): JsonObject[] {
  const settings = `listen = 8080\nname = ${name}\nworkers = 4\n`;
  return [
    object('v1', 'ConfigMap', name, { data: { 'log-level': 'info', 'app.conf': settings } }),
    object('v1', 'Secret', name, { type: 'Opaque', data: { token: btoa(`token of ${name}`) } }),
  ];
}

function webServer(name: string): JsonObject {
  const env: JsonObject[] = [
    { name: 'SELF_URL', value: `http://${name}/api` },
    { name: 'LOG_LEVEL', valueFrom: { configMapKeyRef: { name, key: 'log-level' } } },
    { name: 'TOKEN', valueFrom: { secretKeyRef: { name, key: 'token' } } },
  ];
  const volumeMounts = [{ name: 'config', mountPath: '/etc/app' }];
  const volumes = [{ name: 'config', configMap: { name } }];
  return deployment(name, { args: ['serve', '--config', '/etc/app/app.conf'], env, volumeMounts }, { volumes });
}

function ingress(name: string): JsonObject {
  const paths = [{ path: '/', pathType: 'Prefix', backend: { service: { name, port: { number: 80 } } } }];
  const rules = [{ host: `${name}.example.com`, http: { paths } }];
  return object('networking.k8s.io/v1', 'Ingress', name, { spec: { rules } });
}

function autoscaler(name: string): JsonObject {
  const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name };
  const metrics = [
    { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 70 } } },
  ];
  const spec = { scaleTargetRef, minReplicas: 2, maxReplicas: 10, metrics };
  return object('autoscaling/v2', 'HorizontalPodAutoscaler', name, { spec });
}

function database(name: string): JsonObject {
  const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '20Gi' } } };
  const spec = {
    ...workloadSpec(name, { volumeMounts: [{ name: 'data', mountPath: '/var/lib/data' }] }, {}),
    serviceName: name,
    volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim }],
  };
  return object('apps/v1', 'StatefulSet', name, { spec });
}

function nightlyJob(name: string): JsonObject {
  const containers = [{ name: 'main', image: `registry.example.com/${name}:2.0`, command: ['report', '--daily'] }];
  const jobTemplate = { spec: { template: { spec: { restartPolicy: 'Never', containers } } } };
  return object('batch/v1', 'CronJob', name, { spec: { schedule: '30 2 * * *', jobTemplate } });
}
