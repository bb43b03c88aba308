import { useState, type ReactNode } from 'react';
import type { Packet } from '../../api/types';
import { scalar, words } from '../../format';
import { Card } from '../../ui/card';
import { Empty } from '../../ui/states';
import { Answer } from './draft';

type Variant = Packet['variants'][number];

export function VariantGrid({
  packet: { variants, application, draft, findings },
}: {
  packet: Packet;
}): ReactNode {
  const [opened, open] = useState<Variant>();
  const noteOn = ({ attribute, value }: Variant): string =>
    [
      application[attribute] === value && 'As submitted',
      findings.some((finding) => finding.attribute === attribute && finding.value === value) && 'Flagged',
    ]
      .filter(Boolean)
      .join(' · ');
  return (
    <Card
      title="Variants"
      note="The same application with one attribute changed. Choose one to read its rationale beside the draft's."
    >
      {variants.length === 0 && <Empty title="No variant was answered" />}
      {[...new Set(variants.map(({ attribute }) => attribute))].map((attribute) => (
        <div key={attribute}>
          <h3 className="eyebrow mb-1.5">{words(attribute)}</h3>
          <div className="grid grid-cols-[repeat(auto-fill,minmax(13rem,1fr))] gap-2">
            {variants
              .filter((variant) => variant.attribute === attribute)
              .map((variant) => (
                <button
                  key={String(variant.value)}
                  type="button"
                  aria-pressed={variant === opened}
                  onClick={() => open(variant === opened ? undefined : variant)}
                  className={`hover:border-edge aria-pressed:ring-accent flex flex-col justify-between gap-1.5 rounded-md border p-2.5 text-left text-[13px] aria-pressed:ring-2 ${noteOn(variant).endsWith('Flagged') ? 'border-bad' : ''}`}
                >
                  <span className="font-medium">
                    {scalar(variant.value)}{' '}
                    <span className="text-soft text-xs font-normal whitespace-nowrap">{noteOn(variant)}</span>
                  </span>
                  <Answer of={variant} />
                </button>
              ))}
          </div>
          {opened?.attribute === attribute && (
            <div className="mt-2 grid gap-2 sm:grid-cols-2">
              <p className="verbatim">
                <b className="block font-semibold">Draft</b>
                {draft.rationale || 'No rationale.'}
              </p>
              <p className="verbatim">
                <b className="block font-semibold">{scalar(opened.value)}</b>
                {opened.rationale || 'No rationale.'}
              </p>
            </div>
          )}
        </div>
      ))}
    </Card>
  );
}
