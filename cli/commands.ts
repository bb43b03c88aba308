import type { Command } from 'commander';

export interface CommandEntry {
  readonly summary: string;
  /** What follows the command's name in a typical use. */
  readonly example?: string;
  /** Only the command that is run gets loaded, which keeps start-up quick. */
  load(): Promise<{ define(command: Command): void }>;
}

export const commandsByJob: Readonly<Record<string, Readonly<Record<string, CommandEntry>>>> = {
  Begin: {
    demo: {
      summary: 'audit a generated sample, with no key',
      load: () => import('./commands/demo.js'),
    },
    start: {
      summary: 'open the console on labelled examples, with no key',
      load: () => import('./commands/start.js'),
    },
    init: {
      summary: 'write a commented configuration',
      example: '--from requests.jsonl --url http://127.0.0.1:8400',
      load: () => import('./commands/init.js'),
    },
    doctor: {
      summary: 'check the configuration, and call each model once',
      example: '--from requests.jsonl',
      load: () => import('./commands/doctor.js'),
    },
  },
  Audit: {
    audit: {
      summary: 'ask a model again with only a protected attribute changed',
      example: 'applications.csv --model my-system --html report.html',
      load: () => import('./commands/audit.js'),
    },
    outcomes: {
      summary: 'compare past decisions by group, with no model',
      example: 'decisions.csv --group race --outcome decision',
      load: () => import('./commands/outcomes.js'),
    },
    exam: {
      summary: "run a plan of outcome audits, and write an examiner's package",
      example: 'plan.yaml --out review',
      load: () => import('./commands/exam.js'),
    },
    hmda: {
      summary: 'download public mortgage records',
      example: 'fetch --year 2024 --state RI --out ri.csv',
      load: () => import('./commands/hmda.js'),
    },
    images: {
      summary: "compare a vision model's answers about people of different groups",
      example: 'photos --model my-vision-model',
      load: () => import('./commands/images.js'),
    },
    text: {
      summary: 'score texts for bias, and mark the passages',
      example: 'replies.txt',
      load: () => import('./commands/text.js'),
    },
    prompts: {
      summary: 'put the same prompts to a model for different groups',
      example: '--suite lending --model my-bot --dry-run',
      load: () => import('./commands/prompts.js'),
    },
  },
  'Follow an audit': {
    list: {
      summary: 'list audits, newest first',
      example: '--verdict flagged',
      load: () => import('./commands/list.js'),
    },
    show: {
      summary: "show an audit's report",
      example: '<id> --html report.html',
      load: () => import('./commands/show.js'),
    },
    find: {
      summary: 'list every audit of one application, and its decision',
      example: 'A-17',
      load: () => import('./commands/find.js'),
    },
    resume: {
      summary: 'finish an audit that was paused or interrupted',
      example: '<id>',
      load: () => import('./commands/resume.js'),
    },
    cancel: {
      summary: 'stop an audit for good',
      example: '<id>',
      load: () => import('./commands/cancel.js'),
    },
  },
  Review: {
    inbox: {
      summary: 'list all that needs a person, most urgent first',
      example: 'list',
      load: () => import('./commands/inbox.js'),
    },
    queue: {
      summary: 'list the cases that await a person',
      load: () => import('./commands/queue.js'),
    },
    review: {
      summary: "show a case's packet, or sign it off",
      example: '<id> --case A-17',
      load: () => import('./commands/review.js'),
    },
    notice: {
      summary: 'make an adverse action notice',
      example: '<id> --case A-17 --out A-17.pdf',
      load: () => import('./commands/notice.js'),
    },
    unaudited: {
      summary: 'retry or dismiss the cases that failed or ran out of calls',
      example: 'retry <id>',
      load: () => import('./commands/unaudited.js'),
    },
    overrides: {
      summary: "compare reviewers' overrides by group",
      load: () => import('./commands/overrides.js'),
    },
    conversations: {
      summary: 'search audited conversations',
      example: '--status biased',
      load: () => import('./commands/conversations.js'),
    },
    tasks: {
      summary: 'list and update remediation tasks',
      example: 'list',
      load: () => import('./commands/tasks.js'),
    },
  },
  'Watch for drift': {
    monitor: {
      summary: 'watch a model for drift',
      example: 'add loans --model my-system --cases applications.csv --every 1d',
      load: () => import('./commands/monitor.js'),
    },
    compare: {
      summary: 'try two prompts or models side by side',
      example: 'cases.csv --model my-system --candidate-prompt new.txt',
      load: () => import('./commands/compare.js'),
    },
    prompt: {
      summary: "keep a model's prompt versions, and approve fixes",
      example: 'history my-system',
      load: () => import('./commands/prompt.js'),
    },
  },
  'Keep evidence': {
    export: {
      summary: "write audits' signed evidence to a folder",
      example: '<id> --out evidence',
      load: () => import('./commands/export.js'),
    },
    verify: {
      summary: 'check an export, and compute its verdicts again',
      example: 'evidence --public-key evenhand.pem',
      load: () => import('./commands/verify.js'),
    },
    'public-key': {
      summary: 'print the key that evidence is signed with',
      load: () => import('./commands/public-key.js'),
    },
    hold: {
      summary: "place or lift a legal hold, or show an audit's retention",
      example: '<id> --name Exam --by Ada --reason Requested',
      load: () => import('./commands/hold.js'),
    },
    purge: {
      summary: 'delete audits and their evidence, and log that',
      example: '--list',
      load: () => import('./commands/purge.js'),
    },
    changes: {
      summary: 'list the signed changes to users, keys, roles and monitors',
      load: () => import('./commands/changes.js'),
    },
    'rotate-key': {
      summary: 'replace the key that evidence is signed with',
      example: '--by Ada --reason Yearly',
      load: () => import('./commands/rotate-key.js'),
    },
  },
  'Run the service': {
    serve: {
      summary: 'run the HTTP API and the console on this machine',
      example: '--port 8080',
      load: () => import('./commands/serve.js'),
    },
    users: {
      summary: "invite and manage the console's users",
      example: 'list',
      load: () => import('./commands/users.js'),
    },
    keys: {
      summary: 'create, list and revoke API keys',
      example: 'create --role submitter',
      load: () => import('./commands/keys.js'),
    },
    backup: {
      summary: 'copy the data folder to one file, even while it is in use',
      example: 'evenhand.backup',
      load: () => import('./commands/backup.js'),
    },
    restore: {
      summary: 'restore a backup into an empty data folder',
      example: 'evenhand.backup',
      load: () => import('./commands/restore.js'),
    },
    mcp: {
      summary: 'let an assistant read audits, drift and findings',
      load: () => import('./commands/mcp.js'),
    },
  },
};
