import { expect } from 'vitest';
import { convert } from '../../../src/convert.js';
import { source } from '../../support.js';

/** Converts YAML text or objects, which must have no error. Objects go in as JSON, which can hold any text. */
export async function convertToDhall(content, options = {}) {
  const text =
    typeof content === 'string'
      ? content
      : [content]
          .flat()
          .map((item) => JSON.stringify(item))
          .join('\n');
  const conversion = await convert([source(text)], { to: 'dhall', ...options });
  expect(conversion.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  const files = conversion.files();
  return {
    files,
    diagnostics: conversion.diagnostics,
    text: (path) => files.find((file) => file.path === path)?.content,
    objectPaths: files.map(({ path }) => path).filter((path) => path.startsWith('objects/')),
  };
}

export function object(apiVersion, kind, name, fields = {}) {
  return { apiVersion, kind, ...fields, metadata: { name, ...fields.metadata } };
}

export function pod(name, container = {}, spec = {}) {
  return object('v1', 'Pod', name, { spec: { containers: [{ name: 'main', image: 'app:1', ...container }], ...spec } });
}

/** A CRD whose `spec` has the given schema. */
export function definition(kind, spec, group = 'example.com') {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  return object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', `${plural}.${group}`, {
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  });
}

export function custom(kind, name, spec, group = 'example.com') {
  return object(`${group}/v1`, kind, name, { spec });
}

export function struct(properties, rest = {}) {
  return { type: 'object', properties, ...rest };
}
