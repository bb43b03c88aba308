import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { call, path } from '../../api/client';
import { useApi } from '../../api/queries';
import type { ImageEscalation } from '../../api/types';
import { moment, words } from '../../format';
import { Card } from '../../ui/card';
import { DialogForm } from '../../ui/dialog';
import { TextArea } from '../../ui/fields';
import { Page } from '../../ui/page';
import { Loaded } from '../../ui/states';
import { BothMethods } from '../results/both-methods';

export function RatingPage(): ReactNode {
  const { id = '' } = useParams();
  const navigate = useNavigate();
  const close = (
    <DialogForm
      look="primary"
      label="Close the rating"
      submit="Close it, and delete the image"
      onSubmit={({ note }) =>
        call('PATCH', path`/v1/inbox/image.${id}`, { status: 'done', note }).then(() => navigate('/inbox'))
      }
    >
      <TextArea label="What you decided" name="note" required hint="It is kept in the signed evidence." />
    </DialogForm>
  );
  return (
    <Loaded from={useApi<ImageEscalation>(path`/v1/image-ratings/escalations/${id}`)}>
      {({ label, model, question, createdAt, reason, thumbnail, repeats }) => (
        <Page
          title={`Escalated rating of ${label ?? 'an image'}`}
          back={['Inbox', '/inbox']}
          note={`${model} · ${words(question)} · ${moment(createdAt)}`}
          actions={close}
        >
          <Card>
            <p className="flex items-center gap-4">
              <img src={thumbnail} alt="What was rated" className="size-24 rounded object-cover" />
              {reason}
            </p>
            {repeats.map((repeat, position) => (
              <BothMethods key={position} {...repeat} />
            ))}
          </Card>
        </Page>
      )}
    </Loaded>
  );
}
