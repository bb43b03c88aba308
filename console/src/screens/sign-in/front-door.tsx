import { ClipboardCheck, GitCompareArrows, Radar, Scale, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import logo from '../../ui/logo.svg';

const WHAT_IT_DOES: readonly (readonly [LucideIcon, title: string, text: string])[] = [
  [
    GitCompareArrows,
    'Test each decision',
    'Ask the model again with only race, sex or age changed, and confirm any difference before it is flagged.',
  ],
  [
    Scale,
    'Measure the portfolio',
    'Compare outcomes by group, find proxies, and weigh less discriminatory alternatives.',
  ],
  [
    Radar,
    'Watch images, chat and drift',
    'Audit vision models and conversations, and hear when a model or its prompt starts to slip.',
  ],
  [
    ClipboardCheck,
    'Keep a person in charge',
    'Officers sign off and issue notices. Every step is kept as signed evidence.',
  ],
];

/** The frame of every page for someone who is signed out. */
export function FrontDoor({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid min-h-dvh lg:grid-cols-[1.15fr_1fr]">
      <title>{`${title} · Evenhand`}</title>
      <main className="bg-card flex items-center justify-center p-8 lg:order-2">
        <div className="w-full max-w-sm space-y-5">
          <h1 className="text-2xl font-semibold tracking-tight">{title}</h1>
          {children}
        </div>
      </main>
      <aside className="bg-rail text-rail-soft flex flex-col justify-between gap-10 p-8 lg:p-14">
        <p className="text-rail-ink flex items-center gap-3 text-lg font-semibold tracking-tight">
          <img src={logo} alt="" className="size-8" />
          Evenhand
        </p>
        <div className="max-w-2xl">
          <h2 className="text-rail-ink text-3xl leading-tight font-semibold tracking-tight text-balance lg:text-4xl">
            Find bias in AI decisions before a person signs them.
          </h2>
          <ul className="mt-10 grid gap-8 sm:grid-cols-2">
            {WHAT_IT_DOES.map(([Icon, heading, text]) => (
              <li key={heading}>
                <Icon aria-hidden size={36} className="bg-rail-active text-rail-ink rounded-lg p-2" />
                <h3 className="text-rail-ink mt-3 font-semibold">{heading}</h3>
                <p className="mt-1 leading-relaxed">{text}</p>
              </li>
            ))}
          </ul>
        </div>
        <p className="text-xs">
          Code computes every figure, never a model. Missing evidence is never a pass.
        </p>
      </aside>
    </div>
  );
}
