// A developer's own keys and endpoints must never take a test beyond loopback.
for (const name of Object.keys(process.env)) {
  const isProviderSetting = /^(AWS_|OPENAI_|GEMINI_|GOOGLE_|OTEL_|EVENHAND_|AZURE_|OLLAMA_)|_PROXY$/i.test(
    name,
  );
  if (isProviderSetting && !name.startsWith('EVENHAND_TEST_')) Reflect.deleteProperty(process.env, name);
}

// On loopback they go unused, and reading them slows the start of every command.
delete process.env.NODE_EXTRA_CA_CERTS;

Object.assign(process.env, {
  AWS_ACCESS_KEY_ID: 'test',
  AWS_SECRET_ACCESS_KEY: 'test',
  AWS_REGION: 'us-east-1',
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  METADATA_SERVER_DETECTION: 'none',
  ORT_DISABLE_TELEMETRY: '1',
});
