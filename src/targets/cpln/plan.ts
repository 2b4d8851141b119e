/** A workload is held when it is suspended for want of something, and to review when it has a warning. */
export type WorkloadStatus = 'ready' | 'review' | 'held';

export interface Plan {
  readonly gvcs: readonly string[];
  readonly workloads: readonly { readonly name: string; readonly gvc: string; readonly status: WorkloadStatus }[];
}
