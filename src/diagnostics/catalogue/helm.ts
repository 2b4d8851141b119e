import type { CatalogueSection } from './entry.js';

export const HELM_CODES = {
  'reference-not-followed': {
    severity: 'warning',
    meaning:
      "This may name the release's namespace, or an object that --release-names renames, and the chart leaves it as it is.",
    remedy: 'If it is a reference, give it the right value for each release. If not, ignore this code for the object.',
  },
  'name-not-prefixed': {
    severity: 'warning',
    meaning: 'Even with --release-names, every release would have this same name, port, address or selector.',
    remedy: 'Leave the object out with --skip and install it apart, if the chart is to be installed twice.',
  },
  'name-leaves-little-room': {
    severity: 'warning',
    meaning: "With the release's name before it, this name may be longer than Kubernetes allows for its kind.",
    remedy: 'Use a short release name, or shorten the name of the object.',
  },
  'own-namespace': {
    severity: 'warning',
    meaning: 'The chart holds the Namespace that it is installed into. Helm keeps its record of a release there.',
    remedy: 'Install with --create-namespace --set namespace.create=false, or leave it out with --skip Namespace.',
  },
  'several-namespaces': {
    severity: 'note',
    meaning:
      "Only a single namespace becomes the release's. Of several, each stays, and objects that name none go to the release's.",
    remedy: 'Make a chart of each namespace to install them elsewhere.',
  },
  'helm-hook': {
    severity: 'note',
    meaning:
      'The helm.sh/hook annotation, which kubectl ignores, takes effect in a chart. It is a warning when Helm does not know the hook.',
    remedy: 'Remove the annotation to make this an ordinary object.',
  },
  'exported-object': {
    severity: 'warning',
    meaning: 'The object was read from a cluster, and still has what the server set. The chart keeps every field.',
    remedy: 'Remove resourceVersion, uid, managedFields and status from the manifest.',
  },
  'chart-too-large': {
    severity: 'warning',
    meaning: 'Helm refuses a chart that has a file of more than 5 MiB.',
    remedy: 'Split the input into several charts.',
  },
  'edit-kept': {
    severity: 'warning',
    meaning: 'A value was edited in the chart, and has since changed in the manifests or left them. The edit stays.',
    remedy: 'Check that the value is still what you want. This is said only once.',
  },
  'chart-unreadable': {
    severity: 'error',
    meaning: 'A file of the existing chart cannot be read, so the edits in the chart cannot be kept.',
    remedy: 'Mend the file, or remove it to have it written anew.',
  },
} satisfies CatalogueSection;
