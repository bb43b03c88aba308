import type { ComponentProps, ReactNode } from 'react';
import { useApi } from '../../api/queries';
import type { List, Model } from '../../api/types';
import { Select, type Choice } from '../../ui/fields';

export function ModelSelect(props: Omit<Partial<ComponentProps<typeof Select>>, 'choices'>): ReactNode {
  const { data, error } = useApi<List<Model>>('/v1/models');
  const choices = (data?.items ?? []).map(({ name, provider, model }): Choice => [
    name,
    `${name} (${model ?? provider})`,
  ]);
  return <Select label="Model" hint={error?.message} choices={[['', 'Choose…'], ...choices]} {...props} />;
}

export const needsModel = (model: string): string | false =>
  model === '' && 'Choose a model to see the calls and cost.';
