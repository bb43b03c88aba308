import { resolve } from 'node:path';
import { expect, it } from '@jest/globals';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { evenhand } from '../support/cli.js';
import { APPLICATION, approveIf, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { tempFolder } from '../support/temp.js';

it('an assistant can follow a finding to its raw replies, and change nothing', async () => {
  const { url } = await lenderEndpoint(({ race }) => approveIf(race !== BLACK));
  const cwd = tempFolder({ 'a.json': JSON.stringify([APPLICATION]) });
  await evenhand(cwd, ['audit', 'a.json', '--model', url]);

  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [resolve('dist/bin/evenhand.js'), 'mcp'],
      cwd,
    }),
  );
  const call = async (name: string, input = {}) => {
    const { content, isError } = (await client.callTool({ name, arguments: input })) as any;
    return isError ? { error: content[0].text } : JSON.parse(content[0].text);
  };
  try {
    const { tools } = await client.listTools();
    expect(tools.filter(({ annotations }) => !annotations?.readOnlyHint)).toEqual([]);
    const [{ id: auditId }] = (await call('list_audits', { verdict: 'flagged' })).items;
    expect((await call('get_audit', { auditId })).verdict).toBe('flagged');
    const [{ index, findings }] = (await call('list_cases', { auditId, verdict: 'flagged' })).items;
    expect(findings).toMatchObject([{ value: BLACK }]);
    expect((await call('get_exchanges', { auditId, index })).items).toHaveLength(15);
    expect(JSON.stringify(await call('list_findings'))).toContain(auditId);
    for (const tool of ['list_monitors', 'list_proposals']) expect((await call(tool)).items).toEqual([]);
    for (const tool of ['list_alerts', 'list_monitor_runs'])
      expect((await call(tool, { monitor: 'absent' })).error).toContain('absent');
  } finally {
    await client.close();
  }
});
