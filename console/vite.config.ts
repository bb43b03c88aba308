import tailwindcss from '@tailwindcss/vite';
import { defineConfig } from 'vite';

const SERVER = 'http://127.0.0.1:8080';

export default defineConfig({
  plugins: [tailwindcss()],
  logLevel: 'warn',
  build: {
    outDir: '../dist/console',
    emptyOutDir: true,
    // The Content-Security-Policy takes fonts and scripts only as files.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // Libraries mark files "use client", which means nothing with no server rendering.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    license: { fileName: 'licenses.md' },
  },
  server: { proxy: { '/v1': SERVER, '/auth': SERVER, '/uploads': SERVER } },
});
