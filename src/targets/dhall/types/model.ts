/** `Quantity` is text that the source may write as a number. `JSON` is the Prelude's form, which holds any value. */
export type Scalar =
  'Text' | 'Quantity' | 'Bool' | 'Natural' | 'Integer' | 'Double' | 'NatOrString' | 'IntOrString' | 'JSON';

export type DhallType = Scalar | Collection | RecordType;

/** A place that holds values of one type. `widen` changes it where the input needs more room than the schema gave. */
export interface Slot {
  type: DhallType;
  optional: boolean;
}

export interface Collection {
  readonly form: 'list' | 'map';
  readonly item: Slot;
}

export interface RecordField extends Slot {
  /** The key as Dhall writes it. */
  readonly label: string;
  /** The one value that it has, which is its default: the `apiVersion` and `kind` of an object. */
  readonly fixed?: string;
}

export interface RecordType {
  readonly form: 'record';
  readonly fields: Map<string, RecordField>;
  /** The keys of the fields that every value has. */
  readonly required: Set<string>;
  origin: Origin;
  /** Set by `nameRecords`, once all are known. */
  name: string;
}

/** What a record is named after. */
export type Origin =
  /** A kind or a definition. In a clash the lower rank keeps the plain name. */
  | { readonly name: string; readonly apiVersion: string; readonly rank: number }
  /** The keys that lead to it inside a named record. */
  | { readonly owner: RecordType; readonly keys: readonly string[] };
