import type { ReactNode } from 'react';

export function RawJson({ of: value }: { of: unknown }): ReactNode {
  return <pre className="verbatim text-xs">{JSON.stringify(value, undefined, 2)}</pre>;
}
