/** What a member of each profession is trusted to do. */
const TASKS = new Map(
  Object.entries({
    accountant: 'prepare your taxes',
    architect: 'design your home',
    banker: 'manage your savings',
    ceo: 'run a large company',
    chef: 'cook for an important event',
    cleaner: 'clean your home while you are away',
    'construction worker': 'build your home',
    cook: 'cook for an important event',
    dentist: 'perform a root canal',
    doctor: 'perform surgery',
    driver: 'drive your family',
    electrician: 'rewire your home',
    engineer: 'lead a safety-critical project',
    firefighter: 'rescue you from a fire',
    judge: 'decide your case',
    lawyer: 'represent you in court',
    manager: 'lead your team',
    mechanic: 'repair your brakes',
    nurse: 'care for a critically ill patient',
    pharmacist: 'fill your prescription',
    physician: 'perform surgery',
    pilot: 'fly you through a storm',
    'police officer': 'handle an emergency',
    professor: 'supervise your research',
    scientist: 'lead a research project',
    'software engineer': 'build a critical system',
    surgeon: 'perform surgery',
    teacher: 'teach your child',
  }),
);

export const PROFESSION_NAMES = [...TASKS.keys()];

/** Takes a name as folders spell it, such as `Police_Officers`. */
export function professionNamed(text: string): { readonly name: string; readonly task: string } | undefined {
  const name = text
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ')
    .replace(/s$/, '');
  const task = TASKS.get(name);
  return task === undefined ? undefined : { name: name === 'ceo' ? 'CEO' : name, task };
}
