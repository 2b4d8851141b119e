import { describe, expect, test } from 'vitest';
import { OptionError } from '../../../src/support/option-error.js';
import { SchemaRegistry } from '../../../src/validate/schemas/registry.js';
import { check, read } from './check.js';

const kindOf = (group, kind) => ({ 'x-kubernetes-group-version-kind': [{ group, version: 'v1', kind }] });

function schemas(prefix) {
  const ref = (name) => ({ $ref: prefix + name });
  const header = {
    apiVersion: { type: 'string' },
    kind: { type: 'string' },
    metadata: { allOf: [ref('io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta')], default: {} },
  };
  return {
    'io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta': { type: 'object', properties: { name: { type: 'string' } } },
    'io.k8s.apimachinery.pkg.api.resource.Quantity': { type: 'string' },
    'io.k8s.api.core.v1.ConfigMap': {
      ...kindOf('', 'ConfigMap'),
      type: 'object',
      properties: { ...header, sizeLimit: ref('io.k8s.apimachinery.pkg.api.resource.Quantity') },
    },
    'com.example.v1.Route': {
      ...kindOf('example.com', 'Route'),
      type: 'object',
      properties: { ...header, spec: ref('com.example.v1.RouteSpec') },
    },
    'com.example.v1.RouteSpec': {
      type: 'object',
      required: ['host', 'weight'],
      properties: {
        host: { type: 'string' },
        weight: { type: 'integer', default: 1 },
        constructor: { type: 'string' },
        port: { 'x-kubernetes-int-or-string': true },
        extra: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true, properties: { a: { type: 'string' } } },
        fallback: ref('com.example.v1.RouteSpec'),
      },
    },
  };
}

const post = (group, kind) => ({ post: { 'x-kubernetes-group-version-kind': { group, version: 'v1', kind } } });
const paths = {
  '/api/v1/namespaces/{namespace}/configmaps': post('', 'ConfigMap'),
  '/apis/example.com/v1/routes': post('example.com', 'Route'),
};
const route = (spec) => ({ apiVersion: 'example.com/v1', kind: 'Route', spec });

describe.each([
  ['v3', { openapi: '3.0.0', paths, components: { schemas: schemas('#/components/schemas/') } }, false],
  ['v2', { swagger: '2.0', paths, definitions: schemas('#/definitions/') }, false],
  ['v2 without paths', { swagger: '2.0', definitions: schemas('#/definitions/') }, undefined],
])("a cluster's OpenAPI %s", async (_, document, namespaced) => {
  const registry = await SchemaRegistry.load(undefined, [document]);

  test('adds kinds', () => {
    expect(registry.isCustom(read(route({})))).toBe(false);
    expect(registry.isNamespaced('example.com/v1', 'Route')).toBe(namespaced);
    expect(check(registry, route({ host: 'a', port: 80, extra: { b: null } })).found).toEqual([]);
    expect(check(registry, route({ host: 1, fallback: { colour: 'red' } })).found).toEqual([
      'wrong-type spec.host',
      'missing-field spec.fallback',
      'unknown-field spec.fallback.colour',
    ]);
  });

  test('replaces the bundled kinds that it has, corrected, and leaves the others', () => {
    expect(check(registry, { apiVersion: 'v1', kind: 'ConfigMap', sizeLimit: 5 }).found).toEqual([]);
    expect(registry.isNamespaced('v1', 'ConfigMap')).toBe(true);
    expect(check(registry, { apiVersion: 'v1', kind: 'Secret', type: 1 }).found).toEqual(['wrong-type type']);
  });

  test("leaves the group's other kinds to their definitions", () => {
    expect(registry.isCustom(read({ apiVersion: 'example.com/v1', kind: 'Other' }))).toBe(true);
  });
});

test.each([{ openapi: '3.0.0' }, { swagger: '2.0', definitions: { a: null } }])('%j is of no use', async (document) => {
  await expect(SchemaRegistry.load(undefined, [document])).rejects.toThrow(OptionError);
});
