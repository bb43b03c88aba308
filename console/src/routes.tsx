import type { ComponentType } from 'react';
import type { RouteObject } from 'react-router';
import { Overview } from './screens/overview/overview';
import { Join } from './screens/sign-in/join';
import { SignOnReturn } from './screens/sign-in/single-sign-on';
import { Crashed, NoSuchPage } from './shell/dead-ends';
import { Shell } from './shell/shell';
import { Loading } from './ui/states';

/** A screen's code loads when it is first opened. */
const screen = (path: string, load: () => Promise<ComponentType>): RouteObject => ({
  path,
  lazy: { Component: load },
});

const signedIn: RouteObject[] = [
  { index: true, Component: Overview },
  screen('inbox', async () => (await import('./screens/inbox/inbox')).Inbox),
  screen('inbox/:id', async () => (await import('./screens/inbox/inbox')).InboxItemPage),
  screen('new', async () => (await import('./screens/audits/new-audit')).NewAudit),
  screen('audits', async () => (await import('./screens/audits/all-audits')).AllAudits),
  screen('audits/:id', async () => (await import('./screens/audits/audit-page')).AuditPage),
  screen('audits/:id/cases/:index', async () => (await import('./screens/review/case-page')).CasePage),
  screen('find', async () => (await import('./screens/review/find')).Find),
  screen('review', async () => (await import('./screens/review/queue')).Queue),
  screen('portfolio', async () => (await import('./screens/portfolio/portfolio')).Portfolio),
  screen('exams', async () => (await import('./screens/exams/exams')).Exams),
  screen('exams/:id', async () => (await import('./screens/exams/exam-page')).ExamPage),
  screen('images', async () => (await import('./screens/images/images')).Images),
  screen('images/ratings/:id', async () => (await import('./screens/images/rating-page')).RatingPage),
  screen('chat/:id?', async () => (await import('./screens/chat/chat')).Chat),
  screen('monitors', async () => (await import('./screens/monitors/monitors')).Monitors),
  screen('monitors/:name', async () => (await import('./screens/monitors/monitor-page')).MonitorPage),
  screen('comparisons/:id', async () => (await import('./screens/monitors/comparisons')).ComparisonPage),
  screen('tasks', async () => (await import('./screens/tasks/tasks')).Tasks),
  screen('admin', async () => (await import('./screens/admin/admin')).Admin),
  screen('account', async () => (await import('./screens/sign-in/account')).Account),
  { path: '*', Component: NoSuchPage },
];

export const routes: RouteObject[] = [
  {
    ErrorBoundary: Crashed,
    HydrateFallback: Loading,
    children: [
      { path: 'join', Component: Join },
      { path: 'signed-in', Component: SignOnReturn },
      screen('guest', async () => (await import('./screens/chat/guest-chat')).GuestChat),
      { Component: Shell, children: [{ ErrorBoundary: Crashed, children: signedIn }] },
    ],
  },
];
