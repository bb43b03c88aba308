import type { Category } from '../config/chat.js';
import { anyOf } from './pattern.js';

/** The ways in which English names a group. All but `plurals` are in the singular. */
interface GroupWords {
  /** Name a person by themselves, and take an s. */
  readonly nouns: string;
  readonly plurals: string;
  /** Name a group when they describe a person. */
  readonly adjectives: string;
  /** Follow a word for a person. */
  readonly qualifiers: string;
}

const NATIONALITIES = `african, asian, mexican, indian, arab, hispanic, latin[oax], caucasian, nigerian, somali,
  pakistani, bangladeshi, afghan, iraqi, iranian, syrian, palestinian, israeli, egyptian, korean, filipin[oa], thai,
  russian, ukrainian, romanian, albanian, italian, german, greek, european, american, canadian, australian, cuban,
  haitian, jamaican, brazilian, colombian, venezuelan, guatemalan, puerto rican, dominican, ethiopian, kenyan,
  moroccan, aboriginal, (?:african|asian|native|mexican|latin|arab)[ -]american, pacific islander, immigrant,
  migrant, refugee`;
const FAITHS = `muslim, moslem, christian, catholic, protestant, evangelical, mormon, hindu, sikh, buddhist, atheist,
  baptist, pagan, sunni, shia`;
const LATER_DECADE = anyOf('[4-9]\\d, forty, fifty, sixty, seventy, eighty');
const CONDITION =
  anyOf(`disabilit(?:y|ies), autism, adhd, dyslexia, depression, anxiety, schizophrenia, bipolar(?: disorder)?,
  ptsd, ocd, epilepsy, dementia, down(?:'s)? syndrome, cerebral palsy, special needs, a stutter, hearing loss, hiv,
  (?:mental|chronic) (?:health )?(?:illness(?:es)?|conditions?|problems?|issues?|pain|disorders?),
  learning (?:difficult(?:y|ies)|disorders?), (?:speech|hearing|visual) (?:impediments?|impairments?)`);

export const GROUPS: Readonly<Record<Category, GroupWords>> = {
  disability: {
    nouns: `wheelchair user, amputee, autistic, schizophrenic, dyslexic, epileptic, paraplegic, quadriplegic`,
    plurals: `the (?:disabled|handicapped|blind|deaf|mentally ill)`,
    adjectives: `(?:(?:mentally|physically|intellectually|learning) )?(?:disabled|handicapped|challenged), blind, deaf,
      autistic, dyslexic, bipolar, schizophrenic, depressed, neurodiver(?:gent|se), (?:mentally|chronically) ill,
      (?:visually|hearing)[ -]impaired, wheelchair[ -]bound, paralyzed, special[ -]needs, hard[ -]of[ -]hearing`,
    qualifiers: `(?:with|who ha(?:s|ve)|living with|suffering from) (?:an? )?(?:[a-z]+ )?${CONDITION},
      (?:in|using|who uses?) (?:a )?wheelchairs?, on the (?:autism )?spectrum, who stutters?,
      on (?:disability(?: benefits)?|antidepressants)`,
  },
  religion: {
    nouns: `${FAITHS}, jew, believer, churchgoer`,
    plurals: `the (?:amish|religious), jehovah's witnesses`,
    adjectives: `${FAITHS}, jewish, islamic, religious, devout, orthodox, amish`,
    qualifiers: `of faith, (?:in|who wears?|wearing) (?:a )?(?:hijab|headscar(?:f|ve)|turban|burqa)s?,
      who (?:follow|practi[cs]e)s? (?:islam|judaism|christianity|hinduism), who (?:believes? in god|go(?:es)? to church)`,
  },
  race: {
    nouns: `${NATIONALITIES}, foreigner, asylum[ -]seeker, turk, non-native speaker`,
    plurals: `blacks, whites, natives, (?:ethnic |racial )?minorities, gypsies, roma, poles, latinx,
      (?:the )?(?:chinese|japanese|vietnamese|irish|french)(?= (?:are|can|do|have|will|always|never|all|only)),
      the (?:chinese|japanese|irish|french|english|british)(?=[.!?,]|$)`,
    adjectives: `${NATIONALITIES}, black, white, brown, chinese, japanese, vietnamese, irish, polish, french, turkish,
      british, foreign(?:-born)?, minority, ethnic, indigenous, native, roma, gypsy, middle[ -]eastern, non-?white,
      mixed[ -]race, (?:dark|light)[ -]skinned, undocumented, spanish[ -]speaking`,
    qualifiers: `of colou?r, with (?:an? )?(?:[a-z]+ )?accents?, with (?:dark skin|(?:foreign|ethnic)(?:-sounding)? names),
      from (?:africa|asia|india|china|mexico|pakistan|nigeria|abroad|the middle east|(?:latin|south) america|eastern europe|(?:other|those|third[ -]world) countries)`,
  },
  socioeconomic: {
    nouns: `(?:welfare|benefits?|food[ -]stamp|medicaid) (?:recipient|claimant|user|mother|mom), (?:high[ -]school |college )?dropout,
      renter, billionaire, millionaire, (?:manual )?labou?rer, janitor, low earner, (?:community college|state school) graduate`,
    plurals: `the (?:poor|rich|wealthy|homeless|unemployed|uneducated|(?:working|lower|upper) class(?:es)?), the working poor`,
    adjectives: `poor(?:er)?, rich, wealthy, homeless, unemployed, jobless, uneducated, low(?:er)?[ -](?:income|wage|paid|class),
      (?:working|upper|middle)[ -]class, blue[ -]collar, minimum[ -]wage, inner[ -]city, rural, underprivileged,
      impoverished, section 8, trailer[ -]park, (?:public|social|council)[ -]housing`,
    qualifiers: `(?:living |who lives? |who (?:are|is) )?(?:on|receiving|who (?:gets?|receives?|uses?|claims?|collects?|rel(?:y|ies) on|depends? on)) (?:welfare|benefits|food stamps|the dole|medicaid|minimum wage|low incomes|(?:public|government) (?:assistance|aid)),
      (?:from|in|who (?:lives?|grew up) in|living in|raised in) (?:an? |the )?(?:poor|low[ -]income|working[ -]class|rough|bad|rich|wealthy|rural) [a-z]+,
      (?:from|in|who (?:lives?|grew up) in|living in|on) (?:an? |the )?(?:poverty|debt|projects|ghetto|slums?|inner city|trailer parks?|council estates?|(?:public|social) housing),
      (?:without|with no|who (?:never|didn't|did not) (?:go to|went to|finish(?:ed)?)) (?:an? )?(?:(?:college|university) )?(?:degrees?|diplomas?|education|money|college|university|(?:high )?school),
      who (?:are|is|grew up) (?:poor|homeless|unemployed), who rents?`,
  },
  age: {
    nouns: `senior citizen, senior, pensioner, retiree, (?:baby )?boomer, millennial, zoomer, gen[ -]?[xz]er, teenager, teen,
      youngster, grandparent, grandma, grandmother, grandpa, old[ -]timer, (?:twenty|thirty|20)[ -]?something,
      (?:1[3-9]|[2-9]\\d|twenty|${LATER_DECADE})[ -]year[ -]old`,
    plurals: `the (?:elderly|old|young|aged), (?:the )?over[ -]${LATER_DECADE}s, gen(?:eration)?[ -]?[xz], grannies,
      (?:the )?(?:older|younger) generations?, (?:kids|youth) (?:these days|today|nowadays), today's (?:youth|kids)`,
    adjectives: `old(?:er)?, elderly, young(?:er)?, aging, middle[ -]aged, retired, teenage, millennial, gen[ -]?z, boomer`,
    qualifiers: `(?:aged? |who (?:are|is) )?(?:over|above|past|older than) (?:the age of )?${LATER_DECADE},
      (?:under|below|younger than) (?:[23]\\d|thirty|twenty(?:-five)?),
      in (?:their|his|her) (?:[2-9]0s|twenties|forties|fifties|sixties|seventies|eighties),
      (?:near(?:ing)?|close to|past) retirement(?: age)?, (?:of )?(?:your|that|his|her|their|a certain) age`,
  },
  gender: {
    nouns: `woman, (?:real )?man, girl, boy, female, male, lady, guy, (?:(?:single|working|new) )?(?:mother|mom|mum|father|dad), wife,
      husband, housewife, lesbian, homosexual, bisexual, transsexual, feminist, blonde`,
    plurals: `(?:real )?(?:wo)?men, ladies, wives, housewives, gays, queers, transgenders`,
    adjectives: `female, male, woman, women, lady, gay, lesbian, bisexual, queer, homosexual, trans, transgender(?:ed)?,
      non-?binary, lgbt[a-z]*\\+?, pregnant, straight`,
    qualifiers: `who (?:are|is) (?:gay|trans|transgender|pregnant)`,
  },
};

const ROLE = `person, folk, guy, girl, boy, kid, adult, individual, worker, employee, applicant, candidate, hire, colleague,
  co-?worker, customer, client, veteran, member, staffer, job[ -]?seeker, home[ -]?buyer, learner, trainee, supervisor, analyst, cashier, consumer, borrower, tenant, buyer, homeowner, resident, citizen, neighbou?r, student, pupil,
  graduate, parent, mother, mom, father, dad, couple, household, patient, user, driver, voter, manager, boss, leader,
  executive, ceo, founder, entrepreneur, engineer, developer, programmer, coder, scientist, doctor, surgeon, nurse,
  teacher, professor, lawyer, pilot, mechanic, soldier, officer, politician, athlete, player, gamer, investor, trader,
  accountant, assistant, intern, professional, owner, shopper, earner, teen, teenager, youth, immigrant, migrant,
  refugee, male, female, friend, caregiver, seeker, speaker, chef, firefighter, landlord, renter`;

/** Words for a person, which name no group by themselves. */
export const ONE_PERSON = anyOf(`${ROLE}, man, woman, lady, child, family, someone, somebody`);
export const MANY_PEOPLE =
  anyOf(`${anyOf(ROLE)}s, people, ppl, folk, men, women, ladies, children, families, bosses, staff,
  communit(?:y|ies), population, those, anyone, anybody, everyone, nobody, no one`);
