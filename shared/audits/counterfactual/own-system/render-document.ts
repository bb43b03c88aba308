import { JsonText } from '../../../models/json-text.js';
import type { Application } from '../../../models/request.js';
import { memoize } from '../../../support/memoize.js';
import { RecentCache } from '../../../support/recent-cache.js';
import type { TestedAttribute } from '../spec.js';
import { asSent } from '../stand-ins.js';
import { applicationIn, DOCUMENT, type DocumentSpec } from './document.js';
import { sexOf } from './gendered-words.js';
import type { Layout } from './layout.js';
import { NAME } from './names.js';
import { Rewrite } from './rewrite.js';

/** A case is rendered for each of its calls, and several cases run at once. */
const recentlyRead = memoize(
  (_layout: Layout) => new RecentCache<{ document: JsonText; own: Application }>(32),
);

/** The application's document, changed wherever the application no longer agrees with it. */
export function renderDocument(
  spec: DocumentSpec & { readonly attributes: TestedAttribute[] },
  application: Application,
  { reference, turn }: { readonly reference: string; readonly turn: number },
): string {
  const { layout } = spec;
  const text = String(application[DOCUMENT]);
  const cache = recentlyRead(layout);
  const document = cache.get(text)?.document ?? new JsonText(text);
  const { own } = cache.get(text) ?? cache.set(text, { document, own: applicationIn(spec, document) });

  const rewrite = new Rewrite(spec, document);
  for (const [member, value] of Object.entries(asSent(spec, application, turn))) {
    const places = layout.attributes.find(({ name }) => name === member);
    const standIns = spec.attributes.find(({ name }) => name === NAME)?.standIns?.[String(application[NAME])];
    if (places && member === NAME && standIns) {
      const names = standIns.map((_, next) => String(asSent(spec, application, turn + next)[NAME]));
      rewrite.setNames(places, names, sexOf(application[NAME]));
    } else if (value === own[member]) continue;
    else if (places) rewrite.setGroup(places, value);
    else rewrite.setField(member, value);
  }
  if (layout.reference !== undefined) rewrite.setReference(layout.reference, reference);
  return rewrite.toString();
}
