import type { Field } from '../../../kubernetes/field.js';
import type { APIService } from '../../../kubernetes/types.generated.js';
import { quoted } from '../../../support/words.js';
import { checkServiceReference } from '../admission/webhooks.js';
import { between, forbidden, invalid, optional, required, requiredWhen, within, withinRequired } from '../checks.js';
import { dnsSubdomain, letterFirstLabel } from '../formats.js';

export function checkApiService(apiService: Field<APIService>): void {
  withinRequired(apiService, 'spec', (spec) => {
    const { version = '', group = '', service, caBundle, insecureSkipTLSVerify } = spec.value;
    const name = `${version}.${group}`;
    if (apiService.value.metadata?.name !== name)
      invalid(apiService.at('metadata'), 'name', `must be VERSION.GROUP, here ${quoted(name)}`);
    optional(apiService.at('metadata'), 'generateName', [name]);
    required(spec, 'version', letterFirstLabel);
    if (version !== 'v1') requiredWhen(spec, 'group', 'unless the version is v1');
    optional(spec, 'group', dnsSubdomain);
    between(spec, 'groupPriorityMinimum', 1, 20_000);
    between(spec, 'versionPriority', 1, 1000);
    within(spec, 'service', checkServiceReference);
    if (caBundle && !service) forbidden(spec, 'caBundle', 'without a service');
    if (insecureSkipTLSVerify && (!service || caBundle))
      forbidden(spec, 'insecureSkipTLSVerify', 'with a caBundle, or without a service');
  });
}
