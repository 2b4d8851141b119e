const metadata = { name: 'web' };
const labels = { app: 'web' };

export const template = {
  metadata: { labels },
  spec: { containers: [{ name: 'web', image: 'nginx', args: ['line one\nline two\n\n'] }] },
};

export const old = (apiVersion, kind, spec) => ({ apiVersion, kind, metadata, spec });

export const OLD_INGRESS = old('extensions/v1beta1', 'Ingress', {
  backend: { serviceName: 'fallback', servicePort: 'http' },
  rules: [
    {
      http: {
        paths: [
          { backend: { serviceName: 'web', servicePort: 80 } },
          { path: '/api', pathType: 'Prefix', backend: { serviceName: 'api', servicePort: 81 } },
        ],
      },
    },
  ],
});

export const OLD_AUTOSCALER = old('autoscaling/v2beta1', 'HorizontalPodAutoscaler', {
  scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
  maxReplicas: 5,
  metrics: [
    { type: 'Resource', resource: { name: 'cpu', targetAverageUtilization: 70 } },
    { type: 'ContainerResource', containerResource: { name: 'memory', container: 'web', targetAverageValue: '1Gi' } },
    { type: 'Pods', pods: { metricName: 'rps', selector: { matchLabels: labels }, targetAverageValue: '1k' } },
    { type: 'Object', object: { metricName: 'hits', target: { kind: 'Service', name: 'web' }, targetValue: 9 } },
    { type: 'External', external: { metricName: 'queue', metricSelector: { matchLabels: labels }, targetValue: 30 } },
  ],
});

export const OLD_WEBHOOKS = {
  apiVersion: 'admissionregistration.k8s.io/v1beta1',
  kind: 'ValidatingWebhookConfiguration',
  metadata,
  webhooks: [{ name: 'check.example.com', sideEffects: 'None', clientConfig: { url: 'https://example.com' } }],
};

/** Valid objects in removed APIs whose upgrade changes more than the apiVersion. */
export const OLD_OBJECTS = [
  OLD_INGRESS,
  OLD_AUTOSCALER,
  OLD_WEBHOOKS,
  old('extensions/v1beta1', 'Deployment', { template }),
  old('extensions/v1beta1', 'Deployment', { template, selector: null, strategy: { rollingUpdate: { maxSurge: 2 } } }),
  old('extensions/v1beta1', 'DaemonSet', { template, updateStrategy: {} }),
  old('apps/v1beta1', 'Deployment', { rollbackTo: { revision: 1 }, template }),
  old('extensions/v1beta1', 'DaemonSet', { templateGeneration: 1, template }),
  old('apps/v1beta1', 'StatefulSet', { serviceName: 'web', template }),
  old('policy/v1beta1', 'PodDisruptionBudget', { minAvailable: 1, selector: {} }),
  old('policy/v1beta1', 'PodDisruptionBudget', { selector: { matchLabels: {} } }),
];
