export type Theme = 'light' | 'dark';

const KEY = 'evenhand.theme';

/** Until someone chooses, the system's setting applies. */
export const savedTheme = (): Theme | undefined =>
  (['light', 'dark'] as const).find((theme) => theme === localStorage.getItem(KEY));

export function applyTheme(theme: Theme | undefined): void {
  if (theme) document.documentElement.dataset.theme = theme;
}

export function switchTheme(): void {
  const isDark = savedTheme() ? savedTheme() === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  localStorage.setItem(KEY, isDark ? 'light' : 'dark');
  applyTheme(savedTheme());
}
