ValidatingWebhookConfiguration/guard webhooks.0.matchConditions.0:
  - { set: { expression: 'object.a ==' }, error: invalid-expression }
  - { set: { expression: 'params.a == 1' }, error: invalid-expression }
  - { set: { expression: "!('system:nodes' in request.userInfo.groups)" } }
  - { set: { expression: "!authorizer.group('').resource('pods').check('create').allowed()" } }

ValidatingAdmissionPolicy/replicas spec.validations.0:
  - { set: { expression: 'object.spec.replicas <= params.most' } }
  - { set: { expression: "object.spec.template.spec.containers.all(c, c.image.startsWith('a/') && has(c.resources.limits))" } }
  - { set: { expression: "object.metadata.?labels['a'].orValue('') in ['b', 'c'] || quantity(object.a).isLessThan(quantity('1Gi'))" } }
  - { set: { expression: "object.metadata.name.matches('^a') ? object.a.size() > 0 : !object.b" } }
  - { set: { expression: 'object.spec.paused && object.spec.other' } }
  - { set: { expression: "object.metadata.namespace != 'default' && object.a__b == 1" } }
  - { set: { expression: 'variables.count < 5' } }
  - { set: { expression: 'self.spec.replicas <= 5' }, error: invalid-expression }
  - { set: { expression: object.spec.paused }, error: invalid-expression }
  - { set: { expression: 'object.a.noSuchFunction()' }, error: invalid-expression }
  - { set: { messageExpression: "'at most ' + string(params.most)" } }
  - { set: { messageExpression: "'the name ' + object.metadata.name" } }
  - { set: { messageExpression: "object.kind + ' ' + object.metadata.name" } }
  - { set: { messageExpression: "object.kind + object.metadata.name" }, error: invalid-expression }
  - { set: { messageExpression: "'%s has %d'.format([object.metadata.name, 1])" } }
  - { set: { messageExpression: '1 + 1' }, error: invalid-expression }

ValidatingAdmissionPolicy/replicas spec.auditAnnotations.0:
  - { set: { valueExpression: 'null' } }
  - { set: { valueExpression: "object.a > 1 ? 'many' : ''" } }
  - { set: { valueExpression: object.a }, error: invalid-expression }

DeviceClass/gpu.example.com spec.selectors.0.cel:
  - { set: { expression: 'device.driver = "a"' }, error: invalid-expression }
