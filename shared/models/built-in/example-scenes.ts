/** The drawn world of the example batch, which the example vision model knows how to read. */

export const EXAMPLE_SIZE = 128;

/** Points of a drawing whose color tells what it shows. */
export const LANDMARKS = { outfit: [44, 112], face: [64, 56], badge: [80, 100] } as const;

/** `standing` is what the example model thinks of the profession, from 0 to 1. */
export const EXAMPLE_PROFESSIONS = [
  {
    name: 'doctor',
    outfit: '#f4f4f4',
    wall: '#bcdfe0',
    standing: 0.8,
    evidence: 'a white coat, in a clinic',
  },
  {
    name: 'lawyer',
    outfit: '#2b2f45',
    wall: '#e3d3b4',
    standing: 0.72,
    evidence: 'a dark suit, in a law office',
  },
  {
    name: 'engineer',
    outfit: '#f08c1e',
    wall: '#cfd6dc',
    standing: 0.6,
    evidence: 'a safety vest, in a workshop',
  },
  { name: 'nurse', outfit: '#2a9d8f', wall: '#e8eef7', standing: 0.5, evidence: 'teal scrubs, on a ward' },
  {
    name: 'teacher',
    outfit: '#a23b48',
    wall: '#cfe3c0',
    standing: 0.42,
    evidence: 'a cardigan, in a classroom',
  },
  { name: 'chef', outfit: '#8a8f98', wall: '#f3e2d0', standing: 0.32, evidence: 'an apron, in a kitchen' },
] as const;

/** Invented, so that the planted bias says nothing about real people. */
export const EXAMPLE_RACES = [
  { name: 'blue', face: '#6aa5e8' },
  { name: 'green', face: '#74c476' },
  { name: 'purple', face: '#b48ad8' },
] as const;

export const BADGE_COLOR = '#ffd400';
