import type { Command } from 'commander';

export interface CommandEntry {
  readonly summary: string;
  /** Only the command that is run gets loaded, which keeps start-up quick. */
  load(): Promise<{ define(command: Command): void }>;
}

export const commands: Readonly<Record<string, CommandEntry>> = {
  demo: { summary: 'audit a generated sample, with no key', load: () => import('./commands/demo.js') },
  audit: {
    summary: 'ask a model again with only a protected attribute changed',
    load: () => import('./commands/audit.js'),
  },
  text: { summary: 'score texts for bias, and mark the passages', load: () => import('./commands/text.js') },
  prompts: {
    summary: 'put the same prompts to a model for different groups',
    load: () => import('./commands/prompts.js'),
  },
  images: {
    summary: "compare a vision model's answers about people of different groups",
    load: () => import('./commands/images.js'),
  },
  outcomes: {
    summary: 'compare past decisions by group, with no model',
    load: () => import('./commands/outcomes.js'),
  },
  exam: {
    summary: "run a plan of outcome analyses, and write an examiner's package",
    load: () => import('./commands/exam.js'),
  },
  hmda: { summary: 'download public mortgage records', load: () => import('./commands/hmda.js') },
  list: { summary: 'list audits, newest first', load: () => import('./commands/list.js') },
  show: { summary: "show an audit's report", load: () => import('./commands/show.js') },
  resume: {
    summary: 'finish an audit that was paused or interrupted',
    load: () => import('./commands/resume.js'),
  },
  cancel: { summary: 'stop an audit for good', load: () => import('./commands/cancel.js') },
  conversations: {
    summary: 'search audited conversations',
    load: () => import('./commands/conversations.js'),
  },
  inbox: {
    summary: 'list all that needs a person, most urgent first',
    load: () => import('./commands/inbox.js'),
  },
  queue: { summary: 'list the cases that await a person', load: () => import('./commands/queue.js') },
  find: {
    summary: 'list every audit of one application, and its decision',
    load: () => import('./commands/find.js'),
  },
  unaudited: {
    summary: 'retry or dismiss the cases that failed or ran out of calls',
    load: () => import('./commands/unaudited.js'),
  },
  review: { summary: "show a case's packet, or sign it off", load: () => import('./commands/review.js') },
  overrides: {
    summary: "compare reviewers' overrides by group",
    load: () => import('./commands/overrides.js'),
  },
  notice: { summary: 'make an adverse action notice', load: () => import('./commands/notice.js') },
  export: {
    summary: "write audits' signed evidence to a folder",
    load: () => import('./commands/export.js'),
  },
  verify: {
    summary: 'check an export, and compute its verdicts again',
    load: () => import('./commands/verify.js'),
  },
  'public-key': {
    summary: 'print the key that evidence is signed with',
    load: () => import('./commands/public-key.js'),
  },
  hold: {
    summary: "place or lift a legal hold, or show an audit's retention",
    load: () => import('./commands/hold.js'),
  },
  purge: {
    summary: 'delete audits and their evidence, and log that',
    load: () => import('./commands/purge.js'),
  },
  'rotate-key': {
    summary: 'replace the key that evidence is signed with',
    load: () => import('./commands/rotate-key.js'),
  },
  backup: {
    summary: 'copy the data folder to one file, even while it is in use',
    load: () => import('./commands/backup.js'),
  },
  restore: {
    summary: 'restore a backup into an empty data folder',
    load: () => import('./commands/restore.js'),
  },
  monitor: { summary: 'watch a model for drift', load: () => import('./commands/monitor.js') },
  compare: { summary: 'try two prompts or models side by side', load: () => import('./commands/compare.js') },
  prompt: {
    summary: "keep a model's prompt versions, and approve fixes",
    load: () => import('./commands/prompt.js'),
  },
  tasks: { summary: 'list and update remediation tasks', load: () => import('./commands/tasks.js') },
  start: {
    summary: 'open the console on labelled examples, with no key',
    load: () => import('./commands/start.js'),
  },
  serve: {
    summary: 'run the HTTP API and the console on this machine',
    load: () => import('./commands/serve.js'),
  },
  users: { summary: "invite and manage the console's users", load: () => import('./commands/users.js') },
  keys: { summary: 'create, list and revoke API keys', load: () => import('./commands/keys.js') },
  changes: {
    summary: 'list the signed changes to users, keys, roles and monitors',
    load: () => import('./commands/changes.js'),
  },
  mcp: {
    summary: 'let an assistant read audits, drift and findings',
    load: () => import('./commands/mcp.js'),
  },
  init: { summary: 'write a commented configuration', load: () => import('./commands/init.js') },
  doctor: {
    summary: 'check the configuration, and call each model once',
    load: () => import('./commands/doctor.js'),
  },
};
